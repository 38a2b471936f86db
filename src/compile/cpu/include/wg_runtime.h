// What a compiled scene and the worker process that loads it offer each other. Plain C and C++,
// with no #include, because a scene is compiled without the system's headers.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

enum { WG_CPU_WARP = 32, WG_CPU_ARGUMENT_LIMIT = 32768 };
// A stack holds the most that a GPU thread may have, and some for the C library and the probes.
enum { WG_CPU_LOCAL_BYTES = 512 << 10, WG_CPU_SPARE_BYTES = 64 << 10 };

typedef struct {
    unsigned x, y, z;
} wg_cpu_index;

typedef struct {
    wg_cpu_index blocks, threads;   // gridDim and blockDim
    const unsigned char *arguments; // laid out like a struct's fields
} wg_cpu_grid;

// A kernel has one of the two: `run_thread` if it may synchronise, and it then runs on fibers.
typedef struct {
    void (*run_blocks)(const wg_cpu_grid *grid, wg_cpu_index first, unsigned count); // along x
    void (*run_thread)(const wg_cpu_grid *grid, const wg_cpu_index *block,
                       const wg_cpu_index *thread);
    unsigned long argument_bytes;
} wg_cpu_kernel;

typedef struct {
    const volatile void *address;
    unsigned long bytes;
} wg_cpu_variable;

// The scene defines these, in the unit's order. Each ends with an entry of zeros.
extern const wg_cpu_kernel wg_cpu_kernels[];
extern const wg_cpu_variable wg_cpu_variables[];

// The worker defines the rest.

// This block's dynamic shared memory. It stays the same for each of the worker's threads.
unsigned char *wg_cpu_dynamic_shared(void);

// These four let the block's other threads run. Threads that have ended are never waited for.
// Gives the number of threads whose `vote` was not 0.
int wg_cpu_barrier(int vote, int line);
// Waits for the lanes of `mask`, fills `all` with their values and gives those that took part.
unsigned wg_cpu_exchange(unsigned mask, unsigned long long value,
                         unsigned long long all[WG_CPU_WARP]);
// The lanes of this warp that come to the same line before any of them can go on.
unsigned wg_cpu_converge(int line);
void wg_cpu_yield(void);

typedef union {
    float real[4];
    int integer[4];
} wg_cpu_texel;

wg_cpu_texel wg_cpu_sample(unsigned long long handle, float x, float y, float z)
    __attribute__((const));
wg_cpu_texel wg_cpu_fetch(unsigned long long handle, int index) __attribute__((const));

int wg_cpu_print(const char *format, __builtin_va_list values);
// As on a GPU, the heap has a limit, and gives NULL when it is used up.
void *wg_cpu_malloc(unsigned long bytes);
void wg_cpu_free(void *memory);
unsigned long long wg_cpu_nanoseconds(void);
void wg_cpu_assert_failed(const char *condition, const char *file, int line, wg_cpu_index block,
                          wg_cpu_index thread) __attribute__((noreturn));

// For probes, which are linked with the scene. They need kernels that run on fibers.

typedef struct {
    const wg_cpu_grid *grid;
    wg_cpu_index block, thread;
    unsigned rank; // of the thread in its block: x + (y + z * blockDim.y) * blockDim.x
    unsigned long dynamic_shared_bytes;
    const unsigned char *stack_top;
    int barrier_line; // where the thread waits; 0 if it does not
    const void *barrier_caller;
    unsigned exchanges; // since the last barrier
} wg_cpu_thread;

// The thread that is running, or NULL outside a fiber.
const wg_cpu_thread *wg_cpu_current(void);
void wg_cpu_end_thread(void) __attribute__((noreturn));

// A scene may define `wg_cpu_probes`; any member may be NULL. Blocks run side by side, but all the
// calls for one block come from one of the worker's threads.
typedef struct {
    void (*block_begins)(const wg_cpu_thread *threads, unsigned count);
    void (*thread_runs)(const wg_cpu_thread *thread); // before each of its turns
    void (*barrier_opens)(const wg_cpu_thread *threads, unsigned count);
    void (*block_ends)(void);
    // The flat index of each texel that has a share in a fetch; `caller` is in the scene's code.
    void (*texel_read)(unsigned long long handle, unsigned long index, const void *caller);
} wg_cpu_observer;

extern const wg_cpu_observer wg_cpu_probes;

// Probes define these. A scene that was compiled for them calls one before each atomic function
// and each fence. `swaps` is for atomicCAS and atomicExch.
void wg_cpu_probe_atomic(const volatile void *address, unsigned bytes, int swaps);
void wg_cpu_probe_fence(void);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
