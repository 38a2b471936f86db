// How much static shared memory a kernel has, read from the compiled scene's symbols.
#pragma once

#include "compile/compile.h"

// Counts the __shared__ variables that the kernel itself declares, not those of what it calls.
// Of several overloads or instances of one name it gives the least: it never counts too much.
size_t wg_cpu_static_shared_bytes(int object, const wg_unit_kernel *kernel);
