// Puts probes into a scene's PTX. It needs neither a GPU nor the toolkit.
#pragma once

#include "xray/backend.h"
#include "xray/ptx/parse.h"

extern const char wg_ptx_library[]; // cuda/probes.cu, compiled

// A shared variable, or a function's local arrays.
typedef struct {
    wg_ptx_variable variable;
    bool is_local;
    int function; // that declares it, or -1
    wg_shared_variable shared;
} wg_ptx_array;

typedef struct {
    wg_span name;
    bool is_kernel;
    int header, end; // statements; `end` is the closing brace
    wg_probed_kernel usage;
    bool uses_shared;
} wg_ptx_function;

typedef struct {
    wg_ptx_hook hook;
    const wg_unit *unit;
    wg_probes_kind kind;
    wg_arena *arena;

    // What the hook leaves.
    WG_LIST(wg_place) sites; // site 0 is no line of the user's
    WG_LIST(wg_ptx_array) arrays;
    WG_LIST(wg_ptx_function) functions; // the scene's own, without the maths library's and ours
    bool hands_state_over;              // between functions, through wg_probe_launch.threads
} wg_ptx_rewriter;

// Use its hook once. Results live in `arena`.
wg_ptx_rewriter wg_ptx_rewriter_for(const wg_unit *unit, wg_probes_kind kind, wg_arena *arena);
wg_probed_kernel wg_ptx_kernel(const wg_ptx_rewriter *rewriter, const char *symbol);
