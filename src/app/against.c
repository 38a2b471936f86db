// What --against names, and the running of both sides.
#include "app/against.h"

#include <string.h>

#include "app/settings.h"
#include "base/file.h"
#include "media/media.h"

static const double STEADY_SECONDS = 0.05;

static bool is_setting(const char *against)
{
    return strchr(against, '=') && !wg_file_exists(against);
}

bool wg_against_is_data(const char *against)
{
    return !is_setting(against) && !wg_ends_with(against, ".cu");
}

const char *wg_against_label(const char *against)
{
    return is_setting(against) ? against : wg_path_name(against);
}

static bool apply_preset(wg_session *other, const wg_plan *plan, const char *name, wg_error *error)
{
    const wg_preset *wanted = wg_plan_preset(plan, name);
    if (!wanted) {
        wg_strings names = {0};
        WG_EACH (const wg_preset, preset, plan->presets)
            WG_ARENA_PUSH(&other->arena, names, preset->name);
        return WG_FAIL(error, WG_BAD_USAGE, "the scene has no preset '%s'%s", name,
                       wg_name_hint(name, names.items, names.count).text);
    }
    WG_EACH (const wg_setting, setting, wanted->settings)
        wg_session_put(other, setting->name, setting->value);
    return true;
}

// Turns a copy of the scene's session into that of the other side. `*setting` is what it has put,
// where that is one of --set's.
static bool derive(wg_session *other, const wg_plan *plan, wg_setting *setting, wg_error *error)
{
    const char *against = other->against;
    other->scene.lenient = true;
    if (!is_setting(against)) {
        other->scene.directives_from = other->scene.path;
        other->scene.path = against;
        return true;
    }
    const char *value = strchr(against, '=') + 1;
    const char *name = wg_arena_strndup(&other->arena, against, (size_t)(value - 1 - against));
    bool is_param = wg_params_find(&plan->params, name) != NULL;
    if (!is_param && strcmp(name, "block") == 0)
        return wg_block_parse(value, other->block, error);
    if (!is_param && strcmp(name, "preset") == 0)
        return apply_preset(other, plan, value, error);
    if (!is_param && strcmp(name, "kernel") == 0) {
        other->scene.kernel = value;
        return true;
    }
    *setting = (wg_setting){name, value};
    wg_session_put(other, name, value);
    return true;
}

static bool open_other(wg_pair *pair, wg_device *device, wg_error *error)
{
    wg_session other = wg_session_copy(&pair->own.session);
    wg_setting setting = {0};
    // Its build passes over settings that do not fit, and this one must not be passed over.
    bool ok = derive(&other, pair->own.run.plan, &setting, error) &&
              wg_rig_open(&pair->other, device, &other, error) &&
              (!setting.name ||
               wg_engine_set(pair->other.run.engine, setting.name, setting.value, error));
    wg_session_free(&other);
    return ok;
}

// Numbers hold a pixel's channels along an axis of their own, or side by side in a row.
static void fit_canvas_to_file(wg_pair *pair, const char *buffer)
{
    wg_session *session = &pair->own.session;
    const wg_plan *plan = pair->own.run.plan;
    wg_array file = wg_array_resolve(pair->file);
    if (session->width || !plan->canvas.used || (buffer && wg_buffer_named(plan, buffer)))
        return;
    int channels = pair->is_picture ? 1 : WG_MAX(plan->canvas.layout.channels, 1);
    int width = file.depth > 1 ? file.height : file.width / channels;
    int height = file.depth > 1 ? file.depth : file.height;
    if (width > 0 && WG_MAX(width, height) <= WG_CANVAS_SIDE_LIMIT) {
        session->width = width;
        session->height = height;
    }
}

bool wg_pair_open(wg_pair *pair, wg_device *device, const wg_session *session, const char *buffer,
                  wg_error *error)
{
    *pair = (wg_pair){0};
    if (!wg_against_is_data(session->against))
        return wg_rig_open(&pair->own, device, session, error) && open_other(pair, device, error);
    if (!wg_file_exists(session->against))
        return WG_FAIL(error, WG_BAD_SCENE,
                       "there is no file '%s' to compare with\n"
                       "--against takes NAME=VALUE, a picture, a .csv, a .npy or a .cu file.",
                       session->against);
    if (!wg_media_read(session->against, &pair->file, &pair->is_picture, error) ||
        !wg_rig_open(&pair->own, device, session, error))
        return false;
    fit_canvas_to_file(pair, buffer);
    return true;
}

void wg_pair_close(wg_pair *pair)
{
    wg_rig_close(&pair->own);
    wg_rig_close(&pair->other);
    free(pair->file.data);
    *pair = (wg_pair){0};
}

void wg_pair_follow(wg_pair *pair, const wg_session *session)
{
    wg_session copy = wg_session_copy(session);
    if (!copy.width) {
        copy.width = pair->own.session.width;
        copy.height = pair->own.session.height;
    }
    wg_rig_follow(&pair->own, &copy);
    pair->own.session.tolerance = session->tolerance;
    if (!pair->file.data && derive(&copy, pair->own.run.plan, &(wg_setting){0}, &(wg_error){0}))
        wg_rig_follow(&pair->other, &copy);
    wg_session_free(&copy);
}

void wg_pair_restart(wg_pair *pair)
{
    wg_engine_restart(pair->own.run.engine);
    if (!pair->file.data)
        wg_engine_restart(pair->other.run.engine);
}

static bool blame_other(const wg_pair *pair, wg_error *error)
{
    wg_error_append(error, "\nThis happened on the other side of the comparison, %s.",
                    wg_against_label(pair->own.session.against));
    return false;
}

bool wg_pair_time(wg_pair *pair, wg_trial trial, double seconds[2], wg_error *error)
{
    seconds[1] = -1;
    return wg_rig_time(&pair->own, trial, &seconds[0], error) &&
           (pair->file.data || wg_rig_time(&pair->other, trial, &seconds[1], error) ||
            blame_other(pair, error));
}

bool wg_pair_play(wg_pair *pair, double seconds[2], wg_error *error)
{
    int64_t last = wg_run_frame_count(&pair->own.run) - 1;
    wg_pair_restart(pair);
    return wg_run_until(&pair->own.run, last, error) &&
           (pair->file.data || wg_run_until(&pair->other.run, last, error) ||
            blame_other(pair, error)) &&
           wg_pair_time(pair, (wg_trial){.number = last, .patience = STEADY_SECONDS}, seconds,
                        error);
}

bool wg_compare(wg_device *device, const wg_session *session, const char *buffer,
                wg_comparison *comparison, wg_error *error)
{
    wg_pair pair;
    wg_verdict verdict = {0};
    double seconds[2] = {0};
    bool ok = wg_pair_open(&pair, device, session, buffer, error) &&
              wg_pair_play(&pair, seconds, error) && wg_pair_judge(&pair, buffer, &verdict, error);
    *comparison = verdict.comparison;
    memcpy(comparison->seconds, seconds, sizeof seconds);
    wg_verdict_free(&verdict);
    wg_pair_close(&pair);
    return ok;
}
