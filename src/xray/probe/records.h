// What probes are told about a launch, and what they write down. C, C++ and CUDA C++, with no
// #include, because scenes are compiled without the system's headers.
#ifndef WG_PROBE_RECORDS_H
#define WG_PROBE_RECORDS_H

typedef unsigned long long wg_u64;

enum {
    WG_PROBE_SITES = 4096, // a site is a back end's number for a place in the code
    WG_PROBE_REGIONS = 32,
    WG_PROBE_FINDINGS = 256,
    WG_PROBE_PASSES = 256,
    WG_PROBE_SLOTS = 256,
    WG_PROBE_READS = 8192,
    WG_PROBE_NEIGHBOURS = 1 << 16,
    WG_PROBE_VIEWS = 512,
    WG_PROBE_VIEW_BYTES = 1 << 20,
    WG_PROBE_STRIPES = 16, // copies of each cost, so that warps do not queue for one
};

typedef enum {
    WG_PROBE_OFF,
    WG_PROBE_MARK_WRITERS, // a mark is 1 + the number of the thread that wrote last
    WG_PROBE_MARK_BYTES,   // a mark is the number of bytes written
    WG_PROBE_FIND_WRITER,  // the first of an inspection's two runs
    WG_PROBE_FOLLOW_WRITER,
    WG_PROBE_CHECK, // it marks writers too
} wg_probe_task;

typedef enum {
    WG_PROBE_READ,
    WG_PROBE_WRITE,
    WG_PROBE_ATOMIC,
    WG_PROBE_SWAP, // atomicCAS and atomicExch, of which locks and flags are made
} wg_probe_verb;

// The canvas, a buffer or a variable.
typedef struct {
    wg_u64 start, bytes;
    wg_u64 plane_bytes; // `bytes`, unless each channel is an array of its own
    unsigned *marks;    // one for each element, or NULL
    wg_u64 *cells;      // see rules.h; NULL where the launch cannot write
    wg_u64 cell_count;
    unsigned cell_shift; // a cell stands for 1 << cell_shift bytes
    unsigned stride;
    int stride_shift; // -1 unless the stride is a power of two
    int is_vector;    // the kernel's pointer is to a uchar4, a float2 or their like
    int float_bytes;  // of its scalar; 0 for integers
    int array;        // -1 for the canvas; then come the buffers, and then the variables
    int slot;         // stays with the memory when buffers are swapped
    int variable;     // -1, or the unit's variable that it lies in
} wg_probe_region;

typedef enum {
    WG_PROBE_STRAY,      // `array` is the nearest, unless `is_far`; `offset` is from its start
    WG_PROBE_MISALIGNED, // likewise
    WG_PROBE_WRITE_RACE,
    WG_PROBE_READ_RACE, // `site` and `thread` are the reader's
    WG_PROBE_BARRIERS,
    WG_PROBE_NAN,
    WG_PROBE_CAST,
    WG_PROBE_TIMEOUT,
    WG_PROBE_STACK,
    WG_PROBE_DIVISION,
} wg_probe_event;

typedef enum { WG_PROBE_GLOBAL, WG_PROBE_SHARED, WG_PROBE_LOCAL } wg_probe_space;

typedef struct {
    wg_probe_event event;
    wg_probe_space space;
    wg_probe_verb verb;
    unsigned site, block, rank;
    unsigned other_site, other_block, other_rank;
    int array;        // a region's, or a shared variable (-1 for one that is not known)
    int is_far;       // from every array: `offset` is then the address
    long long offset; // in bytes
    wg_u64 array_bytes;
    unsigned bytes;
    double value; // that was cast
} wg_probe_incident;

typedef struct {
    wg_u64 key; // 0 while the entry is free
    wg_u64 count;
    int pass;
    unsigned grid[3], block[3];
    wg_probe_incident first;
} wg_probe_finding;

// Why some of a pass's accesses were not checked for races.
enum { WG_PROBE_VOLATILE = 1, WG_PROBE_ORDERED_GLOBAL = 2, WG_PROBE_ORDERED_SHARED = 4 };

typedef struct {
    wg_u64 last; // 0, or 1 + the launch's number (20 bits), the site (12) and the thread (32)
    unsigned bytes;
    int array;
} wg_probe_writer;

typedef enum { WG_PROBE_MEMORY, WG_PROBE_TEXEL, WG_PROBE_SAMPLE } wg_probe_source;

typedef struct {
    wg_probe_source source;
    unsigned site;
    int array;      // for memory
    unsigned bytes; // for memory; how many coordinates a sample has
    wg_u64 offset;  // in bytes for memory; the flat index of a texel
    wg_u64 texture; // the handle
    float at[3];    // the coordinates of a sample
} wg_probe_read;

// One shared variable as a barrier opened.
typedef struct {
    unsigned barrier, site;
    int variable;
    unsigned offset, bytes; // in `view_bytes`
} wg_probe_view;

typedef struct {
    wg_probe_writer writers[WG_PROBE_SLOTS];
    unsigned sm; // 1 + the writer's SM, or 0
    unsigned read_count, neighbour_count, view_count, view_bytes_used, barrier_count;
    wg_probe_read reads[WG_PROBE_READS];
    wg_probe_view views[WG_PROBE_VIEWS];
    unsigned neighbours[WG_PROBE_NEIGHBOURS]; // an element's index * 2, + 1 for the same warp
    unsigned char view_bytes[WG_PROBE_VIEW_BYTES];
} wg_probe_trace;

typedef struct {
    wg_u64 first_tick; // in nanoseconds; cleared for each frame
    wg_u64 timed_out;  // likewise
    unsigned unchecked[WG_PROBE_PASSES];
    wg_probe_finding findings[WG_PROBE_FINDINGS];
} wg_probe_checks;

typedef struct {
    wg_u64 requests, actual, ideal;
} wg_probe_cost;

typedef struct {
    // For a back end that numbers its sites as it meets them. Each build has its own, which start
    // as zeros and are never cleared.
    wg_u64 site_keys[WG_PROBE_SITES];
} wg_probe_results;

typedef struct {
    unsigned actual, ideal; // what they count depends on the build: see backend.h
} wg_probe_tally;

typedef struct {
    unsigned order, sm; // `order` counts the blocks that began earlier
} wg_probe_block;

// Pointers lead to device memory. Those that the task and the build do not need are NULL.
typedef struct {
    wg_probe_task task;
    int pass;
    unsigned number; // of the launch in its frame
    unsigned grid[3], block[3];
    unsigned block_threads; // a thread's number is block * block_threads + rank
    wg_probe_results *results;

    wg_probe_tally *threads; // zeroed
    wg_probe_block *blocks;
    unsigned *blocks_begun; // zeroed
    wg_probe_cost *costs;   // [site][0 for reads, 1 for the rest][stripe]

    wg_probe_trace *trace;
    wg_u64 element; // that is inspected
    int slot;       // that holds it, once the writer is followed

    wg_probe_checks *checks;
    wg_u64 timeout;       // in nanoseconds
    unsigned stack_bytes; // as in wg_probes
    // Blocks share `shared_sets` sets of cells and words for barriers. It is a power of two.
    wg_u64 *shared_cells, *barriers;
    unsigned shared_sets, shared_cell_count, shared_cell_shift;

    int region_count;
    wg_probe_region regions[WG_PROBE_REGIONS];
} wg_probe_launch;

#endif
