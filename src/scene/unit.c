#include "scene/unit.h"

#include <string.h>

#include "base/file.h"

wg_unit wg_unit_copy(wg_arena *arena, const wg_unit *unit)
{
    wg_unit copy = {.path = wg_arena_strdup(arena, unit->path),
                    .text = wg_arena_strdup(arena, unit->text)};
    WG_EACH (const wg_unit_kernel, original, unit->kernels) {
        wg_unit_kernel kernel = *original;
        kernel.address = wg_arena_strdup(arena, kernel.address);
        kernel.name = wg_arena_strdup(arena, kernel.name);
        WG_ARENA_PUSH(arena, copy.kernels, kernel);
    }
    WG_EACH (const char *, name, unit->variables)
        WG_ARENA_PUSH(arena, copy.variables, wg_arena_strdup(arena, *name));
    return copy;
}

const char *wg_unit_read_name(wg_arena *arena, const char *quote)
{
    char *name = wg_arena_strndup(arena, quote + 1, strcspn(quote + 1, "\n")), *to = name;
    for (const char *from = name; *from && *from != '"'; from++) {
        if (*from == '\\' && strspn(from + 1, "01234567") >= 3) {
            *to++ = (char)((from[1] - '0') << 6 | (from[2] - '0') << 3 | (from[3] - '0'));
            from += 3;
        } else {
            from += *from == '\\' && from[1];
            *to++ = *from;
        }
    }
    *to = '\0';
    return name;
}

wg_strings wg_unit_files(wg_arena *arena, const wg_unit *unit)
{
    wg_arena scratch = {0};
    wg_strings files = {0};
    for (const char *at = unit->text; (at = strstr(at, "#line ")); at++) {
        const char *quote = at + strcspn(at, "\"\n");
        const char *name = *quote == '"' ? wg_unit_read_name(&scratch, quote) : "";
        if (*name && *name != '<' && strcmp(wg_path_name(name), "wg_math.cuh") != 0)
            wg_strings_add(&files, arena, name);
    }
    wg_arena_free(&scratch);
    return files;
}
