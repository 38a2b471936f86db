#include "app/preferences.h"

#include <string.h>

#include "base/array.h"
#include "base/file.h"

enum { FILE_LIMIT = 1 << 20, SMALLEST_SIDE = 200 };

typedef struct {
    wg_arena arena;
    const char *path; // NULL where there is no config folder
    wg_strings lines;
} preferences_file;

static preferences_file load(wg_error *error)
{
    preferences_file file = {0};
    const char *folder = wg_config_folder(&file.arena, error);
    file.path = folder ? wg_path_join(&file.arena, folder, "window.conf") : NULL;
    wg_text text = {0};
    if (file.path && wg_file_read_text(file.path, FILE_LIMIT, &text, error))
        for (char *rest = wg_arena_strdup(&file.arena, text.data); rest && *rest;)
            WG_ARENA_PUSH(&file.arena, file.lines, strsep(&rest, "\n"));
    wg_text_free(&text);
    return file;
}

// The line "KEY VALUE", or -1.
static int find(const preferences_file *file, const char *key)
{
    for (int i = 0; i < file->lines.count; i++)
        if (wg_starts_with(file->lines.items[i], key) && file->lines.items[i][strlen(key)] == ' ')
            return i;
    return -1;
}

static double get(const preferences_file *file, const char *key, double least, double most)
{
    int line = find(file, key);
    double value;
    bool fits = line >= 0 && wg_parse_number(file->lines.items[line] + strlen(key), &value) &&
                value >= least && value <= most;
    return fits ? value : 0;
}

static void put(preferences_file *file, const char *key, double value)
{
    if (value == 0)
        return;
    wg_text text = {0};
    wg_text_printf(&text, "%s ", key);
    wg_text_add_number(&text, value, false);
    const char *line = wg_arena_strdup(&file->arena, text.data);
    wg_text_free(&text);
    int old = find(file, key);
    if (old >= 0)
        file->lines.items[old] = line;
    else
        WG_ARENA_PUSH(&file->arena, file->lines, line);
}

wg_preferences wg_preferences_read(void)
{
    preferences_file file = load(&(wg_error){0});
    wg_preferences stored = {(int)get(&file, "width", SMALLEST_SIDE, WG_CANVAS_SIDE_LIMIT),
                             (int)get(&file, "height", SMALLEST_SIDE, WG_CANVAS_SIDE_LIMIT),
                             get(&file, "ui_scale", 0.5, 4)};
    if (!stored.width || !stored.height)
        stored.width = stored.height = 0;
    wg_arena_free(&file.arena);
    return stored;
}

bool wg_preferences_write(wg_preferences changes, wg_error *error)
{
    preferences_file file = load(error);
    if (find(&file, "version") < 0)
        put(&file, "version", 1);
    put(&file, "width", changes.width);
    put(&file, "height", changes.height);
    put(&file, "ui_scale", changes.ui_scale);
    wg_text text = {0};
    WG_EACH (const char *const, line, file.lines)
        wg_text_printf(&text, "%s\n", *line);
    bool ok = file.path && wg_file_write(file.path, text.data, text.length, error);
    wg_text_free(&text);
    wg_arena_free(&file.arena);
    return ok;
}
