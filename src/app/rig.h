// A scene run for measuring, apart from the one that plays: it has a session of its own, times its
// passes, and can run a frame again without advancing. One thread at a time.
#pragma once

#include "app/run.h"

// Zeroed is closed. An open rig must not be moved.
typedef struct {
    wg_observer stopwatch;
    wg_session session;
    wg_run run;
    wg_snapshot *before; // the state before the latest frame that was timed
    wg_event *began, *ended;
    bool launched; // a pass of the frame at hand
} wg_rig;

// Close it whether or not this succeeds.
bool wg_rig_open(wg_rig *rig, wg_device *device, const wg_session *session, wg_error *error);
void wg_rig_close(wg_rig *rig);
// Takes another session's size, block, time and settings, but for those that do not fit the scene.
void wg_rig_follow(wg_rig *rig, const wg_session *session);

typedef struct {
    int64_t number;
    bool again;      // in place of the latest frame, not after it
    double patience; // seconds to spend on running it several times, for a steady time
} wg_trial;

// Runs one frame. `seconds` is the least that its passes took, those of the start aside.
bool wg_rig_time(wg_rig *rig, wg_trial trial, double *seconds, wg_error *error);

// What a scene gives as its result: the canvas, as "pixels", and the buffers that it shows. The one
// that is most likely meant comes first.
wg_strings wg_plan_results(const wg_plan *plan, wg_arena *arena);
// The last pass that can write that result, or NULL.
const wg_pass_plan *wg_plan_writer(const wg_plan *plan, const char *name);
const wg_buffer_plan *wg_buffer_named(const wg_plan *plan, const char *name); // or NULL
