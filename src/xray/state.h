// What the X-ray's own files share.
#pragma once

#include "xray/builds.h"
#include "xray/probe/canvas.h"

// Device memory that only grows.
typedef struct {
    unsigned char *data;
    size_t bytes;
} wg_scratch;

// The memory of the canvas (slot 0) or of a buffer, whichever name `swap` has given it.
typedef struct {
    wg_array array;
    bool is_watched;
    wg_scratch marks, values;
} wg_slot;

typedef struct {
    int pass;
    unsigned grid[3], block[3];
} wg_launch_shape;

struct wg_xray {
    wg_observer observer;
    wg_device *device;
    const wg_probes_table *table;
    wg_builds *builds;
    wg_probes *painter;

    // Of the frame at hand, or the last.
    wg_xray_request request;
    wg_engine *engine;
    const wg_plan *plan;
    wg_frame frame;
    wg_probes *probes;
    wg_probe_launch launch;
    WG_LIST(wg_launch_shape) launches;
    wg_slot slots[WG_PROBE_SLOTS];
    int slot_count; // 0 before the frame's first launch

    wg_overlay overlay;       // that `values` hold
    WG_LIST(wg_array) values; // the canvas's, then each buffer's

    wg_scratch staged, threads, blocks, costs, trace, value, checks, cells, ranges;
    wg_scratch results[WG_PROBES_KIND_COUNT];
    WG_LIST(unsigned char *) outgrown; // released once the stream is idle
    wg_snapshot *snapshot;

    wg_arena arena; // of the report
    wg_xray_report report;
    const wg_u64 *site_keys;
};

// memory.c
bool wg_xray_reserve(wg_xray *xray, wg_scratch *scratch, size_t bytes, wg_error *error);
// Reserves, and queues the zeroing of those bytes.
bool wg_xray_zero(wg_xray *xray, wg_scratch *scratch, size_t bytes, wg_error *error);
void wg_xray_release_outgrown(wg_xray *xray);
// Copies device memory into the report's arena, and waits for it.
void *wg_xray_fetch(wg_xray *xray, const void *from, size_t bytes, wg_error *error);

// names.c: arrays are numbered as in wg_probe_region.
wg_array wg_xray_array(const wg_xray *xray, int array); // no `data` for a plain variable
const char *wg_xray_array_name(wg_xray *xray, int array);
wg_place wg_xray_keep_place(wg_xray *xray, wg_place place);
wg_place wg_xray_place(wg_xray *xray, unsigned site);
int wg_place_compare(wg_place a, wg_place b); // of two places that have files
wg_thread wg_thread_of(const unsigned grid[3], const unsigned block[3], unsigned flat_block,
                       unsigned rank);
size_t wg_element_at_offset(const wg_array *array, size_t offset);

// launch.c
bool wg_xray_find_slots(wg_xray *xray, wg_error *error);
int wg_xray_slot_of(const wg_xray *xray, int array); // -1 for none
bool wg_xray_before(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                    wg_error *error);
bool wg_xray_after(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                   wg_error *error);

// For the launches that no observer sees: those that give buffers their first values.
bool wg_xray_switch_off(wg_xray *xray, wg_error *error);

// overlay.c
wg_probes_kind wg_overlay_probes(wg_overlay overlay);
wg_measure wg_overlay_measure(wg_overlay overlay);

// values.c
bool wg_values_resolve(wg_xray *xray, const wg_probe_region *region, wg_error *error);
bool wg_values_frame(wg_xray *xray, wg_error *error);
bool wg_values_collect(wg_xray *xray, wg_error *error);

// inspect.c
bool wg_inspect_frame(wg_xray *xray, wg_error *error);
bool wg_inspect_collect(wg_xray *xray, wg_error *error);

// reads.c
void wg_reads_collect(wg_xray *xray, const wg_probe_trace *trace);

// findings.c
bool wg_check_frame(wg_xray *xray, wg_error *error);
bool wg_check_collect(wg_xray *xray, wg_error *error);

// wording.c
const char *wg_incident_message(wg_xray *xray, const wg_probe_finding *found);

// shared.c: a shared variable's layout, as far as its declaration tells. It has no `data`.
wg_array wg_shared_layout(const wg_xray *xray, int pass, int variable, size_t bytes);

// xray.c: one run of the frame under the probes.
bool wg_xray_run_task(wg_xray *xray, wg_probe_task task, wg_error *error);
