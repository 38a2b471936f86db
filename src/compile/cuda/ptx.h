// What a module needs, read from its PTX.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Up to the end of the kernel's last argument. The driver refuses a launch that offers more.
size_t wg_ptx_argument_bytes(const char *ptx, const char *kernel_symbol);
bool wg_ptx_allocates(const char *ptx);
// Whether it calls functions that were not inlined, as recursion and virtual functions do.
bool wg_ptx_needs_deep_stack(const char *ptx);
