// The key to a view's colours. A click on the ramp picks another map, and one on a count of NaNs or
// infinities goes to the first of them.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "widgets/view_state.h"

enum { RAMP_PIECES = 17, LEGEND_HEIGHT = 24, WIDEST_RAMP = 260, NARROWEST_RAMP = 120 };
enum { SWATCH = 10, SPACING = 8 };

typedef struct {
    wg_oddity oddity;
    uint64_t count;
    char text[32];
    wg_rgba colours[2];
    int colour_count;
} tally;

void wg_draw_ramp(wg_rect rect, wg_colormap colormap)
{
    for (int piece = 0; piece < RAMP_PIECES; piece++)
        wg_gui_gradient(wg_rect_column(rect, piece, RAMP_PIECES, 0),
                        wg_colormap_entry(colormap, piece * 255 / RAMP_PIECES),
                        wg_colormap_entry(colormap, (piece + 1) * 255 / RAMP_PIECES), false);
}

static double text_width(const char *text)
{
    return wg_label_width(WG_FONT_MONO_SMALL, text);
}

static void put_text(wg_rect *row, const char *text)
{
    wg_label(wg_rect_cut_left(row, text_width(text)),
             (wg_style){.font = WG_FONT_MONO_SMALL, .colour = wg_theme.muted}, text);
}

static double tally_width(const tally *t)
{
    double swatches = t->colour_count * wg_dp(SWATCH);
    return t->count ? swatches + text_width(t->text) + 3 * wg_dp(SPACING) : 0;
}

static void draw_tally(wg_view *view, const tally *t, wg_rect rect)
{
    wg_array row;
    if (view->need.kind != WG_VIEW_POINTS && wg_view_flatten(&view->layout, &row)) {
        wg_gui_push_id((int)t->oddity);
        if (wg_button("find", rect, (wg_button_look){.help = "Go to the first", .quiet = true}))
            view->need.seek = t->oddity;
        wg_gui_pop_id();
    }
    wg_rect_cut_left(&rect, wg_dp(SPACING));
    double side = wg_dp(SWATCH);
    for (int i = 0; i < t->colour_count; i++)
        wg_gui_fill(wg_rect_centred(wg_rect_cut_left(&rect, side), side, side), t->colours[i], 0);
    wg_rect_cut_left(&rect, wg_dp(SPACING));
    put_text(&rect, t->text);
}

static void offer_maps(wg_view *view, wg_rect ramp, wg_colormap colormap)
{
    if (wg_button("map", ramp, (wg_button_look){.help = "Choose a colour map", .quiet = true}))
        wg_gui_popup_open("map");
    const int first = WG_COLORMAP_VIRIDIS;
    int index = WG_MAX((int)colormap - first, 0);
    if (wg_menu_popup("map", ramp, wg_colormap_names + first, WG_COLORMAP_COUNT - first, &index))
        view->picked_map = (wg_colormap)(first + index);
}

static void draw_ramp(wg_view *view, wg_rect row, wg_colormap colormap)
{
    wg_range limits = wg_view_limits(view);
    wg_numeral low = wg_numeral_of(limits.min, 4), high = wg_numeral_of(limits.max, 4);
    // Equal room on both sides keeps the ramp still while the limits change.
    double side = fmax(fmax(text_width(low.text), text_width(high.text)), text_width("-0.000"));
    double width = fmax(fmin(row.width - 2 * side, wg_dp(WIDEST_RAMP)), 0);
    wg_rect button = wg_rect_centred(row, width, row.height);
    offer_maps(view, button, colormap);
    wg_draw_ramp(wg_rect_centred(button, fmax(width - 2 * wg_dp(SPACING), 0), wg_dp(SWATCH)),
                 colormap);
    put_text(&(wg_rect){button.x - text_width(low.text), row.y, side, row.height}, low.text);
    put_text(&(wg_rect){button.x + width, row.y, side, row.height}, high.text);
}

void wg_view_legend(wg_view *view, wg_rect *rect, wg_colormap colormap)
{
    tally tallies[] = {
        {WG_ODDITY_NAN, view->range.nans, "", {WG_NAN_COLOUR}, 1},
        {WG_ODDITY_INFINITY,
         view->range.infinities,
         "",
         {WG_MINUS_INFINITY_COLOUR, WG_PLUS_INFINITY_COLOUR},
         2},
    };
    snprintf(tallies[0].text, sizeof tallies->text, "%" PRIu64 " NaN", tallies[0].count);
    snprintf(tallies[1].text, sizeof tallies->text, "%" PRIu64 " inf", tallies[1].count);
    double counts = tally_width(&tallies[0]) + tally_width(&tallies[1]);
    bool mapped = colormap != WG_COLORMAP_COUNT;
    if (!mapped && counts == 0)
        return;

    wg_rect row = wg_rect_cut_bottom(rect, wg_dp(LEGEND_HEIGHT)), ramp = row;
    bool side_by_side = mapped && row.width - counts >= wg_dp(2 * NARROWEST_RAMP);
    wg_rect room =
        side_by_side ? wg_rect_cut_right(&ramp, counts) : wg_rect_centred(row, counts, row.height);
    if (mapped && counts > 0 && !side_by_side)
        ramp = wg_rect_cut_bottom(rect, wg_dp(LEGEND_HEIGHT));
    if (mapped)
        draw_ramp(view, ramp, colormap);
    for (int i = 0; i < WG_COUNT(tallies); i++)
        if (tallies[i].count)
            draw_tally(view, &tallies[i], wg_rect_cut_left(&room, tally_width(&tallies[i])));
    wg_rect_cut_bottom(rect, wg_dp(WG_GAP));
}
