// A unit to PTX and machine code. It needs the toolkit, and no GPU. Any thread.
#pragma once

#include "compile/compile.h"

typedef struct {
    wg_arena arena;
    wg_notes notes;
    wg_strings kernels, variables; // their symbols, numbered as a module's are
    // The cubin is empty for a GPU newer than the toolkit, whose driver must compile the PTX.
    wg_listing listing;
} wg_build;

// Free the build either way.
bool wg_build_unit(const wg_unit *unit, int architecture, const wg_compile_options *options,
                   wg_build *build, wg_error *error);
void wg_build_free(wg_build *build);
