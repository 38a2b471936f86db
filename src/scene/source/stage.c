// The preprocessor sees only decoded copies of the user's files, with their #includes already
// resolved. So one run is enough, however many headers are missing. Every line keeps its number.
#include <sys/stat.h>

#include "base/file.h"
#include "scene/source/reader.h"

typedef struct {
    dev_t device;
    ino_t inode;
} file_identity;

typedef struct {
    wg_reader *reader;
    wg_arena *scratch;
    const char *folder;
    WG_LIST(file_identity) copies; // each is named by its position
    wg_tokens macro_names;         // a set: those that are listed have `walk` set
    wg_strings header_macros;      // each macro that spells a header, then that spelling
    int depth;
} stager;

typedef struct {
    wg_place place;
    const char *name; // "include"
    const char *rest; // on one line, without comments
} directive;

static bool stage_text(stager *stage, const char *path, const char *text, int number);

static const char *skip_space(const char *text)
{
    for (;;) {
        wg_token_kind kind;
        const char *end = wg_token_end(text, &kind);
        if (kind != WG_TOKEN_SPACE)
            return text;
        text = end;
    }
}

static const char *first_token(wg_arena *arena, const char *text)
{
    wg_token_kind kind;
    return wg_arena_strndup(arena, text, (size_t)(wg_token_end(text, &kind) - text));
}

// Copies a line, with its continuations but not its end, and returns where it ends.
static const char *copy_line(const char *text, bool on_one_line, wg_text *out)
{
    for (;;) {
        wg_token_kind kind;
        const char *end = wg_token_end(text, &kind);
        if (kind == WG_TOKEN_NEWLINE || kind == WG_TOKEN_END)
            return text;
        if (kind == WG_TOKEN_SPACE && (on_one_line || (unsigned char)*text >= 0x80))
            wg_text_add(out, " ");
        else
            wg_text_add_bytes(out, text, (size_t)(end - text));
        text = end;
    }
}

static int new_copy(stager *stage, file_identity identity)
{
    WG_ARENA_PUSH(stage->scratch, stage->copies, identity);
    return stage->copies.count - 1;
}

static bool write_copy(stager *stage, int number, const char *text)
{
    const char *path = wg_arena_printf(stage->scratch, "%s/%d", stage->folder, number);
    FILE *file = fopen(path, "w");
    bool written = file && fputs(text, file) >= 0;
    if ((file && fclose(file) != 0) || !written)
        return WG_FAIL(stage->reader->error, WG_LACKING, "cannot write in %s; is the disk full?",
                       stage->folder);
    return true;
}

// A fault in a header counts only if no #if leaves the header out, so it becomes an #error.
static bool include_file(stager *stage, const char *path, const struct stat *status, wg_text *out)
{
    for (int i = 0; i < stage->copies.count; i++) {
        const file_identity *copy = &stage->copies.items[i];
        if (copy->device == status->st_dev && copy->inode == status->st_ino) {
            wg_text_printf(out, "#include \"%d\"", i);
            return true;
        }
    }
    wg_strings_add(&stage->reader->source->files, stage->reader->arena, path);
    wg_text text = {0};
    wg_error fault = {0};
    bool ok = true;
    if (stage->depth > WG_NESTING_LIMIT) {
        wg_text_printf(out, "#error includes nest more than %d deep", WG_NESTING_LIMIT);
    } else if (!wg_file_read_text(path, WG_SCENE_TEXT_LIMIT, &text, &fault)) {
        wg_text_printf(out, "#error %s: %.*s", wg_path_name(path),
                       (int)strcspn(fault.message, "\n"), fault.message);
    } else {
        int number = new_copy(stage, (file_identity){status->st_dev, status->st_ino});
        wg_text_printf(out, "#include \"%d\"", number);
        ok = stage_text(stage, path, wg_text_string(&text), number);
    }
    wg_text_free(&text);
    return ok;
}

static bool is_file(const char *path, struct stat *status)
{
    return stat(path, status) == 0 && S_ISREG(status->st_mode);
}

static const char *find_header(stager *stage, const char *name, const char *from,
                               struct stat *status)
{
    wg_arena *arena = stage->scratch;
    const wg_source_request *request = stage->reader->request;
    wg_strings folders = {0};
    WG_ARENA_PUSH(arena, folders, wg_path_folder(arena, from));
    WG_EACH (const char *, folder, request->include_folders)
        WG_ARENA_PUSH(arena, folders, *folder);
    WG_ARENA_PUSH(arena, folders, wg_path_folder(arena, request->path));
    WG_ARENA_PUSH(arena, folders, wg_data_path(arena, "kernels/include"));
    WG_EACH (const char *, folder, folders) {
        const char *path = wg_path_join(arena, *folder, name);
        if (is_file(path, status))
            return path;
    }
    return NULL;
}

