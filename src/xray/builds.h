// The X-ray's modules, each compiled on a thread of its own and kept while the code stays the same.
#pragma once

#include "xray/backend.h"
#include "xray/xray.h"

typedef struct wg_builds wg_builds;

// Besides each wg_probes_kind: the kernels of kernels.cuh, numbered as below.
enum { WG_BUILD_PAINTER = WG_PROBES_KIND_COUNT };
enum { WG_PAINTER_RESOLVE, WG_PAINTER_OVERLAY };

wg_builds *wg_builds_create(wg_device *device, void (*wake)(void));
void wg_builds_destroy(wg_builds *builds);

// Starts that build unless it has been, and drops the builds of any other unit.
void wg_builds_start(wg_builds *builds, const wg_unit *unit, int kind);
// Waits until the clock reads `until` at the latest. `*probes` is set when it is READY.
wg_xray_state wg_builds_wait(wg_builds *builds, int kind, double until, wg_probes **probes,
                             wg_error *error);
