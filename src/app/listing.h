// What the compiler makes of a scene's kernels. It needs the CUDA Toolkit, and no GPU.
#pragma once

#include "app/chore.h"
#include "app/player.h"
#include "compile/assembly.h"

typedef struct {
    const char *name;
    int pass;          // the first that launches it
    int kernel;        // in the unit
    wg_place place;    // of its definition
    wg_strings source; // the lines of that file
    wg_assembly ptx, sass;
    wg_assembly_needs needs;
} wg_kernel_listing;

// Zeroed is empty.
typedef struct {
    wg_arena arena;
    wg_error error; // WG_OK unless there is nothing to list
    WG_LIST(wg_kernel_listing) kernels;
    int architecture;
    const char *why_no_sass;           // or NULL
    double ptx_seconds, cubin_seconds; // of each stage
} wg_scene_listing;

// Keeps a listing of the player's program, which it makes on another thread. It starts zeroed, but
// for `chore.wake`.
typedef struct {
    wg_chore chore;
    wg_scene_listing listing; // the latest that is ready
    int programs;             // the player's count that it is of; 0 for none

    wg_scene_listing next; // these are the chore's
    wg_unit unit;
    int next_programs;
} wg_lister;

// Starts no work unless a listing is `wanted`. True when there is a new one.
bool wg_lister_update(wg_lister *lister, const wg_player *player, bool wanted);
void wg_lister_free(wg_lister *lister);
