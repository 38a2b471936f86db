// A unit as C++ for the host's compiler.
#pragma once

#include "compile/compile.h"

typedef struct {
    bool take_turns;  // it will be compiled as include/wg_turns.h says
    bool has_toolkit; // the CUDA Toolkit's headers can be included
} wg_cpu_dialect;

// Appends the unit's text, and the tables of its kernels and of `variables`.
void wg_cpu_translate(const wg_unit *unit, const wg_strings *variables, wg_cpu_dialect how,
                      wg_text *out);
// Whether the unit may count on a warp's lanes moving in step.
bool wg_cpu_needs_turns(const wg_unit *unit);