static void mark_include(stager *stage, wg_include include, wg_text *out)
{
    wg_text_printf(out, WG_MARK_INCLUDE "%d", stage->reader->includes.count);
    WG_ARENA_PUSH(stage->scratch, stage->reader->includes, include);
}

static bool include_missing(stager *stage, wg_include include, wg_text *out)
{
    wg_arena *arena = stage->scratch;
    const char *folder = wg_path_folder(arena, include.place.file);
    wg_strings_add(&stage->reader->source->files, stage->reader->arena,
                   wg_path_join(arena, folder, include.name));

    const char *math = wg_data_path(arena, "kernels/include/wg_math.cuh");
    struct stat status;
    bool replaced = wg_word_among(wg_path_name(include.name), "helper_math.h cutil_math.h") &&
                    is_file(math, &status);
    include.kind = replaced ? WG_HEADER_REPLACED : WG_HEADER_MISSING;
    if (!replaced) {
        mark_include(stage, include, out);
        return true;
    }
    // The mark and the #include need a line each, so they get a file of their own.
    int number = new_copy(stage, (file_identity){0});
    wg_text_printf(out, "#include \"%d\"", number);
    wg_text both = {0};
    mark_include(stage, include, &both);
    wg_text_add(&both, "\n");
    bool ok = include_file(stage, math, &status, &both) && write_copy(stage, number, both.data);
    wg_text_free(&both);
    return ok;
}

static const char *header_name(wg_arena *arena, const char *spelling)
{
    bool bracketed = *spelling == '"' || *spelling == '<';
    char *name =
        wg_arena_strndup(arena, spelling + bracketed, strcspn(spelling + bracketed, "\">"));
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return name;
}

// The back end's assert knows nothing of the file's NDEBUG.
static bool include_assert(stager *stage, wg_text *out)
{
    int number = new_copy(stage, (file_identity){0});
    wg_text_printf(out, "#include \"%d\"", number);
    return write_copy(stage, number, "#ifdef NDEBUG\n#define assert(...) ((void)0)\n#endif\n");
}

static bool rewrite_include(stager *stage, const directive *line, wg_text *out)
{
    int macro = wg_strings_find(&stage->header_macros, first_token(stage->scratch, line->rest));
    const char *spelling =
        macro >= 0 && macro % 2 == 0 ? stage->header_macros.items[macro + 1] : line->rest;
    wg_include include = {.name = header_name(stage->scratch, spelling), .place = line->place};
    if (wg_word_among(include.name, "assert.h cassert"))
        return include_assert(stage, out);
    bool is_toolkit = wg_header_is_toolkit(include.name);
    bool is_known = is_toolkit || wg_header_is_system(include.name);
    struct stat status;
    const char *path = is_known && *spelling == '<'
                           ? NULL
                           : find_header(stage, include.name, line->place.file, &status);
    if (path)
        return include_file(stage, path, &status, out);
    if (!is_known)
        return include_missing(stage, include, out);
    include.kind = is_toolkit ? WG_HEADER_TOOLKIT : WG_HEADER_SYSTEM;
    mark_include(stage, include, out);
    return true;
}

// Whether it can stand on a line of its own without swallowing the next.
static bool is_self_contained(const char *text)
{
    int depth = 0;
    for (const char *at = text; *at && depth >= 0; at++)
        depth += (*at == '(') - (*at == ')');
    return depth == 0 && !strchr(text, '\n') && !strstr(text, "/*") && !strstr(text, "R\"") &&
           !strstr(text, "_Pragma") && !strstr(text, "__has_") && !wg_ends_with(text, "\\");
}

static void list_macro(stager *stage, const char *name, wg_place place)
{
    wg_reader *reader = stage->reader;
    wg_symbol *symbol = wg_symbol_get(&stage->macro_names, name);
    if (symbol->walk || symbol->kind != WG_TOKEN_WORD)
        return;
    symbol->walk = 1;
    wg_source_macro macro = {.name = wg_arena_strdup(reader->arena, name), .place = place};
    WG_ARENA_PUSH(reader->arena, reader->source->macros, macro);
}

static void write_define(const char *define, wg_text *out)
{
    size_t length = strcspn(define, "=");
    wg_text_printf(out, "#define %.*s %s", (int)length, define,
                   define[length] ? define + length + 1 : "1");
}

// The request's last word on a macro, or NULL.
static const char *overriding_define(const wg_source_request *request, const char *name)
{
    const char *found = NULL;
    WG_EACH (const char *, define, request->defines)
        if (strcspn(*define, "=") == strlen(name) && wg_starts_with(*define, name))
            found = *define;
    return found;
}

