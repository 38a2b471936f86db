// Precompiled headers, which take most of a second off each reload of a scene that includes
// <curand_kernel.h> or <cooperative_groups.h>.
#pragma once

#include "compile/cuda/toolkit.h"

// Adds nothing where NVRTC cannot precompile. Any thread.
void wg_precompiled_add_flags(const wg_toolkit *toolkit, wg_strings *flags, wg_arena *arena);
