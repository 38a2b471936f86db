// The cuda back end's own side, for probes. Every module here is one of that back end.
#pragma once

#include "compile/compile.h"

const char *wg_cuda_kernel_symbol(const wg_module *module, int kernel); // its name in the PTX
uint64_t wg_cuda_variable_address(const wg_module *module, int variable);
// The stack that it has been granted for each thread, in case the compiler cannot tell its need.
size_t wg_cuda_stack_bytes(const wg_module *module);