static void rewrite_define(stager *stage, const directive *line, wg_text *out)
{
    const char *name = first_token(stage->scratch, line->rest);
    const char *override = overriding_define(stage->reader->request, name);
    if (line->rest[strlen(name)] != '(' && (override || is_self_contained(line->rest)))
        list_macro(stage, name, line->place);
    if (override)
        write_define(override, out);
    const char *value = skip_space(line->rest + strlen(name));
    if (*value == '"' || *value == '<') {
        WG_ARENA_PUSH(stage->scratch, stage->header_macros, name);
        WG_ARENA_PUSH(stage->scratch, stage->header_macros, value);
    }
}

// Leaves `out` empty where the line stands as it is.
static bool rewrite_directive(stager *stage, const directive *line, wg_text *out)
{
    if (wg_word_among(line->name, "include include_next import"))
        return rewrite_include(stage, line, out);
    if (strcmp(line->name, "define") == 0)
        rewrite_define(stage, line, out);
    // The preprocessor would not expand the N of `#pragma unroll N`.
    if (strcmp(line->name, "pragma") == 0 && wg_starts_with(line->rest, "unroll"))
        wg_text_printf(out, WG_MARK_UNROLL "(%s)", line->rest + strlen("unroll"));
    return true;
}

static directive read_directive(wg_arena *arena, const char *after_hash, wg_place place)
{
    wg_text text = {0};
    copy_line(skip_space(after_hash), true, &text);
    const char *name = first_token(arena, wg_text_string(&text));
    const char *rest = wg_arena_strdup(arena, skip_space(wg_text_string(&text) + strlen(name)));
    wg_text_free(&text);
    return (directive){place, name, rest};
}

static bool stage_text(stager *stage, const char *path, const char *text, int number)
{
    wg_place place = {wg_arena_strdup(stage->reader->arena, path), 1};
    wg_text out = {0}, plain = {0}, rewritten = {0};
    wg_line_directive(&out, place);
    bool ok = true;
    stage->depth++;
    for (; ok && *text; place.line++) {
        wg_text_clear(&plain);
        wg_text_clear(&rewritten);
        const char *start = skip_space(text), *end = copy_line(text, false, &plain);
        if (*start == '#') {
            directive line = read_directive(stage->scratch, start + 1, place);
            ok = rewrite_directive(stage, &line, &rewritten);
        }
        wg_text_printf(&out, "\n%s", wg_text_string(rewritten.length ? &rewritten : &plain));
        for (; text < end; text++) {
            place.line += *text == '\n';
            if (*text == '\n' && rewritten.length)
                wg_text_add(&out, "\n");
        }
        text += *text == '\n';
    }
    stage->depth--;
    wg_text_add(&out, "\n\n");
    ok = ok && write_copy(stage, number, out.data);
    wg_text_free(&out);
    wg_text_free(&plain);
    wg_text_free(&rewritten);
    return ok;
}

static bool write_defines(stager *stage, wg_text *out)
{
    WG_EACH (const char *, define, stage->reader->request->defines) {
        wg_token_kind kind;
        const char *name_end = wg_token_end(*define, &kind);
        if (kind != WG_TOKEN_WORD || !strchr("=(", *name_end) || !is_self_contained(*define))
            return WG_FAIL(stage->reader->error, WG_BAD_USAGE,
                           "cannot define '%s': write NAME or NAME=VALUE", *define);
        write_define(*define, out);
        wg_text_add(out, "\n");
    }
    return true;
}

// After the scene, each snippet and each macro's name stands on a line, to be expanded.
static void write_probes(stager *stage, wg_text *out)
{
    const wg_source_request *request = stage->reader->request;
    WG_EACH (const char *, define, request->defines)
        if ((*define)[strcspn(*define, "=(")] != '(')
            list_macro(stage, first_token(stage->scratch, *define), (wg_place){0});
    WG_EACH (const char *, snippet, request->snippets)
        wg_text_printf(out, WG_MARK_PROBE " %s\n", is_self_contained(*snippet) ? *snippet : "");
    WG_EACH (wg_source_macro, macro, stage->reader->source->macros)
        wg_text_printf(out, WG_MARK_PROBE " %s\n", macro->name);
}

bool wg_reader_stage(wg_reader *reader, const char *folder)
{
    wg_arena *scratch = reader->tokens.arena;
    stager stage = {reader, scratch, folder, .macro_names = {.arena = scratch}};
    const wg_source_request *request = reader->request;
    struct stat status = {0};
    is_file(request->path, &status);
    int top = new_copy(&stage, (file_identity){0});
    int scene = new_copy(&stage, (file_identity){status.st_dev, status.st_ino});

    wg_text text = {0};
    wg_text_add(&text, "#line 1 \"" WG_SUPPLIED_FILE "\"\n");
    bool ok =
        write_defines(&stage, &text) && stage_text(&stage, request->path, request->text, scene);
    wg_text_printf(&text, "#include \"%d\"\n", scene);
    write_probes(&stage, &text);
    ok = ok && write_copy(&stage, top, text.data);
    wg_text_free(&text);
    wg_tokens_free(&stage.macro_names);
    return ok;
}
