// A verdict as three pictures: the scene's result, the other side's, and where they differ.
#pragma once

#include "app/against.h"

typedef enum { WG_PLATE_GOT, WG_PLATE_EXPECTED, WG_PLATE_GAPS, WG_PLATE_COUNT } wg_plate;

// Elements lie in rows of cells. A long row is wrapped, and of a volume there is one slice.
// Zeroed is empty.
typedef struct {
    int columns, rows;
    size_t first, count; // the flat indices that have a cell
    bool bottom_up;
    wg_array pictures[WG_PLATE_COUNT]; // RGBA8; a pixel is several cells where there are very many
} wg_plates;

// Free them whether or not this succeeds.
bool wg_plates_paint(wg_plates *plates, const wg_verdict *verdict, wg_error *error);
void wg_plates_free(wg_plates *plates);
// The colour of a gap, as a fraction of the largest.
wg_rgba wg_gap_colour(double fraction);
