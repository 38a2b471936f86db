#include "app/settings.h"

#include <string.h>

#include "app/presets.h"
#include "base/file.h"

// Whatever no longer fits the scene that comes of it is passed over with a note.
static void tell_reloader(wg_player *player, bool rebuild)
{
    wg_scene_request request = player->session->scene;
    request.lenient = true;
    if (rebuild)
        wg_reloader_request(player->reloader, &request);
    else
        wg_reloader_amend(player->reloader, &request);
    player->building |= rebuild;
}

static const char *kept(wg_player *player, const char *text)
{
    return text ? wg_arena_strdup(&player->session->arena, text) : NULL;
}

static bool names_a_file(const wg_plan *plan, const char *name)
{
    return !wg_params_find(&plan->params, name) && !strchr(name, '.');
}

static bool has_settled(const wg_player *player, wg_error *error)
{
    return (wg_player_plan(player) && !player->switching) ||
           WG_FAIL(error, WG_BAD_USAGE, "the scene is still being compiled");
}

static bool apply(wg_player *player, const char *name, const char *value, bool record,
                  wg_error *error)
{
    const wg_plan *plan = wg_player_plan(player);
    if (!has_settled(player, error) || !wg_engine_set(player->engine, name, value, error))
        return false;
    wg_session_put(player->session, name, record ? value : NULL);
    // A new file is built again too, so that it is watched.
    const wg_param *param = wg_params_find(&plan->params, name);
    tell_reloader(player, param ? param->recompiles : names_a_file(plan, name));
    wg_player_refresh(player);
    return true;
}

bool wg_player_set(wg_player *player, const char *name, const char *value, wg_error *error)
{
    return apply(player, name, value, true, error);
}

bool wg_player_set_param(wg_player *player, const wg_param *param, const double *values,
                         wg_error *error)
{
    // A param that is back at its default follows the file's `default=` again.
    bool record = player->session->scene.preset ||
                  memcmp(values, param->defaults, sizeof *values * (size_t)param->count) != 0;
    wg_text text = {0};
    wg_param_format(param, values, &text);
    bool done = apply(player, param->name, wg_text_string(&text), record, error);
    wg_text_free(&text);
    return done;
}

// One that is at its default already is not set, which could recompile or restart the scene.
static bool reset_param(wg_player *player, const wg_param *param, wg_error *error)
{
    wg_session_put(player->session, param->name, NULL);
    return memcmp(param->values, param->defaults, sizeof(double) * (size_t)param->count) == 0 ||
           wg_player_set_param(player, param, param->defaults, error);
}

// The user's own files stay: a preset is as likely to be tried on one's own photo.
static bool forget_modes(wg_player *player)
{
    const wg_settings *settings = &player->session->scene.settings;
    int count = settings->count;
    for (int i = count - 1; i >= 0; i--)
        if (!names_a_file(wg_player_plan(player), settings->items[i].name))
            wg_session_put(player->session, settings->items[i].name, NULL);
    return settings->count < count;
}

bool wg_player_set_preset(wg_player *player, const char *name, wg_error *error)
{
    if (!has_settled(player, error))
        return false;
    const wg_plan *plan = wg_player_plan(player);
    const wg_preset *preset = name ? wg_plan_preset(plan, name) : NULL;
    if (name && !preset)
        return WG_FAIL(error, WG_BAD_SCENE, "the scene has no preset '%s'", name);
    bool had_preset = player->session->scene.preset != NULL;
    player->session->scene.preset = NULL;
    WG_EACH (const wg_param, param, plan->params)
        if (!param->computed && !reset_param(player, param, error))
            return false;
    bool had_modes = forget_modes(player);
    // A preset may outlive a param that it names.
    for (int i = 0; preset && i < preset->settings.count; i++)
        apply(player, preset->settings.items[i].name, preset->settings.items[i].value, false,
              &(wg_error){0});
    player->session->scene.preset = kept(player, name);
    // Only a new build undoes the files and texture modes of the preset before.
    tell_reloader(player, player->building || had_modes || (had_preset && plan->textures.count));
    return true;
}

// Every param is written, so that the preset outlasts a change of the scene's defaults.
static wg_settings present_settings(const wg_player *player, wg_arena *arena)
{
    const wg_plan *plan = wg_player_plan(player);
    wg_settings all = {0};
    wg_text text = {0};
    WG_EACH (const wg_param, param, plan->params) {
        wg_text_clear(&text);
        wg_param_format(param, param->values, &text);
        if (!param->computed)
            WG_ARENA_PUSH(arena, all, (wg_setting){param->name, wg_arena_strdup(arena, text.data)});
    }
    wg_text_free(&text);
    const wg_scene_request *scene = &player->session->scene;
    const wg_preset *under = scene->preset ? wg_plan_preset(plan, scene->preset) : NULL;
    for (int i = 0; under && i < under->settings.count; i++) {
        wg_setting setting = under->settings.items[i];
        if (!wg_params_find(&plan->params, setting.name) &&
            !wg_session_get(player->session, setting.name))
            WG_ARENA_PUSH(arena, all, setting);
    }
    WG_EACH (const wg_setting, setting, scene->settings) {
        bool is_file = names_a_file(plan, setting->name) && wg_file_exists(setting->value);
        const char *value = is_file ? wg_path_absolute(arena, setting->value) : setting->value;
        if (!wg_params_find(&plan->params, setting->name))
            WG_ARENA_PUSH(arena, all, (wg_setting){setting->name, value});
    }
    return all;
}

