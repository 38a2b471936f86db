// What the debugging information of a probed scene tells.
#pragma once

#include <elfutils/libdw.h>

#include "xray/backend.h"
#include "xray/host/layout.h"

typedef struct {
    Dwarf *dwarf;
    Dwarf_Die root;   // of the one compilation unit
    wg_strings files; // the user's, as the unit's #line directives spell them
} wg_debug;

// lines.c
// `object` is borrowed. Close it either way.
bool wg_debug_open(wg_debug *debug, int object, const wg_unit *unit, wg_arena *arena,
                   wg_error *error);
void wg_debug_close(wg_debug *debug);
// The innermost line of the user's that the code at `offset` was made from, or zeros.
wg_place wg_debug_place(wg_debug *debug, Dwarf_Addr offset);

// shared.c
// Lists the __shared__ variables in `probes` and `layout`, and gives the size of their narrowest
// scalar.
int wg_debug_find_shared(wg_debug *debug, wg_probes *probes, wg_host_layout *layout);
