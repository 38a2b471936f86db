// The CPU device's memory: allocations in a sparse file that worker processes map too. Any thread.
#pragma once

#include <pthread.h>

#include "device/cpu/native.h"

typedef struct {
    wg_cpu_memory memory;
    wg_cpu_table *table; // at the start of the memory
    size_t used_bytes;
    pthread_mutex_t lock;
} wg_cpu_heap;

// Close the heap even if this fails.
bool wg_cpu_heap_open(wg_cpu_heap *heap, wg_error *error);
void wg_cpu_heap_close(wg_cpu_heap *heap);
size_t wg_cpu_heap_used_bytes(wg_cpu_heap *heap);
size_t wg_cpu_heap_free_bytes(wg_cpu_heap *heap);
unsigned char *wg_cpu_heap_alloc(wg_cpu_heap *heap, size_t bytes, wg_error *error); // zeroed
void wg_cpu_heap_release(wg_cpu_heap *heap, const unsigned char *memory);
