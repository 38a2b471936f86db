// What the X-ray tells about a frame. Only the part for the request's job is filled.
#pragma once

#include "base/array.h"

enum { WG_XRAY_CANVAS = -1 }; // where a buffer's number is expected

typedef struct {
    int thread[3], block[3];    // threadIdx and blockIdx
    int block_size[3], grid[3]; // blockDim and gridDim
    int id, warp, lane;         // id = x + y * Dx + z * Dx * Dy
} wg_thread;

// A threadIdx or blockIdx with only the axes that `size` uses: "3", or "(3, 1)".
void wg_text_add_index(wg_text *text, const int index[3], const int size[3]);

// Overlays.

// The warp requests of one source line, modelled from the measured addresses.
typedef struct {
    wg_place place;
    bool writes;
    uint64_t requests;
    uint64_t actual, ideal; // 32-byte sectors, or passes through the banks of shared memory
} wg_line_cost;

typedef struct {
    double min, max; // the ends of the legend: for the canvas, or else the first buffer written
    WG_LIST(wg_line_cost) costs; // for coalescing and banks, by line
} wg_overlay_report;

// Inspecting.

typedef struct {
    const char *name; // of the buffer or texture; "pixels" for the canvas
    bool is_texture;
    int array;    // the number of that buffer or texture, or WG_XRAY_CANVAS
    size_t index; // flat
    wg_place place;
} wg_read;

typedef struct {
    const char *name;
    wg_array array; // in host memory
} wg_shared_array;

typedef struct {
    wg_place place;
    WG_LIST(wg_shared_array) arrays;
} wg_barrier_view;

// An element of the inspected array that the writer's block wrote in the same launch.
typedef struct {
    size_t index;
    bool same_warp;
} wg_neighbour;

typedef struct {
    size_t index;
    wg_array value; // one element, in host memory
    int writes;     // in this frame. The rest is filled only if there were any

    const char *kernel;
    int pass;
    wg_place place; // of the last write
    wg_thread writer;
    int sm; // -1 where there is none to measure

    WG_LIST(wg_read) reads; // in order, each once
    WG_LIST(wg_barrier_view) barriers;
    WG_LIST(wg_neighbour) neighbours;           // by rising index
    uint64_t reads_left_out, barriers_left_out; // for lack of room
} wg_inspection;

// Checking.

typedef enum {
    WG_FINDING_OUT_OF_BOUNDS,
    WG_FINDING_UNWRITTEN,
    WG_FINDING_WRITE_RACE,
    WG_FINDING_READ_RACE,
    WG_FINDING_SHARED_RACE,
    WG_FINDING_BARRIER,
    WG_FINDING_NAN,
    WG_FINDING_CAST,
    WG_FINDING_TIMEOUT,
    WG_FINDING_STACK,
    WG_FINDING_DIVISION,
    WG_FINDING_MISMATCH, // for those who compare; the X-ray never finds one
    WG_FINDING_KIND_COUNT,
} wg_finding_kind;

extern const char *const wg_finding_names[WG_FINDING_KIND_COUNT]; // "out_of_bounds", ...

// Whether it ends its thread under the probes, and may be a fault without them.
bool wg_finding_is_fatal(wg_finding_kind kind);

// One for each kind, kernel and line. A race between a read and a write stands at the read, one
// between two writes or two barriers at the later and the earlier line, and unwritten pixels at
// the kernel.
typedef struct {
    wg_finding_kind kind;
    const char *kernel;
    wg_place place;
    wg_place other_place; // of the other access or barrier; line 0 if there is none
    uint64_t count;
    bool has_thread; // not for unwritten pixels
    wg_thread thread;
    bool has_element; // of a buffer or the canvas, where the first was found
    int array;
    size_t index;
    const char *message; // names the thread; a second line may give the way out
} wg_finding;
typedef WG_LIST(wg_finding) wg_findings;

typedef struct {
    wg_overlay_report overlay;
    wg_inspection inspection;
    wg_findings findings; // by line
    wg_notes notes;       // what was not checked, and why
    const char *output;   // what the kernels printed
} wg_xray_report;
