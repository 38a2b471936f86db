// Runs a program's passes. It owns no clock and no window, and several can exist side by side.
// One thread at a time, and one stream: unless a function says otherwise, call it only while the
// stream of the last frame is idle.
#pragma once

#include "engine/program.h"

typedef struct wg_engine wg_engine;

// Sees each launch of the scene's passes. Embed it as the first member of your struct. Either
// function may be NULL, and may queue work of its own on the stream.
typedef struct wg_observer wg_observer;
struct wg_observer {
    bool (*before)(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                   wg_error *error);
    bool (*after)(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                  wg_error *error);
};

typedef struct {
    // Borrowed, packed RGBA8 in device memory, of the size that wg_engine_canvas_size gave. For a
    // scene with no canvas only its width and height are used.
    wg_array target;
    wg_stream *stream;
    double time, dt;
    int64_t number;
    float mouse[4]; // x and y in canvas pixels as the kernel counts them; left and right button
    int block[3];   // replaces the block of passes that give `threads=`; zeros for the scene's own
    wg_observer *observer; // or NULL
    // Or NULL: another build of the same unit to launch from, such as one with probes. Variables
    // are carried to it and back.
    wg_module *module;
} wg_frame;

wg_engine *wg_engine_create(wg_device *device);
void wg_engine_destroy(wg_engine *engine); // takes NULL

// Takes the program over, and destroys the one before. At the next frame, buffers that have not
// changed keep their content, unless they hold pointers; if any has changed, all start again.
void wg_engine_adopt(wg_engine *engine, wg_program *program);
const wg_program *wg_engine_program(const wg_engine *engine); // NULL before the first; any time

// wg_plan_set, and the reading of a file that it names. Any time: it takes effect at the next
// frame. A param that `recompiles` takes effect in the next program that is built with it.
bool wg_engine_set(wg_engine *engine, const char *name, const char *value, wg_error *error);
// At the next frame, buffers and variables start again and start passes run. Any time.
void wg_engine_restart(wg_engine *engine);

// The size that a frame's target must have: the scene's fixed one, or else the one offered. Any
// time.
bool wg_engine_canvas_size(wg_engine *engine, int offered_width, int offered_height, int *width,
                           int *height, bool *fixed, wg_error *error);
// Sizes and makes all that the frame needs and works out its launches, but runs no kernel.
bool wg_engine_rehearse(wg_engine *engine, const wg_frame *frame, wg_error *error);
// Queues one frame and returns. A kernel's fault shows in the stream; after one, restart.
bool wg_engine_frame(wg_engine *engine, const wg_frame *frame, wg_error *error);

// Whether frames differ although no setting does: it uses time, frame or mouse, or keeps state.
bool wg_engine_is_animated(const wg_engine *engine); // any time
bool wg_engine_keeps_state(const wg_engine *engine); // any time
// Whether each frame reads this name, such as "frame" or "mouse".
bool wg_plan_uses(const wg_plan *plan, const char *name);

// These describe the last frame, or within an observer the launch at hand. Any time, though the
// memory is in flux while the stream is busy. An array's `data` is NULL before the first frame.
wg_array wg_engine_buffer(const wg_engine *engine, int buffer); // as `swap` left it
// As the kernels wrote it: the frame's target itself when that is RGBA8.
wg_array wg_engine_canvas(const wg_engine *engine);
wg_array wg_engine_texels(const wg_engine *engine, int texture); // a copy in device memory
uint64_t wg_engine_texture_handle(const wg_engine *engine, int texture);
// The settled modes of a texture, and why they differ from those asked for ("" if they do not).
wg_sampler wg_engine_sampler(const wg_engine *engine, int texture, const char **note);
// The pass's last launch, with a zero grid if it has not run. Its `arguments` are not kept.
wg_launch wg_engine_launch(const wg_engine *engine, int pass);

// All that a frame changes, but for memory from device `new`.
typedef struct wg_snapshot wg_snapshot;
// Both queue copies on the stream. `*snapshot` starts as NULL, and is reused by later saves.
// A snapshot is good until the next adopt or change of a buffer's size.
bool wg_engine_save(wg_engine *engine, wg_snapshot **snapshot, wg_stream *stream, wg_error *error);
bool wg_engine_restore(wg_engine *engine, const wg_snapshot *snapshot, wg_stream *stream,
                       wg_error *error);
void wg_snapshot_destroy(wg_snapshot *snapshot); // takes NULL
