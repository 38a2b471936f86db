// The probes of the cpu back end. They run in the worker, linked with a scene whose compiler has
// put a call before each load and store, and turn those calls into the ones that probe/ expects.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "compile/cpu/include/wg_runtime.h"
#include "xray/host/layout.h"

#include "xray/probe/records.h"

#include "xray/probe/access.h"

#include "xray/probe/rules.h"
#include "xray/probe/trace.h"

#define WG_EXPORT __attribute__((visibility("default")))
#define WG_CALLER ((uintptr_t)__builtin_return_address(0))

// The program writes these two, as variables of the scene.
WG_EXPORT extern wg_probe_launch wg_host_launch;
WG_EXPORT extern wg_host_layout wg_host_scene;
// The scene defines it. A block's threads share one threadIdx, so it is set anew after a wait.
WG_EXPORT void wg_host_set_thread(unsigned x, unsigned y, unsigned z);

typedef struct {
    uintptr_t start;
    size_t bytes;
} wg_stretch;

static inline bool wg_stretch_holds(wg_stretch stretch, uintptr_t address, size_t bytes)
{
    return address - stretch.start < stretch.bytes &&
           bytes <= stretch.bytes - (address - stretch.start);
}

typedef struct {
    uintptr_t address;
    size_t bytes;
    wg_probe_verb verb;
    bool is_volatile;
    bool is_aligned; // to its size, so that a GPU would move it in one piece
    uintptr_t caller;
} wg_touch;

// Where a touch falls. `span.start` and `address` are offsets for shared memory.
typedef struct {
    wg_probe_span span;
    wg_u64 address;
    unsigned vector_bytes; // as in wg_host_slot
} wg_target;

// One for each of the worker's threads, which runs one block at a time.
typedef struct {
    const wg_cpu_thread *running; // NULL while the probes are off
    wg_probe_thread thread;
    wg_stretch image, slots, dynamic; // the scene's code and data; its thread-locals; shared memory
    const wg_host_slot *dynamic_name; // that the dynamic area was last given, or NULL
    bool uses_dynamic, uses_slot[WG_HOST_SLOTS];

    // A hook comes before its store, so a write is checked later, when its value can be read.
    wg_touch write; // `bytes` is 0 when none is waiting
    wg_target write_target;

    int ticks; // until the next look at the clock
    wg_u64 block_began;
    struct wg_warp_requests *warps;
} wg_core;

extern _Thread_local wg_core wg_this_core __attribute__((tls_model("initial-exec")));

static inline const unsigned char *wg_bytes_at(uintptr_t address)
{
    return (const unsigned char *)address; // NOLINT(performance-no-int-to-ptr): it was a pointer
}

// blocks.c
// The site of a call in the scene. `line` is a barrier's, and otherwise 0.
unsigned wg_site_of(uintptr_t caller, int line);
void wg_restore_thread(void);

// memory.c
void wg_memory_begin_block(const wg_cpu_thread *first);
// The region that a touch starts in, or NULL.
const wg_probe_region *wg_memory_global(const wg_touch *touch, wg_target *target);
// Whether it is meant for shared memory, in or out of bounds.
bool wg_memory_shared(const wg_touch *touch, wg_target *target);
// Whether it is to memory that is in no region, and that a thread may use all the same.
bool wg_memory_is_own(const wg_touch *touch);

// check.c
void wg_check_begin_block(void);
void wg_check_touch(const wg_touch *touch);      // it ends the thread of a bad one
void wg_check_misaligned(const wg_touch *touch); // likewise
void wg_check_settle(void);                      // checks the write that is waiting
void wg_check_barrier(const wg_cpu_thread *threads, unsigned count);
void wg_check_cast(uintptr_t caller, double value);
_Noreturn void wg_check_end(uintptr_t caller, wg_probe_event why); // ends the thread
void wg_check_clock(uintptr_t caller);

// costs.c
void wg_costs_begin_block(void);
void wg_costs_touch(const wg_touch *touch);
