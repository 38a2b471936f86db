// The X-ray: runs a frame of an engine under probes, and tells what its threads did.
//
//     wg_xray_prepare -> wg_xray_frame -> (wg_xray_paint) -> the stream is idle -> wg_xray_collect
//
// One thread at a time, and one stream. Prepare, frame and collect need that stream to be idle.
#pragma once

#include "engine/engine.h"
#include "xray/overlay.h"
#include "xray/report.h"

typedef struct wg_xray wg_xray;

typedef enum { WG_XRAY_OVERLAY, WG_XRAY_INSPECT, WG_XRAY_CHECK } wg_xray_job;

typedef struct {
    wg_xray_job job;

    wg_overlay overlay;
    bool with_buffers; // measure the overlay for every buffer too, and not the canvas alone

    int array; // to inspect: a buffer, or WG_XRAY_CANVAS
    int at[3]; // as the kernel counts: rows are in memory order

    double timeout;   // for a check: after this many seconds, threads still in a loop are ended
    bool adds;        // to the findings of the check before, as over several frames
    bool faults_only; // it looks for no races and no unwritten pixels, and needs no shadow memory
} wg_xray_request;

// `wake` may be NULL. It is called, on another thread, when a build has ended.
wg_xray *wg_xray_create(wg_device *device, void (*wake)(void));
void wg_xray_destroy(wg_xray *xray); // takes NULL; waits for builds

typedef enum { WG_XRAY_BUILDING, WG_XRAY_READY, WG_XRAY_FAILED } wg_xray_state;

// Starts to build, on a thread of its own, the probes that a request needs for the engine's
// program, and waits at most `seconds` for them. Builds are kept until the program's code changes,
// so call it before every frame, and early for a job that may be asked for soon.
wg_xray_state wg_xray_prepare(wg_xray *xray, const wg_engine *engine,
                              const wg_xray_request *request, double seconds, wg_error *error);

// Stands in for wg_engine_frame, and like it only queues work and advances a simulation by one
// frame: to look at a frame again, first restore the snapshot from before it. It waits for the
// probes unless they are READY. The frame's own observer still sees every launch.
bool wg_xray_frame(wg_xray *xray, wg_engine *engine, const wg_frame *frame,
                   const wg_xray_request *request, wg_error *error);

// What the last wg_xray_frame found, once its stream is idle, and before the engine adopts another
// program. The report lasts until the next collect, and points into neither engine nor plan.
const wg_xray_report *wg_xray_collect(wg_xray *xray, wg_error *error);

// Prepares, runs the frame, waits for it at most `timeout` seconds, and collects. The stream is
// idle afterwards, also after a failure.
const wg_xray_report *wg_xray_run(wg_xray *xray, wg_engine *engine, const wg_frame *frame,
                                  const wg_xray_request *request, double timeout, wg_error *error);

// The last overlay's measure of each element of a buffer or WG_XRAY_CANVAS: floats in device
// memory, NaN where nothing was written. `data` is NULL for an array that was not measured. It
// lasts until the next overlay frame.
wg_array wg_xray_values(const wg_xray *xray, int array);

typedef struct {
    double opacity; // from 0 to 1
    // For WG_OVERLAY_ORDER: in place of colours, hides what the blocks after this share of the
    // launch wrote.
    bool replays;
    double progress;
    bool layer; // it replaces the pixels, and leaves the opacity in their alpha
    int slice;  // of a volume
} wg_xray_style;

// Queues the painting of those values over `rgba8`, a packed picture of any size in device memory,
// with rows in memory order. It may follow wg_xray_frame at once, or any later frame.
bool wg_xray_paint(wg_xray *xray, int array, wg_xray_style style, const wg_array *rgba8,
                   wg_stream *stream, wg_error *error);
