#include "app/advice.h"

#include <string.h>

#include "base/file.h"
#include "scene/source.h"

const char *wg_advice_lines(wg_arena *arena, const wg_error *problem)
{
    // Other messages offer a choice of lines, or leave a blank in them.
    const char *line = strstr(problem->message, ". Add these lines"), *lines = "";
    while (line && (line = strstr(line, "\n// wg: "))) {
        line++;
        lines = wg_arena_printf(arena, "%s%.*s\n", lines, (int)strcspn(line, "\n"), line);
    }
    return lines;
}

static void append(wg_text *text, const char *lines)
{
    const char *old = wg_text_string(text), *end = strstr(old, "\r\n") ? "\r\n" : "\n";
    wg_text added = {0};
    for (const char *at = lines; *at; at++)
        if (*at == '\n')
            wg_text_add(&added, end);
        else
            wg_text_add_bytes(&added, at, 1);
    if (!wg_ends_with(old, wg_text_string(&added)))
        wg_text_printf(text, "%s%s", *old && !wg_ends_with(old, "\n") ? end : "",
                       wg_text_string(&added));
    wg_text_free(&added);
}

static bool edit(wg_text *text, const char *lines, wg_error *error)
{
    const char *encoding = wg_text_to_utf8(text);
    if (!encoding)
        return WG_FAIL(error, WG_BAD_SCENE, "this is a binary file, not text");
    append(text, lines);
    return wg_text_from_utf8(text, encoding) ||
           WG_FAIL(error, WG_BAD_SCENE, "its encoding, %s, cannot spell these lines", encoding);
}

bool wg_advice_append(const char *path, const char *lines, wg_error *error)
{
    wg_text text = {0};
    bool ok = (!wg_file_exists(path) || wg_file_read(path, WG_SCENE_TEXT_LIMIT, &text, error)) &&
              edit(&text, lines, error) && wg_file_write(path, text.data, text.length, error);
    if (!ok)
        wg_error_locate(error, (wg_place){.file = path});
    wg_text_free(&text);
    return ok;
}
