// What holds a number or a line of text.
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "widgets/widgets.h"

// What is dragged with Shift moves this much slower.
static const double FINE = 0.1;

static bool is_logarithmic(wg_slider_range range)
{
    return range.logarithmic && range.min > 0;
}

static double fraction_of(wg_slider_range range, double value)
{
    double fraction = is_logarithmic(range) ? log(value / range.min) / log(range.max / range.min)
                                            : (value - range.min) / (range.max - range.min);
    return fmin(fmax(fraction, 0), 1); // also for NaN, from an empty range
}

// Keeps no more digits than a move of one pixel, which is worth `grain`, can tell apart.
static double tidy_number(double value, double grain)
{
    double digits = pow(10, -floor(log10(grain)));
    return isfinite(value * digits) && digits > 0 ? round(value * digits) / digits : value;
}

static double value_at(wg_slider_range range, double fraction, double pixels)
{
    if (fraction <= 0 || fraction >= 1)
        return fraction <= 0 ? range.min : range.max;
    double value = range.min + fraction * (range.max - range.min);
    double grain = (range.max - range.min) / pixels;
    if (is_logarithmic(range)) {
        value = range.min * pow(range.max / range.min, fraction);
        grain = value * log(range.max / range.min) / pixels;
    }
    if (range.step > 0) {
        value = range.min + round((value - range.min) / range.step) * range.step;
        grain = range.step / 1000;
    }
    return fmin(fmax(tidy_number(value, grain), range.min), range.max);
}

static void draw_track(wg_rect rail, wg_slider_range range, double value, bool lively)
{
    // A range around zero fills from zero.
    double from = range.min < 0 && range.max > 0 ? fraction_of(range, 0) : 0;
    double to = fraction_of(range, value);
    wg_gui_fill(rail, wg_theme.hover, rail.height / 2);
    wg_rect filled = {rail.x + fmin(from, to) * rail.width, rail.y, fabs(to - from) * rail.width,
                      rail.height};
    wg_gui_fill(filled, wg_theme.accent, rail.height / 2);
    wg_point knob = {rail.x + to * rail.width, rail.y + rail.height / 2};
    if (lively)
        wg_gui_disc(knob, wg_dp(11), wg_faded(wg_theme.accent, 0.22));
    wg_gui_disc(knob, wg_dp(7), wg_theme.text);
}

bool wg_track(const char *id, wg_rect rect, wg_slider_range range, double *value)
{
    wg_rect rail = wg_rect_centred(rect, fmax(rect.width - 2 * wg_dp(7), 1), wg_dp(4));
    wg_gui_touch touch = wg_gui_area(id, rect);
    double before = *value;
    if (touch.held && (wg_gui_mods() & GLFW_MOD_SHIFT)) {
        double moved = touch.moved.x * FINE / rail.width;
        if (moved != 0)
            *value = value_at(range, fraction_of(range, before) + moved, rail.width / FINE);
    } else if (touch.pressed || touch.moved.x != 0) {
        *value = value_at(range, (touch.mouse.x - rail.x) / rail.width, rail.width);
    }
    draw_track(rail, range, *value, touch.hovered || touch.held);
    return *value != before;
}

// As many digits as there is room for.
static void draw_number(wg_rect rect, double value, wg_align align)
{
    char text[32];
    for (int digits = value == round(value) ? 10 : 5; digits > 0; digits--) {
        snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
        if (wg_label_width(WG_FONT_MONO, text) <= rect.width)
            break;
    }
    wg_label(rect, (wg_style){.font = WG_FONT_MONO, .align = align}, text);
}

static void start_typing(const char *id, double value)
{
    wg_text text = {0};
    wg_text_add_number(&text, value, (float)value == value);
    wg_gui_edit_start(id, wg_text_string(&text));
    wg_text_free(&text);
}

// Takes a decimal comma too. What is no number leaves the value as it was.
static void read_typed(const char *typed, double *value)
{
    char text[64];
    snprintf(text, sizeof text, "%s", typed);
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    double number;
    if (wg_parse_number(text, &number) && isfinite(number))
        *value = number;
}

// True while the number is being typed; otherwise `touch` is the field's.
static bool type_number(const char *id, wg_rect rect, double *value, wg_gui_touch *touch)
{
    const char *typed;
    if (wg_gui_edit(id, rect, &typed)) {
        if (typed)
            read_typed(typed, value);
        return true;
    }
    *touch = wg_gui_area(id, rect);
    if (touch->clicked)
        start_typing(id, *value);
    return false;
}

// Wider than usual where a count runs into millions.
static double field_width(wg_slider_range range)
{
    char longest[32];
    snprintf(longest, sizeof longest, "%.0f", range.step >= 1 ? fmin(range.max, 1e9) : 0);
    return fmax(wg_dp(62), ceil(wg_label_width(WG_FONT_MONO, longest) + wg_dp(9)));
}

bool wg_slider(const char *id, wg_rect rect, wg_slider_range range, double *value)
{
    double before = *value;
    wg_rect field = wg_rect_cut_right(&rect, fmin(field_width(range), rect.width / 2));
    wg_rect_cut_right(&rect, wg_dp(2));
    wg_gui_push_id(0);
    wg_track(id, rect, range, value);
    wg_gui_pop_id();
    wg_gui_touch touch;
    if (!type_number(id, field, value, &touch)) {
        if (touch.hovered)
            wg_gui_fill(field, wg_theme.control, wg_dp(WG_ROUNDING));
        draw_number(wg_rect_inset(field, wg_dp(4), 0), *value, WG_ALIGN_RIGHT);
    }
    return *value != before;
}

static double dragged_number(double value, double pixels, double speed, double step)
{
    if (wg_gui_mods() & GLFW_MOD_SHIFT)
        speed *= FINE;
    if (step <= 0)
        return tidy_number(value + pixels * speed, speed);
    return value + copysign(fmax(round(fabs(pixels) * speed / step), 1), pixels) * step;
}

bool wg_number_field(const char *id, wg_rect rect, double speed, double step, double *value)
{
    double before = *value;
    wg_gui_touch touch;
    if (!type_number(id, rect, value, &touch)) {
        if (touch.dragged && touch.moved.x != 0)
            *value = dragged_number(before, touch.moved.x, speed, step);
        wg_gui_fill(rect, touch.hovered || touch.held ? wg_theme.hover : wg_theme.control,
                    wg_dp(WG_ROUNDING));
        draw_number(wg_rect_inset(rect, wg_dp(3), 0), *value, WG_ALIGN_CENTRE);
    }
    return *value != before;
}

const char *wg_text_field(const char *id, wg_rect rect, const char *text)
{
    const char *typed;
    if (wg_gui_edit(id, rect, &typed))
        return typed;
    if (wg_button(id, rect, (wg_button_look){0}))
        wg_gui_edit_start(id, text);
    wg_label(wg_rect_inset(rect, wg_dp(WG_GAP), 0), (wg_style){.font = WG_FONT_MONO}, text);
    return NULL;
}
