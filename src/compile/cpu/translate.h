// A unit as C++ for the host's compiler.
#pragma once

#include "compile/compile.h"

// Appends the unit's text, and the tables of its kernels and of `variables`. With `take_turns`,
// the text must be compiled as include/wg_turns.h says.
void wg_cpu_translate(const wg_unit *unit, const wg_strings *variables, bool take_turns,
                      wg_text *out);
// Whether the unit may count on a warp's lanes moving in step.
bool wg_cpu_needs_turns(const wg_unit *unit);
