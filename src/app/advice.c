#include "app/advice.h"

#include <string.h>

#include "app/sidecar.h"
#include "base/memory.h"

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

bool wg_advice_append(const char *path, const char *lines, wg_error *error)
{
    wg_sidecar file;
    bool ok = wg_sidecar_read(&file, path, error);
    if (ok)
        wg_sidecar_append(&file, lines);
    ok = ok && wg_sidecar_write(&file, "these lines", error);
    if (!ok)
        wg_error_locate(error, (wg_place){.file = path});
    wg_text_free(&file.text);
    return ok;
}
