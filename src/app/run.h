// A session's scene, run with no window.
#pragma once

#include "app/overlay.h"
#include "app/session.h"
#include "engine/engine.h"

typedef struct {
    const wg_session *session;
    wg_device *device; // borrowed
    wg_engine *engine;
    wg_plan *plan;
    wg_stream *stream;
    wg_array target; // RGBA8 in device memory; no memory for a scene with no canvas
    wg_frame frame;  // the latest that was queued
    // Given to every frame; zero unless the caller sets them.
    wg_observer *observer;
    wg_module *module;
    float mouse[4];
    const char *pictured; // the buffer that stands for the scene in a picture; NULL for its own
    bool quiet;           // what kernels print is dropped, not sent to stderr

    // Set by wg_run_measure_overlay.
    wg_overlay_choice overlay;
    wg_xray *xray;
    bool is_measuring;
    const wg_overlay_report *measured; // by the latest frame that was finished
} wg_run;

// Builds the scene and makes its resources, and runs no kernel.
// `options` may be NULL. Close the run whether or not this succeeds.
bool wg_run_open(wg_run *run, wg_device *device, const wg_session *session,
                 const wg_compile_options *options, wg_error *error);
void wg_run_close(wg_run *run);
// Appends the scene's notes and the compiler's warnings.
void wg_run_notes(const wg_run *run, wg_text *out);

// From now on frames measure the session's overlay, if it has one, for their pictures.
bool wg_run_measure_overlay(wg_run *run, wg_error *error);

int64_t wg_run_frame_count(const wg_run *run);
// Describes frame `number`, at the session's time + number / fps.
bool wg_run_make_frame(wg_run *run, int64_t number, wg_frame *frame, wg_error *error);
// Starts it.
bool wg_run_queue(wg_run *run, int64_t number, wg_error *error);
// Waits for it, at most for the session's timeout.
bool wg_run_finish(wg_run *run, wg_error *error);
// Runs the frames before `end`.
bool wg_run_until(wg_run *run, int64_t end, wg_error *error);

// The buffer of that name as the last frame left it, or the canvas for "pixels".
bool wg_run_find(const wg_run *run, const char *name, wg_array *array, wg_error *error);
// Copies a device array to host memory; free(host->data).
bool wg_run_fetch(const wg_run *run, const wg_array *array, wg_array *host, wg_error *error);
