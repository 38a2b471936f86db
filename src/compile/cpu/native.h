// The cpu back end's own side, for probes. They are compiled into the scene through
// wg_compile_options.flags, and include/wg_runtime.h says what they can ask of the worker.
// With -fsanitize=thread among the flags, the __tsan_ hooks for loads and stores are theirs to
// supply, with the turns that include/wg_turns.h takes; worker/hooks.c has defaults for the rest.
#pragma once

#include "compile/compile.h"

// The scene's shared object, open for reading. The module owns the descriptor.
int wg_cpu_module_object(const wg_module *module);
// Whether a compiler from wg_host_compiler takes clang's flags rather than GCC's.
bool wg_cpu_is_clang(const char *compiler);
