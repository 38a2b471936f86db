// Elements against their flat index. The device cuts the run in view into bins and gives the range
// of each, so that a spike of one element in a million still shows.
#include <math.h>
#include <string.h>

#include "widgets/view_state.h"

enum { AXIS_WIDTH = 66, AXIS_HEIGHT = 22, BAND_HEIGHT = 20, TICK_DIGITS = 6 };

typedef struct {
    wg_grid grid; // one cell for each element
    double low, high;
} plot;

static int series_count(const wg_view *view)
{
    return WG_MIN(view->layout.channels, WG_PLOT_SERIES);
}

static wg_rgba series_colour(const wg_view *view, int series)
{
    const wg_rgba colours[WG_PLOT_SERIES] = {wg_theme.axis_x, wg_theme.axis_y, wg_theme.code,
                                             wg_theme.warning};
    return series_count(view) == 1 ? wg_theme.accent : colours[series];
}

// The first element of a bin, as the device cuts them.
static int bin_start(const wg_view *view, int bin)
{
    return view->plot.run.x + (int)((int64_t)view->plot.run.width * bin / view->plot.bin_count);
}

static bool has_finite(const wg_view *view, const wg_range *range, int bin)
{
    return range->nans + range->infinities <
           (uint64_t)(bin_start(view, bin + 1) - bin_start(view, bin));
}

static wg_range range_of_bins(const wg_view *view)
{
    wg_range all = {INFINITY, -INFINITY, 0, 0};
    for (int i = 0; i < series_count(view) * view->plot.bin_count; i++) {
        const wg_range *bin = &view->plot.bins[i];
        all.nans += bin->nans;
        all.infinities += bin->infinities;
        if (has_finite(view, bin, i % view->plot.bin_count)) {
            all.min = fmin(all.min, bin->min);
            all.max = fmax(all.max, bin->max);
        }
    }
    if (all.min > all.max)
        all.min = all.max = 0;
    return all;
}

static bool fetch(wg_view *view, const wg_array *array, bool changed, wg_stream *stream,
                  wg_error *error)
{
    wg_array row;
    wg_view_flatten(array, &row);
    wg_box run = view->need.run.width ? view->need.run : (wg_box){.width = row.width, .height = 1};
    if (!changed && memcmp(&run, &view->plot.run, sizeof run) == 0)
        return true;
    if (!view->plot.bins)
        view->plot.bins = WG_NEW(wg_range, WG_PLOT_SERIES * WG_PLOT_BINS);
    row.data = (unsigned char *)row.data + (size_t)run.x * row.stride;
    row.width = run.width;
    int bins = WG_MIN(run.width, WG_PLOT_BINS);
    for (int series = 0; series < series_count(view); series++)
        if (!wg_stream_envelope(stream, &row, series, bins,
                                view->ranges_on_device + (ptrdiff_t)series * bins, error))
            return false;
    if (!wg_view_fetch_ranges(view->plot.bins, view->ranges_on_device, series_count(view) * bins,
                              stream, error))
        return false;
    view->plot.run = run;
    view->plot.bin_count = bins;
    view->range = range_of_bins(view);
    return true;
}

// In halves, so that no difference overflows.
static double half_span(const plot *p)
{
    return p->high / 2 - p->low / 2;
}

static void choose_limits(const wg_view *view, plot *p)
{
    wg_range limits = wg_view_limits(view);
    p->low = fmin(limits.min, limits.max);
    p->high = fmax(limits.min, limits.max);
    double size = fmax(fabs(p->low), fabs(p->high)), margin = half_span(p) / 12;
    if (margin <= size * 1e-13 || size < 1e-290)
        margin = size < 1e-290 ? 1 : size / 2;
    if (size < 1e307) {
        p->low -= margin;
        p->high += margin;
    }
}

static double screen_y(const plot *p, double value)
{
    double part = fmin(fmax((value / 2 - p->low / 2) / half_span(p), -0.1), 1.1);
    return p->grid.room.y + (1 - part) * p->grid.room.height;
}

static double screen_x(const plot *p, double index)
{
    return p->grid.screen.x + (index + 0.5) / p->grid.width * p->grid.screen.width;
}

