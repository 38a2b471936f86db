// The table that ptx/ and host/ each fill. Their probes fill the records of probe/records.h, by
// the rules of probe/rules.h, and everything else is done once, above them.
#pragma once

#include "compile/compile.h"
#include "xray/overlay.h"
#include "xray/probe/records.h"

// Separate builds, so that one measure does not disturb another. Each build that serves an overlay
// calls wg_probe_mark for every write to global memory.
typedef enum {
    WG_PROBES_WRITERS, // and where there are SMs: `blocks`, and cycles in `threads`
    WG_PROBES_LANES,   // `threads`: active lanes summed over instructions, and instructions
    WG_PROBES_SECTORS, // `threads` and `costs`, for requests to global memory
    WG_PROBES_BANKS,   // `threads` and `costs`, for requests to shared memory
    WG_PROBES_TRACE,   // probe/trace.h
    WG_PROBES_CHECK,   // probe/rules.h
    WG_PROBES_KIND_COUNT,
} wg_probes_kind;

typedef struct {
    const char *name;
    bool has_scalar; // where the back end can tell; the declaration is read first
    wg_scalar scalar;
} wg_shared_variable;

// How one kernel uses memory.
typedef struct {
    // No store is narrower, in bytes: a power of two up to 16, and 1 where that is not known.
    int global_store_bytes, shared_store_bytes;
    // The offsets that its probes give for shared memory stay below this plus the dynamic bytes.
    size_t shared_bytes;
} wg_probed_kernel;

// The first member of a back end's own struct, which comes from WG_NEW.
typedef struct {
    wg_module *module;
    int launch_variable;  // the module's wg_probe_launch. It starts as zeros, which is "off"
    int site_count;       // sites are below this, which is at most WG_PROBE_SITES
    unsigned stack_bytes; // that a GPU gives each thread where a function may call itself
    bool needs_threads;   // it keeps its own state in `threads`, whatever the task
    bool has_run;         // the caller sets it
    wg_arena arena;
    WG_LIST(wg_probed_kernel) kernels;  // numbered as in the unit
    WG_LIST(wg_shared_variable) shared; // numbered as the probes number them
} wg_probes;

typedef struct {
    // NULL, or the reason that the overlay cannot be measured.
    const char *(*why_not)(wg_overlay overlay);
    // Any thread. The unit outlives the result.
    wg_probes *(*build)(wg_device *device, const wg_unit *unit, wg_probes_kind kind,
                        wg_error *error);
    // Releases the back end's own part; the caller then frees the module, arena and struct.
    // May be NULL.
    void (*destroy)(wg_probes *probes);
    // The user's line for a site. `key` is the site's entry in wg_probe_results.site_keys.
    wg_place (*place)(wg_probes *probes, unsigned site, wg_u64 key);
    // A variable's address for kernels. NULL where only the probes can tell: they then set the
    // `start` of each region that has a `variable` themselves.
    wg_u64 (*address)(const wg_probes *probes, int variable);
} wg_probes_table;

extern const wg_probes_table wg_ptx_probes, wg_host_probes;

const wg_probes_table *wg_probes_table_of(const wg_device *device);
