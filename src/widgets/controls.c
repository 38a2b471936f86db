#include "widgets/controls.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SLIDER_LIMIT = 4, GRID_LIMIT = 256 };

static double conformed(const wg_param *param, double value)
{
    if (param->has_min)
        value = fmax(value, param->min);
    if (param->has_max)
        value = fmin(value, param->max);
    if (wg_scalar_is_float(param->scalar)) {
        double most = param->scalar == WG_FLOAT32 ? FLT_MAX : DBL_MAX;
        return fmin(fmax(value, -most), most);
    }
    unsigned char bytes[sizeof(double)];
    wg_scalar_store(param->scalar, bytes, round(value));
    return wg_scalar_load(param->scalar, bytes);
}

static bool differ(const wg_param *param, const double *a, const double *b)
{
    for (int i = 0; i < param->count; i++)
        if (param->scalar == WG_FLOAT32 ? (float)a[i] != (float)b[i] : a[i] != b[i])
            return true;
    return false;
}

bool wg_control_conform(const wg_param *param, double *values)
{
    for (int i = 0; i < param->count; i++)
        values[i] = conformed(param, values[i]);
    return differ(param, values, param->values);
}

bool wg_control_is_default(const wg_param *param)
{
    return !differ(param, param->values, param->defaults);
}

static double step_of(const wg_param *param)
{
    return wg_scalar_is_float(param->scalar) ? param->step : fmax(param->step, 1);
}

wg_slider_range wg_control_range(const wg_param *param)
{
    return (wg_slider_range){param->min, param->max, step_of(param), param->logarithmic};
}

static void scalar_control(const wg_param *param, wg_rect rect, double *value)
{
    if (param->choices.count) {
        int index = (int)*value;
        wg_choice("choice", rect, param->choices.items, param->choices.count, &index);
        *value = index;
    } else if (param->scalar == WG_BOOL) {
        bool on = *value != 0;
        wg_switch("switch", rect, &on);
        *value = on;
    } else {
        wg_slider("slider", rect, wg_control_range(param), value);
    }
}

static void component_rows(const wg_param *param, wg_rect first, double *values)
{
    for (int i = 0; i < param->count; i++) {
        wg_rect rect = i ? wg_named_row("", param->help) : first;
        wg_labelf(wg_rect_cut_left(&rect, wg_dp(14)),
                  (wg_style){.font = WG_FONT_MONO_SMALL, .colour = wg_theme.faint}, "%c",
                  "xyzw"[i]);
        wg_gui_push_id(i);
        scalar_control(param, rect, &values[i]);
        wg_gui_pop_id();
    }
}

// How much a pixel of dragging changes a field.
static double drag_speed(const wg_param *param, const double *values)
{
    if (param->widget == WG_WIDGET_PAN_ZOOM)
        return fabs(values[2]) / 200;
    if (param->widget == WG_WIDGET_ORBIT || param->widget == WG_WIDGET_MATRIX)
        return 0.01;
    return (param->max - param->min) / 300;
}

static void field_grid(const wg_param *param, wg_rect row, int columns, double *values)
{
    int count = WG_MIN(param->count, GRID_LIMIT);
    for (int i = 0; i < count; i++) {
        if (i && i % columns == 0)
            row = wg_named_row("", param->help);
        wg_gui_push_id(i);
        wg_number_field("field", wg_rect_column(row, i % columns, columns, wg_dp(4)),
                        drag_speed(param, values), step_of(param), &values[i]);
        wg_gui_pop_id();
    }
    if (count < param->count)
        wg_labelf(wg_named_row("", NULL),
                  (wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.faint}, "and %d more",
                  param->count - count);
}

static unsigned char byte_of(float unit)
{
    return (unsigned char)lroundf(fminf(fmaxf(unit, 0), 1) * 255);
}

static void colour_control(const wg_param *param, wg_rect rect, double *values)
{
    double full = wg_scalar_is_float(param->scalar) ? 1 : 255;
    float rgba[4] = {0, 0, 0, 1};
    for (int i = 0; i < param->count; i++)
        rgba[i] = (float)(values[i] / full);
    wg_rgba shown = {byte_of(rgba[0]), byte_of(rgba[1]), byte_of(rgba[2]), 255};

    char hex[8];
    snprintf(hex, sizeof hex, "#%02x%02x%02x", shown.r, shown.g, shown.b);
    const char *typed = wg_text_field("hex", wg_rect_cut_right(&rect, wg_dp(76)), hex);
    if (typed && strcmp(typed, hex) != 0) {
        wg_param trial = *param;
        trial.values = values;
        wg_param_set_text(&trial, typed, &(wg_error){0});
    }

    wg_rect_cut_right(&rect, wg_dp(WG_GAP));
    if (wg_button("colour", rect, (wg_button_look){0}))
        wg_gui_popup_open("picker");
    wg_gui_fill(wg_rect_inset(rect, wg_dp(4), wg_dp(4)), shown, wg_dp(3));
    if (!wg_gui_popup_begin("picker", rect, wg_dp(230)))
        return;
    if (wg_gui_colour_picker("picker", rgba, param->count == 4))
        for (int i = 0; i < param->count; i++)
            values[i] = round(rgba[i] * full * 1000) / 1000;
    wg_gui_popup_end();
}

static bool reset_button(const wg_param *param, wg_rect row)
{
    if (wg_control_is_default(param))
        return false;
    wg_rect rect = {row.x - wg_dp(WG_PADDING), row.y, wg_dp(WG_PADDING), wg_dp(WG_ROW_HEIGHT)};
    wg_gui_touch touch = wg_gui_area("reset", rect);
    wg_rect name = {rect.x, rect.y, rect.width + row.width / 3, rect.height};
    if (wg_rect_contains(name, touch.mouse))
        wg_icon_draw(WG_ICON_RESET, wg_rect_centre(rect),
                     touch.hovered ? wg_theme.accent : wg_theme.muted);
    else
        wg_gui_disc(wg_rect_centre(rect), wg_dp(3), wg_theme.accent);
    if (touch.rested)
        wg_tooltip("Back to the default");
    return touch.released;
}

bool wg_control(const wg_param *param, double *values)
{
    if (reset_button(param, wg_gui_row(0)))
        memcpy(values, param->defaults, sizeof *values * (size_t)param->count);
    wg_rect rect = wg_named_row(param->name, param->help);
    if (param->count == 1)
        scalar_control(param, rect, values);
    else if (param->widget == WG_WIDGET_COLOR && param->count <= 4)
        colour_control(param, rect, values);
    else if (param->widget == WG_WIDGET_MATRIX)
        field_grid(param, rect, (int)lround(sqrt(param->count)), values);
    else if (param->widget == WG_WIDGET_AUTO && param->count <= SLIDER_LIMIT)
        component_rows(param, rect, values);
    else
        field_grid(param, rect, WG_MIN(param->count, 4), values);
    return differ(param, values, param->values) && wg_control_conform(param, values);
}
