// Controls that lie on the picture.
#include <math.h>

#include "widgets/controls.h"

// Basis vectors are drawn at half their length, so that the identity's stay inside the picture.
static const double BASIS_REACH = 0.5;
static const double ZOOM_PER_NOTCH = 0.85;

// The centre of the canvas is 0, y is up, and half its height is 1.
static wg_point to_centred(wg_canvas_place canvas, wg_point screen)
{
    wg_point centre = wg_rect_centre(canvas.screen);
    double half = canvas.screen.height / 2;
    return (wg_point){(screen.x - centre.x) / half, (centre.y - screen.y) / half};
}

static wg_point from_centred(wg_canvas_place canvas, wg_point point)
{
    wg_point centre = wg_rect_centre(canvas.screen);
    double half = canvas.screen.height / 2;
    return (wg_point){centre.x + point.x * half, centre.y - point.y * half};
}

static double thousandths(double value)
{
    return round(value * 1000) / 1000;
}

// Draws a handle, and is true while it is dragged to `*at`.
static bool drag_handle(int id, const char *name, wg_rgba colour, wg_point *at)
{
    double reach = wg_dp(13);
    wg_gui_push_id(id);
    wg_gui_touch touch =
        wg_gui_area("handle", (wg_rect){at->x - reach, at->y - reach, 2 * reach, 2 * reach});
    wg_gui_pop_id();
    bool dragged = touch.held && (touch.moved.x != 0 || touch.moved.y != 0);
    if (dragged)
        *at = touch.mouse;
    double radius = wg_dp(touch.hovered || touch.held ? 9 : 7);
    wg_gui_disc(*at, radius + wg_dp(2), wg_faded(wg_theme.stage, 0.6));
    wg_gui_disc(*at, radius, wg_theme.text);
    wg_gui_disc(*at, radius - wg_dp(2), colour);
    if (touch.hovered || touch.held)
        wg_gui_hand_cursor();
    if (touch.rested)
        wg_tooltip(name);
    return dragged;
}

static bool point_handle(const wg_param *param, wg_canvas_place canvas, double *values)
{
    bool in_pixels = !wg_scalar_is_float(param->scalar) && !param->has_min && !param->has_max;
    double low = param->has_min ? param->min : 0, high = param->has_max ? param->max : 1;
    wg_point span = {in_pixels ? canvas.width : high - low, in_pixels ? canvas.height : high - low};
    wg_rect screen = canvas.screen;
    wg_point at = {screen.x + (values[0] - low) / span.x * screen.width,
                   screen.y + (values[1] - low) / span.y * screen.height};
    if (!drag_handle(0, param->name, wg_theme.accent, &at))
        return false;
    values[0] = low + span.x * fmin(fmax((at.x - screen.x) / screen.width, 0), 1);
    values[1] = low + span.y * fmin(fmax((at.y - screen.y) / screen.height, 0), 1);
    return true;
}

static void draw_shaft(wg_point from, wg_point to, wg_rgba colour)
{
    wg_gui_line(from, to, wg_faded(wg_theme.stage, 0.5), wg_dp(5));
    wg_gui_line(from, to, colour, wg_dp(2.5));
}

// Each handle is where the matrix takes a point: the origin, and one on each axis.
static bool matrix_handles(const wg_param *param, wg_canvas_place canvas, double *m)
{
    int n = param->count == 9 ? 3 : 2;
    wg_point shift = n == 3 ? (wg_point){m[2], m[5]} : (wg_point){0, 0};
    double w = n == 3 ? m[8] : 1;
    if (w <= 0)
        return false;
    wg_point origin = from_centred(canvas, (wg_point){shift.x / w, shift.y / w});
    bool changed = false;
    for (int axis = 0; axis < 2; axis++) {
        double tip_w = n == 3 ? m[6 + axis] * BASIS_REACH + w : 1;
        if (tip_w <= 0)
            continue;
        wg_point tip =
            from_centred(canvas, (wg_point){(m[axis] * BASIS_REACH + shift.x) / tip_w,
                                            (m[n + axis] * BASIS_REACH + shift.y) / tip_w});
        wg_rgba colour = axis ? wg_theme.axis_y : wg_theme.axis_x;
        draw_shaft(origin, tip, colour);
        if (drag_handle(axis, axis ? "The second column" : "The first column", colour, &tip)) {
            tip = to_centred(canvas, tip);
            m[axis] = thousandths((tip.x * tip_w - shift.x) / BASIS_REACH);
            m[n + axis] = thousandths((tip.y * tip_w - shift.y) / BASIS_REACH);
            changed = true;
        }
    }
    if (n == 2 || !drag_handle(2, "The third column", wg_theme.faint, &origin))
        return changed;
    m[2] = thousandths(to_centred(canvas, origin).x * w);
    m[5] = thousandths(to_centred(canvas, origin).y * w);
    return true;
}

bool wg_control_handles(const wg_param *param, wg_canvas_place canvas, double *values)
{
    bool changed = false;
    if (param->widget == WG_WIDGET_POINT && param->count >= 2)
        changed = point_handle(param, canvas, values);
    else if (param->widget == WG_WIDGET_MATRIX && (param->count == 4 || param->count == 9))
        changed = matrix_handles(param, canvas, values);
    return changed && wg_control_conform(param, values);
}

// The point under the mouse stays under it.
static void pan_and_zoom(wg_canvas_place canvas, wg_gui_touch touch, double *view)
{
    double half = canvas.screen.height / 2;
    wg_point under = to_centred(canvas, touch.mouse);
    double zoomed = view[2] * pow(ZOOM_PER_NOTCH, touch.wheel);
    view[0] += under.x * (view[2] - zoomed) - touch.moved.x / half * zoomed;
    view[1] += under.y * (view[2] - zoomed) + touch.moved.y / half * zoomed;
    view[2] = zoomed;
}

static void orbit(wg_canvas_place canvas, wg_gui_touch touch, double *camera)
{
    const double steepest = 1.55; // short of the pole, where the picture would turn over
    double turn = M_PI / canvas.screen.height;
    camera[0] = remainder(camera[0] - touch.moved.x * turn, 2 * M_PI);
    camera[1] = fmin(fmax(camera[1] + touch.moved.y * turn, -steepest), steepest);
    camera[2] *= pow(sqrt(ZOOM_PER_NOTCH), touch.wheel);
}

bool wg_control_gesture(const wg_param *param, wg_canvas_place canvas, wg_gui_touch touch,
                        double *values)
{
    if (!touch.held)
        touch.moved = (wg_point){0, 0};
    if (param->count != 3 || (touch.moved.x == 0 && touch.moved.y == 0 && touch.wheel == 0))
        return false;
    if (param->widget == WG_WIDGET_PAN_ZOOM)
        pan_and_zoom(canvas, touch, values);
    else if (param->widget == WG_WIDGET_ORBIT)
        orbit(canvas, touch, values);
    return wg_control_conform(param, values);
}
