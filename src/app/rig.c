#include "app/rig.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"

enum { MOST_RUNS = 20 };

static bool before_pass(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                        wg_error *error)
{
    (void)launch, (void)error;
    wg_rig *rig = (wg_rig *)observer;
    if (!rig->launched && !rig->run.plan->passes.items[pass].at_start) {
        wg_event_record(rig->began, stream);
        rig->launched = true;
    }
    return true;
}

static bool after_pass(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                       wg_error *error)
{
    (void)pass, (void)launch, (void)error;
    wg_event_record(((wg_rig *)observer)->ended, stream);
    return true;
}

bool wg_rig_open(wg_rig *rig, wg_device *device, const wg_session *session, wg_error *error)
{
    *rig = (wg_rig){.stopwatch = {before_pass, after_pass}, .session = wg_session_copy(session)};
    rig->began = wg_event_create(device, error);
    rig->ended = rig->began ? wg_event_create(device, error) : NULL;
    if (!rig->ended || !wg_run_open(&rig->run, device, &rig->session, NULL, error))
        return false;
    rig->run.observer = &rig->stopwatch;
    rig->run.quiet = true;
    return true;
}

void wg_rig_close(wg_rig *rig)
{
    wg_run_close(&rig->run);
    wg_snapshot_destroy(rig->before);
    wg_event_destroy(rig->began);
    wg_event_destroy(rig->ended);
    wg_session_free(&rig->session);
    *rig = (wg_rig){0};
}

void wg_rig_follow(wg_rig *rig, const wg_session *session)
{
    wg_session *own = &rig->session;
    own->width = session->width;
    own->height = session->height;
    own->time = session->time;
    memcpy(own->block, session->block, sizeof own->block);
    // Only what has changed is set, since setting what a start pass uses restarts a simulation.
    WG_EACH (const wg_setting, setting, session->scene.settings) {
        const char *value = wg_session_get(own, setting->name);
        if (value && strcmp(value, setting->value) == 0)
            continue;
        wg_engine_set(rig->run.engine, setting->name, setting->value, &(wg_error){0});
        wg_session_put(own, setting->name, setting->value);
    }
}

static bool rewind_state(wg_rig *rig, wg_error *error)
{
    return !rig->before || wg_engine_restore(rig->run.engine, rig->before, rig->run.stream, error);
}

static bool run_once(wg_rig *rig, int64_t number, double *seconds, wg_error *error)
{
    rig->launched = false;
    if (!wg_run_queue(&rig->run, number, error) || !wg_run_finish(&rig->run, error))
        return false;
    if (!rig->launched || !wg_event_seconds(rig->began, rig->ended, seconds))
        *seconds = 0;
    return true;
}

bool wg_rig_time(wg_rig *rig, wg_trial trial, double *seconds, wg_error *error)
{
    wg_run *run = &rig->run;
    bool keeps_state = wg_engine_keeps_state(run->engine);
    if ((trial.again && !rewind_state(rig, error)) ||
        (keeps_state && !wg_engine_save(run->engine, &rig->before, run->stream, error)))
        return false;
    // What device `new` has taken is in no snapshot.
    int most = run->plan->allocates ? 1 : MOST_RUNS;
    double end = wg_now() + trial.patience;
    *seconds = HUGE_VAL;
    for (int runs = 0; runs == 0 || (runs < most && wg_now() < end); runs++) {
        double taken;
        if ((runs && !rewind_state(rig, error)) || !run_once(rig, trial.number, &taken, error))
            return false;
        *seconds = fmin(*seconds, taken);
    }
    return true;
}

const wg_buffer_plan *wg_buffer_named(const wg_plan *plan, const char *name)
{
    int index = wg_plan_buffer(plan, name);
    return index < 0 ? NULL : &plan->buffers.items[index];
}

const wg_pass_plan *wg_plan_writer(const wg_plan *plan, const char *name)
{
    const wg_buffer_plan *buffer = wg_buffer_named(plan, name);
    const wg_pass_plan *writer = NULL;
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        WG_EACH (const wg_fill, fill, pass->fills)
            if (buffer ? fill->origin == WG_FROM_BUFFER && fill->writable &&
                             &plan->buffers.items[fill->index] == buffer
                       : fill->origin == WG_FROM_CANVAS)
                writer = pass;
    return writer;
}

// Textbooks seldom mark an input `const`, but it is the inputs that are given a content.
static int likelihood(const wg_plan *plan, const wg_buffer_plan *buffer)
{
    bool starts_empty = !buffer->file && !buffer->values.count && buffer->init_kernel < 0;
    return wg_plan_writer(plan, buffer->name) ? 1 + starts_empty : 0;
}

wg_strings wg_plan_results(const wg_plan *plan, wg_arena *arena)
{
    wg_strings names = {0};
    if (plan->canvas.used)
        wg_strings_add(&names, arena, "pixels");
    for (int wanted = 2; wanted >= 0; wanted--)
        for (int i = plan->shows.count - 1; i >= 0; i--) {
            const wg_buffer_plan *buffer = &plan->buffers.items[plan->shows.items[i].buffer];
            if (likelihood(plan, buffer) == wanted)
                wg_strings_add(&names, arena, buffer->name);
        }
    return names;
}
