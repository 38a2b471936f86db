#include <string.h>

#include "base/file.h"
#include "scene/bind/bind.h"

static const char *copy(wg_scene *scene, const char *text)
{
    return text ? wg_arena_strdup(scene->arena, text) : NULL;
}

static void keep_request(wg_scene *scene, const wg_scene_request *request)
{
    scene->request = (wg_scene_request){.path = copy(scene, request->path),
                                        .kernel = copy(scene, request->kernel),
                                        .preset = copy(scene, request->preset),
                                        .lenient = request->lenient,
                                        .directives_from = copy(scene, request->directives_from)};
    WG_EACH (const wg_setting, setting, request->settings)
        WG_SCENE_PUSH(scene, scene->request.settings,
                      (wg_setting){copy(scene, setting->name), copy(scene, setting->value)});
    scene->plan.path = scene->unit.path = scene->request.path;
}

static bool read_script(wg_scene *scene, const wg_scene_request *request, const char *code,
                        wg_arena *arena, wg_strings *files)
{
    const char *path = request->directives_from ? request->directives_from : request->path;
    wg_text other = {0};
    wg_strings_add(files, arena, path);
    bool ok = (!request->directives_from ||
               wg_file_read_text(path, WG_SCENE_TEXT_LIMIT, &other, scene->error)) &&
              wg_script_gather(&scene->script, path, other.data ? other.data : code, &request->with,
                               arena, files, scene->error);
    wg_text_free(&other);
    const wg_directive *title = wg_script_find(&scene->script, WG_LINE_TITLE, "");
    scene->plan.title = title && *title->text ? title->text : wg_path_name(scene->plan.path);
    scene->plan.text = scene->script.text ? scene->script.text : "";
    return ok;
}

static bool read_source(wg_scene *scene, const wg_source_request *request, wg_arena *arena,
                        wg_strings *files)
{
    bool ok = wg_source_read(scene->arena, request, &scene->source, scene->error);
    WG_EACH (const char *const, file, scene->source.files)
        wg_strings_add(files, arena, *file);
    if (ok)
        wg_names_take_macros(scene);
    return ok;
}

// The first reading tells which params name a #define, and the file's own values for them.
static bool read_code(wg_scene *scene, const wg_scene_request *request, const char *code,
                      wg_arena *arena, wg_strings *files)
{
    wg_names_gather(scene);
    wg_source_request reading = {scene->plan.path, code, request->include_folders, request->defines,
                                 scene->snippets};
    wg_strings changed = {0};
    if (!read_source(scene, &reading, arena, files) || !wg_bind_macro_params(scene, &changed))
        return false;
    if (!changed.count)
        return true;
    reading.defines = changed;
    WG_EACH (const char *const, define, request->defines) {
        const char *name = WG_SCENE_TEXT(scene, "%.*s=", (int)strcspn(*define, "="), *define);
        bool replaced = false;
        WG_EACH (const char *const, each, changed)
            replaced |= wg_starts_with(*each, name);
        if (!replaced)
            WG_SCENE_PUSH(scene, reading.defines, *define);
    }
    return read_source(scene, &reading, arena, files);
}

static void write_unit(wg_scene *scene)
{
    wg_text text = {0};
    wg_text_add(&text, scene->source.text);
    wg_names_ask(scene);
    wg_types_write(&scene->types, &text);
    WG_EACH (wg_draft, draft, scene->drafts)
        wg_init_write(scene, draft, &text);
    scene->unit.text = copy(scene, text.data);
    wg_text_free(&text);
    WG_SCENE_PUSH(scene, scene->unit.variables, WG_TYPE_TABLE);
}

wg_scene *wg_scene_read(const wg_scene_request *request, wg_arena *arena, wg_strings *files,
                        wg_error *error)
{
    wg_scene *scene = WG_NEW(wg_scene, 1);
    scene->arena = scene->script.arena = scene->types.arena = &scene->plan.arena;
    scene->types.source = &scene->source;
    scene->error = error;
    keep_request(scene, request);
    wg_strings_add(files, arena, request->path);
    wg_text code = {0};
    bool ok = wg_file_read_text(request->path, WG_SCENE_TEXT_LIMIT, &code, error) &&
              read_script(scene, request, wg_text_string(&code), arena, files) &&
              read_code(scene, request, wg_text_string(&code), arena, files) &&
              wg_kernels_choose(scene) && wg_drafts_make(scene);
    wg_text_free(&code);
    if (!ok) {
        wg_scene_destroy(scene);
        return NULL;
    }
    write_unit(scene);
    return scene;
}

void wg_scene_destroy(wg_scene *scene)
{
    if (!scene)
        return;
    wg_text_free(&scene->types.aliases);
    wg_text_free(&scene->types.rows);
    wg_arena_free(scene->arena);
    free(scene);
}

const wg_unit *wg_scene_unit(const wg_scene *scene)
{
    return &scene->unit;
}

wg_plan *wg_scene_bind(wg_scene *scene, const unsigned char *table, size_t bytes, wg_error *error)
{
    scene->error = error;
    WG_EACH (const wg_note, note, scene->source.notes)
        WG_SCENE_PUSH(scene, scene->plan.notes, *note);
    if (!wg_types_read(&scene->types, table, bytes, error))
        return NULL;
    wg_names_read(scene, table);
    bool ok = wg_bind_buffers(scene) && wg_bind_textures(scene) && wg_bind_passes(scene) &&
              wg_bind_variables(scene) && wg_bind_canvas(scene) && wg_bind_shows(scene) &&
              wg_bind_other_params(scene) && wg_bind_check_textures(scene) &&
              wg_scene_check_names(scene) && wg_bind_lesson(scene) && wg_bind_settings(scene);
    return ok ? &scene->plan : NULL;
}

const char *wg_scene_title(wg_arena *arena, const char *path)
{
    wg_arena scratch = {0};
    wg_script script = {.arena = &scratch};
    wg_text code = {0};
    wg_error ignored;
    if (wg_file_read_text(path, WG_SCENE_TEXT_LIMIT, &code, &ignored))
        wg_script_gather(&script, path, wg_text_string(&code), &(wg_strings){0}, &scratch,
                         &(wg_strings){0}, &ignored);
    const wg_directive *line = wg_script_find(&script, WG_LINE_TITLE, "");
    const char *title =
        wg_arena_strdup(arena, line && *line->text ? line->text : wg_path_name(path));
    wg_text_free(&code);
    wg_arena_free(&scratch);
    return title;
}