static void draw_value_axis(const plot *p, wg_rect labels)
{
    wg_rect room = p->grid.room;
    double step = wg_round_step(half_span(p) / fmax(room.height / wg_dp(64), 1));
    wg_style style = {
        .font = WG_FONT_MONO_SMALL, .colour = wg_theme.faint, .align = WG_ALIGN_RIGHT};
    double first = ceil(p->low / step);
    for (int tick = 0; isfinite(step) && (first + tick) * step <= p->high; tick++) {
        double value = (first + tick) * step, y = round(screen_y(p, value));
        wg_gui_fill((wg_rect){room.x, y, room.width, 1},
                    value == 0 ? wg_theme.hover : wg_theme.card, 0);
        wg_label((wg_rect){labels.x, y, labels.width - wg_dp(8), 0}, style,
                 wg_numeral_of(value, TICK_DIGITS).text);
    }
}

static void draw_index_axis(const plot *p, wg_rect labels)
{
    wg_box visible = wg_grid_visible(p->grid);
    double spacing =
        wg_label_width(WG_FONT_MONO_SMALL, wg_numeral_of(p->grid.width, 0).text) + wg_dp(28);
    int64_t step = (int64_t)wg_round_step(fmax(visible.width * spacing / p->grid.room.width, 1));
    wg_style style = {
        .font = WG_FONT_MONO_SMALL, .colour = wg_theme.faint, .align = WG_ALIGN_CENTRE};
    for (int64_t at = (visible.x + step - 1) / step * step; at < visible.x + visible.width;
         at += step) {
        double x = round(screen_x(p, (double)at));
        wg_numeral numeral = wg_numeral_of((double)at, 0);
        double half = wg_label_width(style.font, numeral.text) / 2;
        if (x < labels.x || x + half > labels.x + labels.width + wg_dp(8))
            continue;
        wg_gui_fill((wg_rect){x, p->grid.room.y, 1, p->grid.room.height}, wg_theme.card, 0);
        wg_label((wg_rect){x - spacing / 2, labels.y, spacing, labels.height}, style, numeral.text);
    }
}

static double bin_x(const wg_view *view, const plot *p, int bin)
{
    return screen_x(p, (bin_start(view, bin) + (bin_start(view, bin + 1) - 1.0)) / 2);
}

// A NaN is a stripe, and an infinity, whose sign a bin does not keep, one in both their colours.
static void draw_oddity(const plot *p, const wg_range *range, double x)
{
    wg_rect stripe = {round(x - 1), p->grid.room.y, wg_dp(2), p->grid.room.height};
    if (range->nans)
        wg_gui_fill(stripe, wg_faded(WG_NAN_COLOUR, 0.8), 0);
    else if (range->infinities)
        wg_gui_gradient(stripe, WG_PLUS_INFINITY_COLOUR, WG_MINUS_INFINITY_COLOUR, true);
}

static double bin_width(const wg_view *view, const plot *p)
{
    return p->grid.screen.width / p->grid.width * view->plot.run.width / view->plot.bin_count;
}

// A line through the middle of each bin, broken where there is no number, over each bin's range.
// Its pieces are drawn singly, since the joints of a polyline fray at sharp turns.
static void draw_curve(const wg_view *view, const plot *p, int series)
{
    const wg_range *ranges = view->plot.bins + (ptrdiff_t)series * view->plot.bin_count;
    double width = bin_width(view, p);
    wg_rgba colour = series_colour(view, series);
    wg_point last = {NAN, NAN};
    for (int bin = 0; bin < view->plot.bin_count; bin++) {
        double x = bin_x(view, p, bin);
        draw_oddity(p, &ranges[bin], x);
        if (!has_finite(view, &ranges[bin], bin)) {
            last.x = NAN;
            continue;
        }
        double top = screen_y(p, ranges[bin].max), bottom = screen_y(p, ranges[bin].min);
        if (bottom > top)
            wg_gui_fill((wg_rect){floor(x - width / 2), top, ceil(width), bottom - top},
                        wg_faded(colour, 0.5), 0);
        wg_point next = {x, (top + bottom) / 2};
        if (!isnan(last.x))
            wg_gui_line(last, next, colour, wg_dp(1.5));
        if (width >= wg_dp(6) || isnan(last.x))
            wg_gui_disc(next, wg_dp(width >= wg_dp(6) ? 2.5 : 1), colour);
        last = next;
    }
}

