#include "app/duplicate.h"

#include <regex.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "scene/source.h"

typedef struct {
    wg_arena arena;
    const char *from_folder, *to_folder;
} move;

static bool same_file(const char *a, const char *b)
{
    struct stat p, q;
    return stat(a, &p) == 0 && stat(b, &q) == 0 && p.st_dev == q.st_dev && p.st_ino == q.st_ino;
}

// The full path of a file that the copy would not find by `name`, or NULL.
static const char *left_behind(move *m, const char *name)
{
    const char *original = wg_path_join(&m->arena, m->from_folder, name);
    if (!wg_file_exists(original) ||
        same_file(original, wg_path_join(&m->arena, m->to_folder, name)))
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

static const char *beside(wg_arena *arena, const char *scene)
{
    return wg_path_join(arena, wg_path_folder(arena, scene),
                        wg_arena_printf(arena, "%s.wg", wg_path_stem(arena, scene)));
}

bool wg_scene_duplicate(const char *from, const char *to, wg_error *error)
{
    move m = {0};
    m.from_folder = wg_path_folder(&m.arena, from);
    m.to_folder = wg_path_folder(&m.arena, to);
    const char *from_wg = beside(&m.arena, from), *to_wg = beside(&m.arena, to);
    bool ok = wg_file_exists(to) || !wg_file_exists(to_wg) ||
              WG_FAIL_AT(error, (wg_place){.file = to_wg},
                         "it is there already and would change the new scene; choose another name");
    ok = ok && copy_file(&m, from, to, error);
    if (ok && wg_file_exists(from_wg) && !copy_file(&m, from_wg, to_wg, error)) {
        unlink(to);
        ok = false;
    }
    wg_arena_free(&m.arena);
    return ok;
}
