// What lies in the CPU device's shared memory, as a worker process sees it. Plain C and C++.
//
// The memory is one file. The byte at offset k has the address `base + k` in every process. The
// file starts with a wg_cpu_table, and the allocations follow with unused pages between them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { WG_CPU_MOST_ALLOCATIONS = 8192, WG_CPU_ALIGNMENT = 256 };

// Whole pages. The bytes that were asked for end less than WG_CPU_ALIGNMENT before their end.
typedef struct {
    uint64_t offset, bytes;
} wg_cpu_pages;

typedef struct {
    uint64_t generation; // odd while the table changes; read it with __atomic_load_n
    uint64_t count;
    wg_cpu_pages live[WG_CPU_MOST_ALLOCATIONS]; // by rising offset
} wg_cpu_table;

// Copies a table that another process may be changing. False if it did: try again.
static inline bool wg_cpu_table_copy(const wg_cpu_table *table, wg_cpu_table *copy)
{
    copy->generation = __atomic_load_n(&table->generation, __ATOMIC_ACQUIRE);
    copy->count = table->count;
    for (uint64_t i = 0; i < copy->count; i++)
        copy->live[i] = table->live[i];
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    return copy->generation % 2 == 0 &&
           copy->generation == __atomic_load_n(&table->generation, __ATOMIC_RELAXED);
}

typedef enum { WG_CPU_TEXEL_FLOAT, WG_CPU_TEXEL_UNSIGNED, WG_CPU_TEXEL_SIGNED } wg_cpu_texel_kind;
typedef enum { WG_CPU_WRAP, WG_CPU_CLAMP, WG_CPU_MIRROR, WG_CPU_BORDER } wg_cpu_address;

// A cudaTextureObject_t is the address of one of these. It and its texels are device memory.
typedef struct {
    const unsigned char *texels; // packed; x runs fastest
    int size[3];                 // 1 along unused axes
    int dimensions, channels;
    wg_cpu_texel_kind kind;
    int channel_bytes; // 1, 2 or 4; a float of 2 is a half
    wg_cpu_address address[3];
    bool linear_filter, normalized_coords, read_as_float, linear_memory;
} wg_cpu_texture;
