#include "app/presets.h"

#include <ctype.h>
#include <string.h>

#include "app/catalog.h"
#include "app/sidecar.h"
#include "base/file.h"
#include "scene/script.h"

static const char *built_in_path(wg_arena *arena, const char *name, wg_error *error)
{
    const char *folder = wg_config_folder(arena, error);
    return folder ? wg_arena_printf(arena, "%s/%s.wg", folder, name) : NULL;
}

const char *wg_presets_path(wg_arena *arena, const char *scene, wg_error *error)
{
    const char *name = wg_catalog_name(arena, scene);
    if (name)
        return built_in_path(arena, name, error);
    return wg_path_join(arena, wg_path_folder(arena, scene),
                        wg_arena_printf(arena, "%s.wg", wg_path_stem(arena, scene)));
}

// NULL where the scene needs none attached.
static const char *attachment(wg_session *session)
{
    wg_arena scratch = {0};
    const char *name = wg_catalog_name(&scratch, session->scene.path);
    const char *path = name ? built_in_path(&scratch, name, &(wg_error){0}) : NULL;
    path = path && wg_file_exists(path) ? wg_arena_strdup(&session->arena, path) : NULL;
    wg_arena_free(&scratch);
    return path;
}

// It goes first, where NAME.wg would, so that --with still overrides it.
void wg_presets_attach(wg_session *session)
{
    wg_strings *with = &session->scene.with;
    const char *path = attachment(session);
    if (!path || wg_strings_find(with, path) >= 0)
        return;
    WG_ARENA_PUSH(&session->arena, *with, path);
    memmove(with->items + 1, with->items, (size_t)(with->count - 1) * sizeof *with->items);
    with->items[0] = path;
}

void wg_presets_detach(wg_session *session)
{
    wg_strings *with = &session->scene.with;
    const char *path = attachment(session);
    if (path && wg_strings_find(with, path) == 0)
        *with = (wg_strings){with->items + 1, with->count - 1, with->capacity - 1};
}

typedef struct {
    wg_arena arena;
    const char *name;
    const wg_settings *settings; // NULL to remove the preset
} change;

// The line as the scene reader takes it, if it is this preset's; otherwise NULL.
static const wg_directive *read_line(change *c, const char *line, size_t length)
{
    wg_script script = {.arena = &c->arena};
    const char *text = wg_arena_strndup(&c->arena, line, length);
    if (!wg_script_add(&script, "", text, false, &(wg_error){0}))
        return NULL;
    WG_EACH (const wg_line, preset, script.lines[WG_LINE_PRESET])
        if (strcmp(preset->name, c->name) == 0)
            return &preset->directive;
    return NULL;
}

// Where the line's comment starts, with the spaces before it: the first mark that ends no item.
static size_t find_comment(change *c, const char *line, size_t length, const wg_directive *whole)
{
    for (size_t at = 1; at < length; at++) {
        bool is_mark = line[at] == '#' || wg_starts_with(line + at, "//");
        const wg_directive *part =
            is_mark && isblank((unsigned char)line[at - 1]) ? read_line(c, line, at) : NULL;
        if (part && part->pairs.count == whole->pairs.count && !part->text == !whole->text) {
            while (isblank((unsigned char)line[at - 1]))
                at--;
            return at;
        }
    }
    return length;
}

static bool is_made_of(const char *text, const char *signs)
{
    for (const char *at = text; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr(signs, *at) && (unsigned char)*at < 0x80)
            return false;
    return *text != '\0';
}

static void add_quoted(wg_text *out, const char *text)
{
    wg_text_add(out, "\"");
    for (const char *at = text; *at; at++)
        wg_text_printf(out, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
    wg_text_add(out, "\"");
}

static void add_preset(const change *c, const char *help, wg_text *out)
{
    wg_text_printf(out, "preset %s", c->name);
    WG_EACH (const wg_setting, setting, *c->settings) {
        wg_text_printf(out, " %s=", setting->name);
        if (is_made_of(setting->value, "_-+.,"))
            wg_text_add(out, setting->value);
        else
            add_quoted(out, setting->value);
    }
    if (help) {
        wg_text_add(out, " ");
        add_quoted(out, help);
    }
}

// The first line of the preset is rewritten and any later ones go, for they would override it.
static bool replace_lines(change *c, const char *line, wg_text *out)
{
    bool found = false;
    while (*line) {
        size_t length = strcspn(line, "\r\n");
        const char *next =
            line + length + (wg_starts_with(line + length, "\r\n") ? 2 : line[length] != '\0');
        const wg_directive *old = read_line(c, line, length);
        if (old && c->settings && !found) {
            wg_text_add_bytes(out, line, (size_t)(strcasestr(line, "preset") - line));
            add_preset(c, old->text, out);
            line += find_comment(c, line, length, old);
        } else if (old) {
            line = next;
        }
        wg_text_add_bytes(out, line, (size_t)(next - line));
        found |= old != NULL;
        line = next;
    }
    return found;
}

static void append_line(const change *c, wg_sidecar *file)
{
    wg_text line = {0};
    add_preset(c, NULL, &line);
    wg_text_add(&line, "\n");
    wg_sidecar_append(file, line.data);
    wg_text_free(&line);
}

// A line that could not be read back would break the scene.
static bool can_be_written(change *c, wg_error *error)
{
    if (!is_made_of(c->name, "_-"))
        return WG_FAIL(error, WG_BAD_USAGE,
                       "'%.40s' cannot name a preset: use letters, digits, _ and -", c->name);
    wg_text line = {0};
    add_preset(c, NULL, &line);
    bool is_sound = !strpbrk(line.data, "\r\n") && read_line(c, line.data, line.length);
    wg_text_free(&line);
    return is_sound ||
           WG_FAIL(error, WG_BAD_USAGE, "the preset '%s' does not fit on one line", c->name);
}

static bool edit(change *c, wg_sidecar *file, wg_error *error)
{
    wg_text edited = {0};
    bool found = replace_lines(c, wg_text_string(&file->text), &edited);
    wg_text_free(&file->text);
    file->text = edited;
    if (!found && c->settings)
        append_line(c, file);
    return found || c->settings || WG_FAIL(error, WG_BAD_USAGE, "it holds no preset '%s'", c->name);
}

bool wg_presets_write(const char *path, const char *name, const wg_settings *settings,
                      wg_error *error)
{
    change c = {.name = name, .settings = settings};
    wg_sidecar file = {0};
    bool ok = (!settings || can_be_written(&c, error)) && wg_sidecar_read(&file, path, error) &&
              edit(&c, &file, error) &&
              wg_sidecar_write(&file, wg_arena_printf(&c.arena, "the preset '%s'", name), error);
    if (!ok)
        wg_error_locate(error, (wg_place){.file = path});
    wg_text_free(&file.text);
    wg_arena_free(&c.arena);
    return ok;
}
