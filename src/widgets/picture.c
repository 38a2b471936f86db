// A surface as part of the gui's drawing.
#include <math.h>

#include "widgets/widgets.h"

typedef struct {
    wg_surface *surface;
    wg_placement placement;
} picture;

static wg_rect overlap(wg_rect a, wg_rect b)
{
    double x = fmax(a.x, b.x), y = fmax(a.y, b.y);
    return (wg_rect){x, y, fmin(a.x + a.width, b.x + b.width) - x,
                     fmin(a.y + a.height, b.y + b.height) - y};
}

static void draw(const void *data, wg_rect clip)
{
    picture p = *(const picture *)data;
    p.placement.clip = p.placement.clip.width > 0 ? overlap(p.placement.clip, clip) : clip;
    if (p.placement.clip.width > 0 && p.placement.clip.height > 0)
        wg_surface_draw(p.surface, &p.placement);
}

void wg_draw_surface(wg_surface *surface, wg_placement placement)
{
    wg_gui_draw_gl(draw, &(picture){surface, placement}, sizeof(picture));
}
