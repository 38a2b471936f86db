// Elements laid out on the screen as cells, and zooming into them. The rules of gui.h apply.
#pragma once

#include "widgets/gui.h"

// Some elements of one slice.
typedef struct {
    int x, y, z, width, height;
} wg_box;

bool wg_box_holds(wg_box outer, wg_box inner);

typedef struct {
    wg_rect screen; // of all the cells; it may overhang
    wg_rect room;   // what can be seen
    int width, height;
    bool bottom_up; // row 0 is at the bottom
} wg_grid;

// Whole and centred in `room`, with square cells unless that would leave a mere sliver.
wg_grid wg_grid_fit(wg_rect room, int width, int height, bool bottom_up);
wg_rect wg_grid_rect(wg_grid grid, wg_box box);
wg_rect wg_grid_cell(wg_grid grid, int x, int y);
// The cell under a point of the room; false where there is none.
bool wg_grid_pick(wg_grid grid, wg_point point, int *x, int *y);
wg_box wg_grid_visible(wg_grid grid); // its z is 0
// Outlines a cell, and stays visible however small that is.
void wg_grid_mark(wg_grid grid, int x, int y, wg_rgba colour);

// Zeroed shows the whole.
typedef struct {
    double doublings;
    wg_point offset; // of the room's centre from the grid's, as a part of the grid's size
} wg_zoom;

// With that cell in the middle, and large enough to read.
wg_zoom wg_zoom_onto(wg_grid fitted, int x, int y);
// The wheel zooms about the mouse, a drag pans, and a double click shows the whole again. Returns
// what becomes of `fitted`. Pass a zeroed touch to leave the zoom as it is.
wg_grid wg_zoom_steer(wg_zoom *zoom, wg_grid fitted, wg_gui_touch touch);

// Between the ticks of an axis: 1, 2 or 5 times a power of ten, and no less than `least`.
double wg_round_step(double least);
