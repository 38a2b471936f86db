// What the program tells the probes' runtime about a compiled scene.
#pragma once

#include <stdbool.h>

enum {
    // A __shared__ variable is thread-local, and gaps.ld starts each at a slot of its own.
    WG_HOST_SLOT_BYTES = 64 << 10,
    WG_HOST_SLOTS = 256,
    WG_HOST_VARIABLE_ALIGNMENT = 4 << 10, // of all other variables
    // A site's key is an offset into the scene's code, and for a barrier its line above this bit.
    WG_HOST_KEY_LINE = 32,
};

typedef enum {
    WG_HOST_OWN, // threadIdx and its like
    WG_HOST_SHARED,
    WG_HOST_NAME, // `extern __shared__`, which is a reference to the dynamic area
} wg_host_use;

typedef struct {
    wg_host_use use;
    int variable;           // among wg_probes.shared
    unsigned offset, bytes; // in the block's shared memory, as the rules see it
    unsigned vector_bytes;  // of its element, if that is a float4 or its like; otherwise 0
} wg_host_slot;

typedef enum { WG_HOST_NO_COSTS, WG_HOST_SECTORS, WG_HOST_BANKS } wg_host_costs;

typedef struct {
    wg_host_costs costs;
    unsigned static_bytes; // the dynamic area comes after them
    wg_host_slot slots[WG_HOST_SLOTS];
} wg_host_layout;
