// All that nvcc gives device code for free, for the host's C++ compiler. It includes none of the
// system's headers, which would take several times longer to compile than the scene.
#pragma once
#pragma GCC system_header

#include "wg_runtime.h"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
// One of the worker's threads runs a whole block before it takes the next.
#define __shared__ thread_local
#define __forceinline__ inline
#define __noinline__
#define __inline_hint__
#define __launch_bounds__(...)
#define __maxnreg__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __builtin_assume(...) ((void)0)

#define asm _Pragma("GCC error \"inline PTX cannot run on the cpu back end; it needs a GPU\"") asm
#define __asm asm
#define __asm__ asm

#include "wg_vectors.h"

// These are static and their addresses go nowhere, so the compiler keeps them in registers.
static thread_local uint3 threadIdx, blockIdx;
static thread_local dim3 blockDim, gridDim;
constexpr int warpSize = WG_CPU_WARP;

#include "wg_libc.h"

#include "wg_math.h"

#include "wg_intrinsics.h"

#include "wg_atomics.h"
#include "wg_launch.h"
#include "wg_std.h"
#include "wg_sync.h"
#include "wg_textures.h"
