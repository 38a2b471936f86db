// Compiler logs. NVRTC writes "file(12): error: ...", g++ and clang "file:12:5: error: ...", and
// the assembler "ptxas error   : ...".
#include <ctype.h>
#include <string.h>

#include "compile/backend.h"

enum { NOTE_LIMIT = 20 };

typedef enum { LINE_OTHER, LINE_WARNING, LINE_ERROR } line_kind;

typedef struct {
    line_kind kind;
    wg_place place;
    const char *message;
} log_line;

static const char *after_number(const char *text)
{
    return text + strspn(text, "0123456789");
}

// Returns what follows the place, or the whole line if it starts with none.
static const char *read_place(wg_arena *arena, const char *line, wg_place *place)
{
    if (isspace((unsigned char)line[0])) // quoted source
        return line;
    for (const char *at = line; *at; at++) {
        if ((*at != '(' && *at != ':') || !isdigit((unsigned char)at[1]))
            continue;
        const char *end = after_number(at + 1);
        if (*at == '(' ? !wg_starts_with(end, "): ") : *end != ':')
            continue;
        *place = (wg_place){wg_arena_strndup(arena, line, (size_t)(at - line)),
                            (int)strtol(at + 1, NULL, 10)};
        return end + strspn(end, "):0123456789 ");
    }
    return line;
}

static log_line read_line(wg_arena *arena, const char *text)
{
    static const char *const errors[] = {"error",       "fatal error", "catastrophic error",
                                         "ptxas error", "ptxas fatal", "nvrtc: error"};
    log_line line = {0};
    const char *rest = read_place(arena, text, &line.place), *colon = strstr(rest, ": ");
    if (!colon)
        return line;
    line.message = colon + 2;
    if (wg_starts_with(rest, "warning"))
        line.kind = LINE_WARNING;
    for (int i = 0; i < WG_COUNT(errors); i++)
        if (wg_starts_with(rest, errors[i]))
            line.kind = LINE_ERROR;
    return line;
}

static bool is_users(wg_place place)
{
    if (!place.file || place.file[0] == '<' ||
        wg_starts_with(place.file, "In file included from") ||
        strcmp(place.file, "__nv_name_map") == 0)
        return false;
    if (strstr(place.file, "/cpu/include/")) // ours, wherever they are installed
        return false;
    bool installed = wg_starts_with(place.file, "/usr/") || wg_starts_with(place.file, "/opt/");
    return !installed || !strstr(place.file, "/include/");
}

static void add_note(wg_arena *arena, wg_notes *notes, const log_line *line)
{
    WG_EACH (wg_note, note, *notes)
        if (note->place.line == line->place.line && strcmp(note->message, line->message) == 0)
            return;
    if (notes->count < NOTE_LIMIT)
        WG_ARENA_PUSH(arena, *notes, (wg_note){true, line->place, line->message});
}

// NVRTC ends the story of an error in a template with "at line 12 of file".
static wg_place instantiation_place(wg_arena *arena, const char *text)
{
    const char *at = strstr(text, " at line ");
    if (!at || !strstr(text, "instantiation of"))
        return (wg_place){0};
    at += strlen(" at line ");
    if (!wg_starts_with(after_number(at), " of "))
        return (wg_place){0};
    return (wg_place){wg_arena_strdup(arena, after_number(at) + 4), (int)strtol(at, NULL, 10)};
}

// The assembler tells these limits in hexadecimal, and gives no way out.
static void explain_limit(wg_error *error)
{
    if (strstr(error->message, "too much shared data"))
        wg_error_append(error, "\nA kernel's __shared__ arrays hold at most 48 KB together. Use a "
                               "smaller tile, or `extern __shared__` with shared= on the pass.");
    else if (strstr(error->message, "too much global constant data"))
        wg_error_append(error, "\n__constant__ memory holds at most 64 KB. Put a larger table in a "
                               "buffer or a texture.");
}

static void fill_error(const log_line *first, wg_place place, const char *rest, wg_error *error)
{
    if (first->kind == LINE_ERROR)
        WG_FAIL_AT(error, place, "%s\n%s", first->message, rest);
    else
        WG_FAIL(error, WG_BAD_SCENE, "the compiler failed\n%s", rest);
    size_t length = strlen(error->message);
    while (length && isspace((unsigned char)error->message[length - 1]))
        error->message[--length] = '\0';
    explain_limit(error);
}

bool wg_log_digest(const char *log, bool failed, wg_arena *arena, wg_notes *notes, wg_error *error)
{
    log_line first = {0};
    wg_place nearest = {0}; // to the first error, among the user's lines that lead to it
    const char *rest = log;
    for (const char *at = log; *at;) {
        size_t length = strcspn(at, "\n");
        const char *text = wg_arena_strndup(arena, at, length);
        at += length + (at[length] != '\0');

        log_line line = read_line(arena, text);
        if (line.kind == LINE_WARNING && is_users(line.place))
            add_note(arena, notes, &line);
        wg_place place = line.place.file ? line.place : instantiation_place(arena, text);
        if (line.kind != LINE_WARNING && is_users(place) && (!first.kind || !nearest.file))
            nearest = place;
        if (line.kind == LINE_ERROR && !first.kind) {
            first = line;
            rest = at;
        }
    }
    if (first.kind && is_users(first.place))
        rest = wg_log_mend_caret(arena, first.message, rest);
    if (failed)
        fill_error(&first, nearest, rest, error);
    return !failed;
}
