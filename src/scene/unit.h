// What a back end is given to compile.
#pragma once

#include "base/error.h"

typedef struct {
    // A constant expression for its address: "&ns::blur<8>", or a static_cast of one overload.
    const char *address;
    const char *name;     // for messages
    bool may_synchronise; // it reaches a barrier, a warp operation, a group or `volatile`
} wg_unit_kernel;

typedef struct {
    const char *path; // the scene, for messages
    // Preprocessed CUDA C++17 in UTF-8, with #line. The only #includes left are of toolkit headers
    // (<cooperative_groups.h>, <curand_kernel.h>, <cuda_fp16.h>, <mma.h> ...). It takes for granted
    // all that nvcc offers device code through <math.h>, <stdint.h>, <float.h>, <limits.h>,
    // <stdio.h>, <stdlib.h>, <string.h>, <assert.h> and cuda_runtime.h, and `uint` and `ushort`:
    // the back end supplies those. A function with no qualifier is a device function.
    const char *text;
    WG_LIST(wg_unit_kernel) kernels;
    wg_strings variables; // __device__ and __constant__ ones, by qualified name
} wg_unit;

wg_unit wg_unit_copy(wg_arena *arena, const wg_unit *unit);
// The user's own files, as its #line directives spell them.
wg_strings wg_unit_files(wg_arena *arena, const wg_unit *unit);
// A file's name, from its opening quote. Escapes are C's, as #line and PTX's .file write them.
const char *wg_unit_read_name(wg_arena *arena, const char *quote);
