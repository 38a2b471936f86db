// A few elements of an array, brought to the host to be read as numbers.
#pragma once

#include "present/surface.h"
#include "widgets/grid.h"

// Zeroed is empty.
typedef struct {
    wg_box box;
    wg_array values; // packed, in host memory
    size_t capacity;
    wg_device *device;
    unsigned char *staging;
} wg_cells;

// Waits for the stream. An empty box empties the cells.
bool wg_cells_fetch(wg_cells *cells, const wg_array *array, wg_box box, wg_stream *stream,
                    wg_error *error);
// The same for the RGBA8 pixels of a surface's picture, at any time.
void wg_cells_read_surface(wg_cells *cells, wg_surface *surface, wg_box box);
void wg_cells_free(wg_cells *cells);

// Positions are the array's, and must lie in the box.
double wg_cells_get(const wg_cells *cells, int x, int y, int channel);

typedef struct {
    char text[32];
} wg_numeral;

// To `digits` significant ones, or with 0 to as many as it takes. Whole numbers keep all theirs.
wg_numeral wg_numeral_of(double value, int digits);
wg_numeral wg_cells_numeral(const wg_cells *cells, int x, int y, int channel, int digits);
// Appends "1.5", or "(1, 0.5, 0)", exactly.
void wg_cells_describe(const wg_cells *cells, int x, int y, wg_text *out);

// The visible cells once they are large enough to hold numbers; until then an empty box.
wg_box wg_cells_legible(wg_grid grid);
// Writes each value in its cell, if all fit, in a colour that stands out from the picture `under`
// them, whose pixel 0, 0 is the first element of `painted`.
void wg_cells_draw(const wg_cells *cells, wg_grid grid, wg_surface *under, wg_box painted);
