// A set of an array's elements, drawn with one outline around those that touch.
#pragma once

#include "widgets/grid.h"

typedef struct {
    const size_t *indices; // flat and rising
    int count;
    wg_rgba colour;
    double wash; // the opacity of its inside
    bool ringed; // where it is too small to catch the eye
} wg_patch;

// The grid's cells are, row by row, the `cells` elements from `first` on.
void wg_patch_draw(wg_patch patch, wg_grid grid, size_t first, size_t cells);
