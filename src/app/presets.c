#include "app/presets.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "app/catalog.h"
#include "base/file.h"
#include "scene/source.h"

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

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

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

static bool ends_word(char c)
{
    return strchr(" \t\r\n", c) != NULL;
}

// What follows the name on a line that is this preset's; otherwise NULL.
static const char *after_name(const char *line, const char *name)
{
    const char *at = skip_spaces(line);
    if (wg_starts_with(at, "//")) {
        at = skip_spaces(at + 2);
        if (strncasecmp(at, "wg:", 3) != 0)
            return NULL;
        at = skip_spaces(at + 3);
    }
    if (strncasecmp(at, "preset", 6) != 0 || !ends_word(at[6]))
        return NULL;
    at = skip_spaces(at + 6);
    return wg_starts_with(at, name) && ends_word(at[strlen(name)]) ? at + strlen(name) : NULL;
}

// What is left of the line after its NAME=VALUE pairs: a help text or a comment.
static const char *after_pairs(const char *rest)
{
    for (;;) {
        const char *at = skip_spaces(rest);
        at = skip_spaces(at + strcspn(at, "=\"/# \t\r\n"));
        if (*at != '=')
            return rest;
        at = skip_spaces(at + 1);
        if (*at != '"') {
            rest = at + strcspn(at, " \t\r\n");
            continue;
        }
        for (at++; !strchr("\"\r\n", *at); at++)
            at += at[0] == '\\' && (at[1] == '"' || at[1] == '\\');
        rest = at + (*at == '"');
    }
}

static void add_pairs(wg_text *out, const wg_settings *settings)
{
    WG_EACH (const wg_setting, setting, *settings) {
        const char *quote =
            strpbrk(setting->value, " \t") || strstr(setting->value, "//") ? "\"" : "";
        wg_text_printf(out, " %s=%s%s%s", setting->name, quote, setting->value, quote);
    }
}

static size_t line_end_length(const char *end)
{
    return wg_starts_with(end, "\r\n") ? 2 : *end != '\0';
}

// The first line of the preset is rewritten and any later ones go, for they would override it.
static bool replace_lines(const char *text, const char *name, const wg_settings *settings,
                          wg_text *out)
{
    bool found = false;
    while (*text) {
        const char *end = text + strcspn(text, "\r\n"), *rest = after_name(text, name);
        end += line_end_length(end);
        if (rest && settings && !found) {
            wg_text_add_bytes(out, text, (size_t)(rest - text));
            add_pairs(out, settings);
            text = after_pairs(rest);
        } else if (rest) {
            text = end;
        }
        wg_text_add_bytes(out, text, (size_t)(end - text));
        found |= rest != NULL;
        text = end;
    }
    return found;
}

static void append_line(wg_text *out, size_t start, const char *name, const wg_settings *settings)
{
    const char *first_end = out->data + strcspn(out->data, "\r\n");
    const char *end = wg_starts_with(first_end, "\r\n") ? "\r\n" : *first_end == '\r' ? "\r" : "\n";
    if (out->length > start && !strchr("\r\n", out->data[out->length - 1]))
        wg_text_add(out, end);
    wg_text_printf(out, "preset %s", name);
    add_pairs(out, settings);
    wg_text_add(out, end);
}

static bool can_be_written(const char *name, const wg_settings *settings, wg_error *error)
{
    bool plain = *name != '\0';
    for (const char *at = name; *at; at++)
        plain &= isalnum((unsigned char)*at) || strchr("_-", *at) || (unsigned char)*at >= 0x80;
    if (!plain)
        return WG_FAIL(error, WG_BAD_USAGE,
                       "'%.40s' cannot name a preset: use letters, digits, _ and -", name);
    for (int i = 0; settings && i < settings->count; i++)
        if (strpbrk(settings->items[i].value, "\"\r\n"))
            return WG_FAIL(error, WG_BAD_USAGE,
                           "a preset cannot hold the quote or line break in the value of '%s'",
                           settings->items[i].name);
    return true;
}

static bool edit(wg_text *text, const char *name, const wg_settings *settings, wg_error *error)
{
    const char *encoding = wg_text_to_utf8(text);
    if (!encoding)
        return WG_FAIL(error, WG_BAD_SCENE, "this is a binary file, not text");
    size_t start = wg_starts_with(text->data, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    wg_text edited = {0};
    wg_text_add_bytes(&edited, text->data, start);
    bool found = replace_lines(text->data + start, name, settings, &edited);
    if (!found && settings)
        append_line(&edited, start, name, settings);
    wg_text_free(text);
    *text = edited;
    if (!found && !settings)
        return WG_FAIL(error, WG_BAD_USAGE, "it holds no preset '%s'", name);
    return wg_text_from_utf8(text, encoding) ||
           WG_FAIL(error, WG_BAD_USAGE, "its encoding, %s, cannot spell the preset '%s'", encoding,
                   name);
}

bool wg_presets_write(const char *path, const char *name, const wg_settings *settings,
                      wg_error *error)
{
    if (!can_be_written(name, settings, error))
        return false;
    wg_text text = {0};
    bool ok = (!wg_file_exists(path) || wg_file_read(path, WG_SCENE_TEXT_LIMIT, &text, error)) &&
              edit(&text, name, settings, error) &&
              wg_file_write(path, text.data, text.length, error);
    if (!ok)
        wg_error_locate(error, (wg_place){.file = path});
    wg_text_free(&text);
    return ok;
}
