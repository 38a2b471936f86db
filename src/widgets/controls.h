// A fitting control for each kind of param: rows in a panel, and handles on the picture.
//
// None of these sets the param. Each works on `values`, a copy of its values, and returns true when
// the user has changed them to something that wg_param_set accepts. Push an id for each param.
#pragma once

#include "param/param.h"
#include "widgets/widgets.h"

// Takes rows. While the param is not at its default, a button in the region's padding resets it.
bool wg_control(const wg_param *param, double *values);
bool wg_control_is_default(const wg_param *param);
wg_slider_range wg_control_range(const wg_param *param);

// Where a canvas lies on the screen.
typedef struct {
    wg_rect screen;
    int width, height;
} wg_canvas_place;

// The handle of a point, or the basis vectors of a 2x2 or 3x3 matrix. Other params have none.
bool wg_control_handles(const wg_param *param, wg_canvas_place canvas, double *values);
// Pan and zoom, or orbit, by what the mouse does to the canvas. Other params ignore it.
bool wg_control_gesture(const wg_param *param, wg_canvas_place canvas, wg_gui_touch touch,
                        double *values);

// Brings values within the param's written range and type. True if they then differ from its own.
bool wg_control_conform(const wg_param *param, double *values);
