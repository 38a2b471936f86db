#include "app/duplicate.h"

#include <regex.h>
#include <string.h>
#include <unistd.h>

#include "app/presets.h"
#include "base/file.h"
#include "scene/source.h"

typedef struct {
    wg_arena arena;
    const char *from_folder, *to_folder;
} move;

// The full path of a file that the copy would not find by `name`, or NULL.
static const char *left_behind(move *m, const char *name)
{
    const char *original = wg_path_join(&m->arena, m->from_folder, name);
    if (!wg_file_exists(original) ||
        wg_file_is_same(original, wg_path_join(&m->arena, m->to_folder, name)))
        return NULL;
    return wg_path_absolute(&m->arena, original);
}

static void redirect_files(move *m, const char *text, wg_text *out)
{
    regex_t mention;
    regcomp(&mention,
            "(#[ \t]*include[ \t]*|[ \t](file|against)[ \t]*=[ \t]*)(\"[^\"\n]+\"|[^ \t\n\"<]+)",
            REG_EXTENDED | REG_ICASE);
    for (regmatch_t parts[4]; regexec(&mention, text, 4, parts, 0) == 0; text += parts[3].rm_eo) {
        const char *value = text + parts[3].rm_so;
        size_t quote = value[0] == '"', length = (size_t)(parts[3].rm_eo - parts[3].rm_so);
        const char *path =
            left_behind(m, wg_arena_strndup(&m->arena, value + quote, length - 2 * quote));
        wg_text_add_bytes(out, text, (size_t)(path ? parts[3].rm_so : parts[3].rm_eo));
        if (path)
            wg_text_printf(out, "\"%s\"", path);
    }
    wg_text_add(out, text);
    regfree(&mention);
}

static bool copy_file(move *m, const char *from, const char *to, wg_error *error)
{
    wg_text text = {0}, copy = {0};
    bool ok = wg_file_read_text(from, WG_SCENE_TEXT_LIMIT, &text, error);
    if (ok) {
        redirect_files(m, text.data, &copy);
        ok = wg_file_create(to, copy.data, copy.length, error);
    }
    wg_text_free(&text);
    wg_text_free(&copy);
    return ok;
}

bool wg_scene_duplicate(const char *from, const char *to, wg_error *error)
{
    move m = {0};
    m.from_folder = wg_path_folder(&m.arena, from);
    m.to_folder = wg_path_folder(&m.arena, to);
    const char *from_wg = wg_presets_path(&m.arena, from, &(wg_error){0});
    const char *to_wg = wg_presets_path(&m.arena, to, error);
    bool ok =
        to_wg &&
        (wg_file_exists(to) || !wg_file_exists(to_wg) ||
         WG_FAIL_AT(error, (wg_place){.file = to_wg},
                    "it is there already and would change the new scene; choose another name"));
    ok = ok && copy_file(&m, from, to, error);
    if (ok && from_wg && wg_file_exists(from_wg) && !copy_file(&m, from_wg, to_wg, error)) {
        unlink(to);
        ok = false;
    }
    wg_arena_free(&m.arena);
    return ok;
}
