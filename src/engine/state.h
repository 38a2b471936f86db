// What the engine's own files share.
#pragma once

#include "engine/engine.h"
#include "engine/inputs.h"
#include "engine/measure.h"

// A `version` is the engine's `writes` when the content last changed. It travels with the memory
// when names are swapped, so whatever was copied from a name can tell that it is out of date.
typedef struct {
    wg_array array;
    uint64_t version;
} wg_store;

typedef struct {
    char *name;
    wg_store store;
    int dimensions;
    uint64_t recipe; // a digest of how it starts
} wg_buffer_state;

typedef struct {
    wg_texture *texture;
    wg_array texels; // its own memory for a file's; a buffer's otherwise
    bool owns_texels;
    uint64_t digest; // of the file that it holds
    uint64_t copied; // the version of the buffer that it holds
    int dimensions;
    wg_sampler asked, settled;
    wg_text note;
} wg_texture_state;

// The engine holds the truth about a variable, and the module a copy, so that modules can change.
typedef struct {
    size_t bytes;
    int buffer;             // -1, or the buffer that holds its content
    unsigned char *content; // device memory, where no buffer does and it can change
    unsigned char *initial; // device memory: as the compiler left it
    unsigned char *filled;  // host memory: what its fills last came to
    uint64_t copied;        // the version of the buffer that the module holds
    bool stale;             // the module lacks `content`
} wg_variable_state;

typedef struct {
    wg_launch launch;
    unsigned char *arguments;
    int repeats;    // 0 when its `if=` is false
    bool varies;    // from frame to frame, with no setting changed
    uint64_t epoch; // when it was last worked out
} wg_pass_state;

struct wg_engine {
    wg_scope scope;
    wg_device *device;
    wg_program *program;
    wg_plan *plan;

    wg_frame frame;    // the one at hand, or the last
    int block[3];      // what block_x, block_y and block_z are now
    wg_module *module; // the one that holds the variables
    wg_module *heap;   // the one that ran the start passes
    uint64_t epoch;    // counts changes of setting, size and program
    uint64_t writes;   // counts changes of content
    int launches;      // in this frame
    bool must_restart, is_animated, keeps_state, has_pointers;

    WG_LIST(wg_buffer_state) buffers;
    WG_LIST(wg_texture_state) textures;
    WG_LIST(wg_variable_state) variables;
    WG_LIST(wg_pass_state) passes;
    wg_array canvas;
    wg_array own_canvas; // where kernels cannot write the target itself
    unsigned char *canvas_range;
};

// scope.c
bool wg_engine_lookup(const wg_scope *scope, const char *name, wg_number *value);
bool wg_engine_compute_params(wg_engine *engine, wg_error *error);
// Writes what each fill comes to into `bytes`; with `addresses_only`, only pointers and handles.
bool wg_engine_fill(const wg_engine *engine, const wg_fills *fills, bool addresses_only,
                    unsigned char *bytes, wg_error *error);

// traits.c: what can be told from the plan alone.
bool wg_pass_varies(const wg_plan *plan, const wg_pass_plan *pass);
bool wg_plan_varies(const wg_plan *plan);
bool wg_plan_keeps_state(const wg_plan *plan);
bool wg_plan_has_pointers(const wg_plan *plan);
bool wg_plan_starts_canvas(const wg_plan *plan);
// Whether only start passes see the param or texture, so that setting it must run them again.
bool wg_plan_only_starts_with(const wg_plan *plan, const char *name);

// buffers.c
void wg_buffers_adopt(wg_engine *engine);
void wg_buffers_free(wg_engine *engine);
bool wg_buffers_allocate(wg_engine *engine, wg_error *error);
// Every buffer when `all`; otherwise those with reset=frame.
bool wg_buffers_start(wg_engine *engine, bool all, wg_error *error);
bool wg_buffers_swap(wg_engine *engine, const wg_repeat *repeat, wg_place place, wg_error *error);

// textures.c
void wg_textures_adopt(wg_engine *engine);
void wg_textures_free(wg_engine *engine);
bool wg_textures_create(wg_engine *engine, wg_error *error);
// Brings those that `fills` name up to date with their buffers.
bool wg_textures_refresh(wg_engine *engine, const wg_fills *fills, wg_error *error);

// variables.c
void wg_variables_free(wg_engine *engine);
bool wg_variables_create(wg_engine *engine, wg_error *error);
bool wg_variables_start(wg_engine *engine, wg_error *error);
bool wg_variables_fill(wg_engine *engine, wg_error *error);
void wg_variables_forget(wg_engine *engine); // the module's copies can no longer be trusted
bool wg_variables_send(wg_engine *engine, const wg_pass_plan *pass, wg_error *error);
bool wg_variables_fetch(wg_engine *engine, const wg_pass_plan *pass, wg_error *error);

// canvas.c
void wg_canvas_free(wg_engine *engine);
bool wg_canvas_begin(wg_engine *engine, wg_error *error);
bool wg_canvas_end(wg_engine *engine, wg_error *error);

// passes.c
void wg_passes_adopt(wg_engine *engine);
void wg_passes_free(wg_engine *engine);
// Sets block_x, block_y and block_z for expressions outside any pass.
bool wg_passes_first_block(wg_engine *engine, wg_error *error);
bool wg_passes_work_out(wg_engine *engine, wg_error *error);
bool wg_passes_run(wg_engine *engine, bool at_start, wg_error *error);
