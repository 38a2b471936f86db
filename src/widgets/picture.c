// A surface as part of the gui's drawing.
#include <math.h>

#include "widgets/widgets.h"

typedef struct {
    wg_surface *surface;
    wg_placement placement;
} picture;

static void draw(const void *data, wg_rect clip)
{
    picture p = *(const picture *)data;
    p.placement.clip = p.placement.clip.width > 0 ? wg_rect_overlap(p.placement.clip, clip) : clip;
    if (p.placement.clip.width > 0 && p.placement.clip.height > 0)
        wg_surface_draw(p.surface, &p.placement);
}

void wg_draw_surface(wg_surface *surface, wg_placement placement)
{
    wg_gui_draw_gl(draw, &(picture){surface, placement}, sizeof(picture));
}

void wg_fill_around(wg_rect rect, wg_rect hole, wg_rgba colour, double rounding)
{
    hole = wg_rect_overlap(hole, rect);
    if (hole.width <= 0 || hole.height <= 0) {
        wg_gui_fill(rect, colour, rounding);
        return;
    }
    wg_rect rest = rect, pieces[4];
    pieces[0] = wg_rect_cut_top(&rest, ceil(hole.y) - rest.y);
    pieces[1] = wg_rect_cut_bottom(&rest, rest.y + rest.height - floor(hole.y + hole.height));
    pieces[2] = wg_rect_cut_left(&rest, ceil(hole.x) - rest.x);
    pieces[3] = wg_rect_cut_right(&rest, rest.x + rest.width - floor(hole.x + hole.width));
    for (int i = 0; i < WG_COUNT(pieces); i++) {
        wg_gui_clip_begin(pieces[i]);
        wg_gui_fill(rect, colour, rounding);
        wg_gui_clip_end();
    }
}