// Whole numbers are mostly counts, and get a bar each where there is room.
static bool has_bars(const wg_view *view, const plot *p)
{
    return !wg_scalar_is_float(view->layout.scalar) && series_count(view) == 1 &&
           view->plot.run.width == view->plot.bin_count && bin_width(view, p) >= 2;
}

static void draw_bars(const wg_view *view, const plot *p)
{
    double width = bin_width(view, p), gap = width >= 4 ? ceil(width / 8) : 0;
    double zero = round(screen_y(p, 0));
    for (int bin = 0; bin < view->plot.bin_count; bin++) {
        double x = bin_x(view, p, bin), y = round(screen_y(p, view->plot.bins[bin].max));
        double left = round(x - width / 2), right = round(x + width / 2) - gap;
        wg_gui_fill((wg_rect){left, fmin(y, zero), right - left, fabs(y - zero) + 1},
                    wg_faded(wg_theme.accent, 0.55), 0);
        wg_gui_fill((wg_rect){left, y - 1, right - left, 2}, wg_theme.accent, 0);
    }
}

static void draw_mark(const plot *p, size_t index, wg_rgba colour)
{
    wg_rect room = p->grid.room;
    wg_gui_fill((wg_rect){round(screen_x(p, (double)index)), room.y, wg_dp(1), room.height}, colour,
                0);
}

// A band along the foot of the plot holds the overlay of a single row, and the patches.
static void draw_band(const wg_view *view, wg_grid grid, wg_view_decor decor)
{
    wg_rect room = grid.room, band = wg_rect_cut_bottom(&room, wg_dp(BAND_HEIGHT));
    grid.screen.y = band.y;
    grid.screen.height = band.height - wg_dp(2);
    if (decor.overlay && view->layout.width == grid.width)
        wg_draw_surface(decor.overlay, (wg_placement){.screen = grid.screen, .blend = true});
    for (int i = 0; i < decor.patch_count; i++)
        wg_patch_draw(decor.patches[i], grid, 0, (size_t)grid.width);
}

// Only the index axis zooms.
static wg_grid steer(wg_view *view, wg_rect rect, wg_gui_touch touch)
{
    wg_grid grid = {rect, rect, (int)wg_array_count(&view->layout), 1, false};
    if (view->found)
        view->zoom = wg_zoom_onto(grid, (int)view->found_index, 0);
    view->found = false;
    grid = wg_zoom_steer(&view->zoom, grid, touch);
    grid.screen.y = rect.y;
    grid.screen.height = rect.height;
    view->need.run = view->zoom.doublings > 0 ? wg_grid_visible(grid) : (wg_box){0};
    return grid;
}

static bool draw(wg_view *view, wg_rect rect, wg_view_decor decor, wg_gui_touch *touch,
                 size_t *index)
{
    wg_view_legend(view, &rect, WG_COLORMAP_COUNT);
    wg_rect values = wg_rect_cut_left(&rect, wg_dp(AXIS_WIDTH));
    wg_rect indices = wg_rect_cut_bottom(&rect, wg_dp(AXIS_HEIGHT));
    if (rect.width < 1 || rect.height < 1)
        return false;
    *touch = wg_gui_area("plot", rect);
    wg_gui_keep_wheel();
    plot p = {.grid = steer(view, rect, *touch)};
    choose_limits(view, &p);
    draw_index_axis(&p, indices);
    draw_value_axis(&p, values);

    int x = 0, y = 0;
    bool hovered = touch->hovered && wg_grid_pick(p.grid, touch->mouse, &x, &y);
    *index = (size_t)x;
    wg_gui_clip_begin(rect);
    draw_band(view, p.grid, decor);
    if (hovered)
        draw_mark(&p, *index, wg_theme.muted);
    for (int i = 0; i < decor.mark_count; i++)
        draw_mark(&p, decor.marks[i].index, decor.marks[i].colour);
    if (has_bars(view, &p))
        draw_bars(view, &p);
    else
        for (int series = 0; series < series_count(view); series++)
            draw_curve(view, &p, series);
    wg_gui_clip_end();
    return hovered;
}

const wg_view_table wg_plot_view = {fetch, draw, .has_slices = false};
