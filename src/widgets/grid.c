#include "widgets/grid.h"

#include <math.h>

enum { THINNEST_GRID = 48, READABLE_CELL = 64, LARGEST_CELL = 160, SMALLEST_MARK = 7 };
static const double DOUBLINGS_PER_NOTCH = 0.4;

bool wg_box_holds(wg_box outer, wg_box inner)
{
    return inner.z == outer.z && inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

wg_grid wg_grid_fit(wg_rect room, int width, int height, bool bottom_up)
{
    wg_rect square = wg_rect_fit(room, width, height);
    double least = wg_dp(THINNEST_GRID);
    wg_rect screen = wg_rect_centred(room, fmax(square.width, fmin(least, room.width)),
                                     fmax(square.height, fmin(least, room.height)));
    return (wg_grid){screen, room, width, height, bottom_up};
}

wg_rect wg_grid_rect(wg_grid grid, wg_box box)
{
    double across = grid.screen.width / grid.width, down = grid.screen.height / grid.height;
    int top = grid.bottom_up ? grid.height - box.y - box.height : box.y;
    return (wg_rect){grid.screen.x + box.x * across, grid.screen.y + top * down, box.width * across,
                     box.height * down};
}

wg_rect wg_grid_cell(wg_grid grid, int x, int y)
{
    return wg_grid_rect(grid, (wg_box){.x = x, .y = y, .width = 1, .height = 1});
}

// In cells from the top left.
static wg_point in_cells(wg_grid grid, double x, double y)
{
    return (wg_point){(x - grid.screen.x) / grid.screen.width * grid.width,
                      (y - grid.screen.y) / grid.screen.height * grid.height};
}

bool wg_grid_pick(wg_grid grid, wg_point point, int *x, int *y)
{
    // The mouse is over the centre of a pixel, where the picture was sampled.
    wg_point at = in_cells(grid, floor(point.x) + 0.5, floor(point.y) + 0.5);
    if (!wg_rect_contains(grid.room, point) ||
        !wg_rect_contains((wg_rect){0, 0, grid.width, grid.height}, at))
        return false;
    *x = (int)at.x;
    *y = grid.bottom_up ? grid.height - 1 - (int)at.y : (int)at.y;
    return true;
}

wg_box wg_grid_visible(wg_grid grid)
{
    wg_rect seen = wg_rect_overlap(grid.screen, grid.room);
    if (!(seen.width > 0 && seen.height > 0))
        return (wg_box){0};
    wg_point from = in_cells(grid, seen.x, seen.y);
    wg_point to = in_cells(grid, seen.x + seen.width, seen.y + seen.height);
    int left = (int)from.x, right = (int)fmin(ceil(to.x), grid.width);
    int top = (int)from.y, bottom = (int)fmin(ceil(to.y), grid.height);
    return (wg_box){left, grid.bottom_up ? grid.height - bottom : top, 0, right - left,
                    bottom - top};
}

void wg_grid_mark(wg_grid grid, int x, int y, wg_rgba colour)
{
    wg_rect cell = wg_grid_cell(grid, x, y);
    double least = wg_dp(SMALLEST_MARK), thickness = wg_dp(2);
    cell = wg_rect_centred(cell, round(fmax(cell.width, least)), round(fmax(cell.height, least)));
    if (!wg_gui_is_visible(cell))
        return;
    wg_gui_outline(cell, wg_faded(wg_theme.stage, 0.7), 0, 2 * thickness);
    wg_gui_outline(cell, colour, 0, thickness);
}

static double fitted_cell(wg_grid fitted)
{
    return fmin(fitted.screen.width / fitted.width, fitted.screen.height / fitted.height);
}

wg_zoom wg_zoom_onto(wg_grid fitted, int x, int y)
{
    int row = fitted.bottom_up ? fitted.height - 1 - y : y;
    return (wg_zoom){fmax(log2(wg_dp(READABLE_CELL) / fitted_cell(fitted)), 0),
                     {(x + 0.5) / fitted.width - 0.5, (row + 0.5) / fitted.height - 0.5}};
}

// A side that the fit stretched stays as it is until the cells are square.
static wg_point zoomed_size(wg_grid fitted, double doublings)
{
    double cell = fitted_cell(fitted) * exp2(doublings);
    return (wg_point){fmax(fitted.screen.width, round(cell * fitted.width)),
                      fmax(fitted.screen.height, round(cell * fitted.height))};
}

// Keeps the place that is `mouse` pixels from the room's centre under the mouse, and the room full.
static double steer_axis(double offset, double mouse, double moved, double before, double after,
                         double room)
{
    double slack = fmax(after - room, 0) / 2 / after;
    return fmin(fmax(offset + mouse * (1 / before - 1 / after) - moved / after, -slack), slack);
}

wg_grid wg_zoom_steer(wg_zoom *zoom, wg_grid fitted, wg_gui_touch touch)
{
    if (touch.double_clicked || !(fitted_cell(fitted) > 0))
        *zoom = (wg_zoom){0};
    if (!(fitted_cell(fitted) > 0))
        return fitted;
    double most = fmax(log2(wg_dp(LARGEST_CELL) / fitted_cell(fitted)), 0);
    wg_point before = zoomed_size(fitted, zoom->doublings);
    zoom->doublings = fmin(fmax(zoom->doublings + touch.wheel * DOUBLINGS_PER_NOTCH, 0), most);
    wg_point size = zoomed_size(fitted, zoom->doublings), centre = wg_rect_centre(fitted.screen);
    wg_point *offset = &zoom->offset;
    offset->x = steer_axis(offset->x, touch.mouse.x - centre.x, touch.moved.x, before.x, size.x,
                           fitted.room.width);
    offset->y = steer_axis(offset->y, touch.mouse.y - centre.y, touch.moved.y, before.y, size.y,
                           fitted.room.height);
    fitted.screen = (wg_rect){round(centre.x - (0.5 + offset->x) * size.x),
                              round(centre.y - (0.5 + offset->y) * size.y), size.x, size.y};
    return fitted;
}

double wg_round_step(double least)
{
    double power = pow(10, floor(log10(least))), times = least / power;
    return power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
}
