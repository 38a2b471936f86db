// Runs the host's C++ compiler on a unit.
#pragma once

#include "compile/compile.h"

// Gives a descriptor of the shared object, or -1. `variables` are those to list in its table.
int wg_cpu_build(wg_arena *arena, const wg_unit *unit, const wg_strings *flags,
                 const wg_strings *variables, wg_notes *notes, wg_error *error);
