// The parameter registry. Slider, --set, preset and reload all end in wg_param_set.
#pragma once

#include "base/array.h"
#include "param/expr.h"

typedef enum {
    WG_WIDGET_AUTO,     // by type: slider, check box or choice
    WG_WIDGET_COLOR,    // 3 or 4 floats from 0 to 1, or bytes
    WG_WIDGET_POINT,    // x, y on the canvas: min at the top left and max at the bottom right
                        // (default 0 to 1; for integers with no range written, pixels)
    WG_WIDGET_MATRIX,   // a square grid, row by row
    WG_WIDGET_PAN_ZOOM, // the centre's x and y (y up), and half the height in view
    WG_WIDGET_ORBIT,    // yaw and pitch in radians, and the distance
} wg_widget;

typedef struct {
    const char *name;
    const char *type;  // as `describe` prints it: "float3"
    const char *help;  // "" when there is none
    const char *group; // "" when there is none
    wg_place place;
    wg_scalar scalar;
    int count;      // scalars in a value
    double *values; // what it is now
    double *defaults;
    double min, max;       // the slider's range, always set
    bool has_min, has_max; // written by the author, and so enforced; otherwise a guess
    double step;           // 0 for any
    bool logarithmic;
    wg_strings choices;
    wg_widget widget;
    const wg_expr *computed; // `value=`: the engine works it out each frame; no control, no setting
    bool recompiles;         // it names a #define
} wg_param;

typedef WG_LIST(wg_param) wg_params;

wg_param *wg_params_find(const wg_params *params, const char *name); // or NULL

// Takes `param->count` values. Refuses, changing nothing, a value that is outside a written range
// or that the type cannot hold.
bool wg_param_set(wg_param *param, const double *values, wg_error *error);
// The same from text: "1,0.5,0", one number for all, a choice's name, true or false, #rrggbb.
bool wg_param_set_text(wg_param *param, const char *text, wg_error *error);
// Appends `values` as text that wg_param_set_text reads back exactly.
void wg_param_format(const wg_param *param, const double *values, wg_text *out);
