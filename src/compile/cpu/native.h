// The cpu back end's own side, for probes. They are linked with the scene through
// wg_compile_options.flags, and include/wg_runtime.h says what they can ask of the worker.
#pragma once

#include "compile/compile.h"

// With this among the flags, the scene calls a __tsan_ hook before each load and store. Those are
// the probes' to supply, with the turns that include/wg_turns.h takes; worker/hooks.c has the rest.
#define WG_CPU_PROBED_FLAG "-DWG_CPU_PROBED"

// The scene's shared object, open for reading. The module owns the descriptor.
int wg_cpu_module_object(const wg_module *module);
// Whether a compiler from wg_host_compiler takes clang's flags rather than GCC's.
bool wg_cpu_is_clang(const char *compiler);
