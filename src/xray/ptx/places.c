// The user's line for each statement. Code from a header of the toolkit, or from wg_math.cuh,
// belongs to the line that it was inlined at.
#include <string.h>

#include "xray/ptx/state.h"

enum { MOST_FILES = 1024, MOST_LOOKED_BACK = 4096 };

typedef struct {
    long file, line, column;
} location;

typedef struct {
    location at;
    unsigned site;
} known_location;
typedef WG_LIST(known_location) known_locations;

// The compiler puts a folder before a relative name, and may drop a "./".
static const char *matching_file(const wg_strings *files, const char *path)
{
    const char *best = NULL;
    size_t best_length = 0, path_length = strlen(path);
    WG_EACH (const char *const, file, *files) {
        const char *tail = *file;
        while (wg_starts_with(tail, "./") || wg_starts_with(tail, "../"))
            tail = strchr(tail, '/') + 1;
        size_t length = strlen(tail);
        if (length <= best_length || length > path_length)
            continue;
        const char *at = path + path_length - length;
        if (strcmp(at, tail) == 0 && (at == path || at[-1] == '/' || *at == '/')) {
            best = *file;
            best_length = length;
        }
    }
    return best;
}

// By their numbers; NULL for those that are not the user's.
static const char **read_files(wg_ptx_job *job)
{
    wg_strings users = wg_unit_files(job->rewriter->arena, job->rewriter->unit);
    const char **files = WG_ARENA_NEW(&job->arena, const char *, MOST_FILES);
    WG_EACH (const wg_ptx_statement, statement, job->statements) {
        if (!wg_span_is(statement->opcode, ".file"))
            continue;
        long number = strtol(statement->operands.start, NULL, 10);
        const char *quote = memchr(statement->text.start, '"', (size_t)statement->text.length);
        if (quote && number >= 0 && number < MOST_FILES)
            files[number] = matching_file(&users, wg_unit_read_name(&job->arena, quote));
    }
    return files;
}

static location read_location(const char *text)
{
    location at;
    char *end;
    at.file = strtol(text, &end, 10);
    at.line = strtol(end, &end, 10);
    at.column = strtol(end, &end, 10);
    return at;
}

static unsigned site_of(wg_ptx_rewriter *rewriter, wg_place place)
{
    for (int i = rewriter->sites.count - 1; i > 0; i--)
        if (rewriter->sites.items[i].line == place.line &&
            rewriter->sites.items[i].file == place.file)
            return (unsigned)i;
    if (rewriter->sites.count == WG_PROBE_SITES)
        return 0;
    WG_ARENA_PUSH(rewriter->arena, rewriter->sites, place);
    return (unsigned)rewriter->sites.count - 1;
}

// A caller's .loc comes before those of what was inlined into it.
static unsigned site_of_caller(const known_locations *known, location caller, unsigned otherwise)
{
    for (int i = known->count - 1; i >= WG_MAX(0, known->count - MOST_LOOKED_BACK); i--)
        if (memcmp(&known->items[i].at, &caller, sizeof caller) == 0)
            return known->items[i].site;
    return otherwise;
}

static const char *users_file(const char *const *files, location at)
{
    bool is_valid = at.file >= 0 && at.file < MOST_FILES && at.line > 0 && at.line < INT32_MAX;
    return is_valid ? files[at.file] : NULL;
}

void wg_ptx_find_sites(wg_ptx_job *job)
{
    const char **files = read_files(job);
    known_locations known = {0};
    unsigned site = 0;
    WG_ARENA_PUSH(job->rewriter->arena, job->rewriter->sites, (wg_place){0});
    for (int i = 0; i < job->statements.count; i++) {
        const wg_ptx_statement *statement = &job->statements.items[i];
        if (statement->kind == WG_PTX_HEADER)
            site = 0;
        if (wg_span_is(statement->opcode, ".loc")) {
            location own = read_location(statement->operands.start), at = own;
            const char *inlined = memmem(statement->text.start, (size_t)statement->text.length,
                                         "inlined_at", strlen("inlined_at"));
            if (inlined && !users_file(files, at))
                at = read_location(inlined + strlen("inlined_at"));
            if (users_file(files, at))
                site = site_of(job->rewriter, (wg_place){files[at.file], (int)at.line});
            else if (inlined)
                site = site_of_caller(&known, at, site);
            WG_ARENA_PUSH(&job->arena, known, (known_location){own, site});
        }
        job->sites[i] = site;
    }
}
