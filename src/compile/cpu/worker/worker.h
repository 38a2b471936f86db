// The worker process runs one compiled scene, so that a crash or an endless loop ends only itself.
// It is one scene's whole world, which is why its parts keep their state in file-scope variables.
#pragma once

#include <stdint.h>

#include "compile/cpu/protocol.h"

enum { WG_STACK_BYTES = WG_CPU_LOCAL_BYTES + WG_CPU_SPARE_BYTES, WG_GUARD_BYTES = 64 << 10 };

typedef struct {
    const wg_cpu_kernel *kernel;
    wg_cpu_grid grid;
    size_t dynamic_shared_bytes;
} wg_job;

extern wg_mailbox *wg_worker_mailbox;
extern wg_cpu_observer wg_worker_probes; // the scene's, or zeros

// faults.c
// Tells the program why, and exits.
_Noreturn void wg_worker_fail(wg_status status, wg_fault fault, wg_place place, const char *format,
                              ...) WG_PRINTF(4, 5);
// Turns the calling thread's signals into wg_worker_fail.
void wg_faults_catch(void);

// memory.c
void wg_memory_reserve(void);
// Maps what the device has allocated since the last call, and unmaps what it has released.
void wg_memory_refresh(void);
// Writes where `address` lies, such as "just past the end of a buffer".
void wg_memory_describe(uintptr_t address, char *text, size_t size);
// Private memory with inaccessible pages on both sides.
unsigned char *wg_memory_guarded(size_t bytes);

// pool.c
void wg_pool_start(int threads);
void wg_pool_run(const wg_job *job);

// fibers.c
// Runs one block of a kernel that may synchronise.
void wg_fibers_run(const wg_job *job, wg_cpu_index block);