bool wg_player_save_preset(wg_player *player, const char *name, wg_error *error)
{
    if (!has_settled(player, error))
        return false;
    wg_session *session = player->session;
    wg_arena arena = {0};
    wg_settings settings = present_settings(player, &arena);
    const char *path = wg_presets_path(&arena, session->scene.path, error);
    bool saved = path && wg_presets_write(path, name, &settings, error);
    wg_arena_free(&arena);
    if (!saved)
        return false;
    wg_session_forget_settings(session);
    session->scene.preset = kept(player, name);
    wg_presets_attach(session);
    tell_reloader(player, true);
    return true;
}

bool wg_player_delete_preset(wg_player *player, wg_error *error)
{
    wg_session *session = player->session;
    wg_arena arena = {0};
    const char *path = wg_presets_path(&arena, session->scene.path, error);
    bool deleted = path && wg_presets_write(path, session->scene.preset, NULL, error);
    if (deleted) {
        wg_settings settings = present_settings(player, &arena);
        WG_EACH (const wg_setting, setting, settings)
            if (!wg_session_get(session, setting->name))
                wg_session_put(session, setting->name, setting->value);
        session->scene.preset = NULL;
        tell_reloader(player, true);
    }
    wg_arena_free(&arena);
    return deleted;
}

static bool set_path_by_name(wg_player *player, const char *name, wg_error *error)
{
    int path = wg_name_index(name, wg_path_names, WG_PATH_COUNT);
    if (path < 0)
        return WG_FAIL(error, WG_BAD_SCENE, "there is no path '%s'%s", name,
                       wg_name_hint(name, wg_path_names, WG_PATH_COUNT).text);
    wg_player_set_path(player, (wg_path)path);
    return true;
}

bool wg_player_try(wg_player *player, const wg_try *attempt, wg_error *error)
{
    if (!wg_player_set_preset(player, attempt->preset, error))
        return false;
    WG_EACH (const wg_setting, setting, attempt->settings)
        if (!wg_player_set(player, setting->name, setting->value, error))
            return false;
    return wg_lens_set_overlay(player, attempt->overlay, error) &&
           wg_player_set_block(player, attempt->block, error) &&
           (!attempt->path || set_path_by_name(player, attempt->path, error));
}

bool wg_block_parse(const char *text, int block[3], wg_error *error)
{
    block[1] = block[2] = 1;
    return wg_parse_shape(text, block, INT16_MAX) ||
           WG_FAIL(error, WG_BAD_USAGE, "'%.40s' is not a block shape: write it as 32,8", text);
}

bool wg_player_set_block(wg_player *player, const char *text, wg_error *error)
{
    int block[3] = {0};
    if (text && !wg_block_parse(text, block, error))
        return false;
    memcpy(player->session->block, block, sizeof block);
    wg_player_refresh(player);
    return true;
}

void wg_player_set_path(wg_player *player, wg_path path)
{
    player->session->path = path;
    wg_surface_set_path(player->surface, path);
    wg_player_refresh(player);
}

void wg_player_set_kernel(wg_player *player, const char *name)
{
    player->session->scene.kernel = kept(player, name);
    tell_reloader(player, true);
}

void wg_player_set_full_resolution(wg_player *player, bool full)
{
    player->full_resolution = full;
    wg_player_refresh(player);
}

void wg_player_open(wg_player *player, const char *path)
{
    wg_session_open(player->session, path);
    wg_presets_attach(player->session);
    player->session->paused = false;
    player->switching = true;
    tell_reloader(player, true);
}

void wg_player_follow(wg_player *player, const char *path)
{
    wg_presets_detach(player->session);
    player->session->scene.path = kept(player, path);
    tell_reloader(player, true);
}

// Only what differs is set, since setting what a start pass uses restarts the simulation.
static void catch_param_up(wg_player *player, const wg_param *param)
{
    const char *value = wg_session_get(player->session, param->name);
    if (param->computed || (!value && player->session->scene.preset))
        return;
    size_t bytes = sizeof(double) * (size_t)param->count;
    wg_param wanted = *param;
    wanted.values = memcpy(wg_alloc(bytes), param->defaults, bytes);
    wg_error unfit;
    if ((!value || wg_param_set_text(&wanted, value, &unfit)) &&
        memcmp(wanted.values, param->values, bytes) != 0) {
        wg_text text = {0};
        wg_param_format(param, wanted.values, &text);
        wg_engine_set(player->engine, param->name, wg_text_string(&text), &unfit);
        wg_text_free(&text);
    }
    free(wanted.values);
}

void wg_player_catch_up(wg_player *player)
{
    const wg_plan *plan = wg_player_plan(player);
    WG_EACH (const wg_param, param, plan->params)
        catch_param_up(player, param);
    WG_EACH (const wg_setting, setting, player->session->scene.settings)
        if (!wg_params_find(&plan->params, setting->name) && !names_a_file(plan, setting->name))
            wg_engine_set(player->engine, setting->name, setting->value, &(wg_error){0});
}
