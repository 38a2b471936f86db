// The key to a view's colours.
#include <inttypes.h>
#include <math.h>

#include "widgets/view_state.h"

enum { RAMP_PIECES = 17, LEGEND_HEIGHT = 22, WIDEST_RAMP = 240 };

wg_rgba wg_view_odd_colour(double value)
{
    return isnan(value) ? WG_NAN_COLOUR
           : value > 0  ? WG_PLUS_INFINITY_COLOUR
                        : WG_MINUS_INFINITY_COLOUR;
}

static void put_text(wg_rect *row, const char *text)
{
    wg_style style = {.font = WG_FONT_MONO_SMALL, .colour = wg_theme.muted};
    wg_label(wg_rect_cut_left(row, wg_label_width(style.font, text)), style, text);
    wg_rect_cut_left(row, wg_dp(8));
}

static void put_swatch(wg_rect *row, wg_rgba colour)
{
    wg_rect room = wg_rect_cut_left(row, wg_dp(14));
    wg_gui_fill(wg_rect_centred(room, wg_dp(10), wg_dp(10)), colour, wg_dp(2));
}

static void put_count(wg_rect *row, uint64_t count, const char *what)
{
    wg_text text = {0};
    wg_text_printf(&text, "%" PRIu64 " %s", count, what);
    put_text(row, text.data);
    wg_text_free(&text);
}

static void draw_oddities(wg_rect row, wg_range range)
{
    if (range.nans) {
        put_swatch(&row, WG_NAN_COLOUR);
        put_count(&row, range.nans, "NaN");
    }
    if (range.infinities) {
        put_swatch(&row, WG_PLUS_INFINITY_COLOUR);
        put_swatch(&row, WG_MINUS_INFINITY_COLOUR);
        put_count(&row, range.infinities, "±inf");
    }
}

static void draw_ramp(wg_rect row, wg_colormap colormap, wg_range limits)
{
    wg_numeral low = wg_numeral_of(limits.min, 4), high = wg_numeral_of(limits.max, 4);
    double labels = wg_label_width(WG_FONT_MONO_SMALL, low.text) +
                    wg_label_width(WG_FONT_MONO_SMALL, high.text) + 2 * wg_dp(8);
    double width = fmax(fmin(row.width - labels, wg_dp(WIDEST_RAMP)), 0);
    row = wg_rect_centred(row, width + labels, row.height);
    put_text(&row, low.text);
    wg_rect ramp = wg_rect_centred(wg_rect_cut_left(&row, width), width, wg_dp(10));
    for (int piece = 0; piece < RAMP_PIECES; piece++)
        wg_gui_gradient(wg_rect_column(ramp, piece, RAMP_PIECES, 0),
                        wg_colormap_entry(colormap, piece * 255 / RAMP_PIECES),
                        wg_colormap_entry(colormap, (piece + 1) * 255 / RAMP_PIECES), false);
    wg_rect_cut_left(&row, wg_dp(8));
    put_text(&row, high.text);
}

void wg_view_legend(const wg_view *view, wg_rect *rect, wg_colormap colormap)
{
    bool odd = view->range.nans || view->range.infinities, mapped = colormap != WG_COLORMAP_COUNT;
    if (odd)
        draw_oddities(wg_rect_cut_bottom(rect, wg_dp(LEGEND_HEIGHT)), view->range);
    if (mapped)
        draw_ramp(wg_rect_cut_bottom(rect, wg_dp(LEGEND_HEIGHT)), colormap, wg_view_limits(view));
    if (odd || mapped)
        wg_rect_cut_bottom(rect, wg_dp(WG_GAP));
}
