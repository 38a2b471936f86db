// Icons are drawn from lines, so they are sharp at any scale and need no font.
#include <math.h>

#include "widgets/widgets.h"

// An icon is designed on a square from -8 to 8.
typedef struct {
    wg_point centre;
    double unit;
    wg_rgba colour;
} sheet;

static wg_point at(sheet s, double x, double y)
{
    return (wg_point){s.centre.x + x * s.unit, s.centre.y + y * s.unit};
}

static void bar(sheet s, double x, double y, double width, double height)
{
    wg_point corner = at(s, x, y);
    wg_rect rect = {round(corner.x), round(corner.y), round(width * s.unit),
                    round(height * s.unit)};
    wg_gui_fill(rect, s.colour, s.unit);
}

static void bend(sheet s, wg_point from, wg_point over, wg_point to)
{
    wg_point points[] = {at(s, from.x, from.y), at(s, over.x, over.y), at(s, to.x, to.y)};
    wg_gui_polyline(points, 3, s.colour, 1.7 * s.unit);
}

static void chevron(sheet s, double x, double y)
{
    bend(s, (wg_point){-2 * x + 4.5 * y, -2 * y + 4.5 * x}, (wg_point){2.5 * x, 2.5 * y},
         (wg_point){-2 * x - 4.5 * y, -2 * y - 4.5 * x});
}

static void turning_arrow(sheet s)
{
    wg_point arc[20];
    for (int i = 0; i < WG_COUNT(arc); i++) {
        double angle = -2.5 + 5.1 * i / (WG_COUNT(arc) - 1);
        arc[i] = at(s, 5 * cos(angle), 5 * sin(angle));
    }
    wg_gui_polyline(arc, WG_COUNT(arc), s.colour, 1.6 * s.unit);
    wg_gui_triangle(at(s, -6.2, -6), at(s, -1.2, -1), at(s, -6.2, -1), s.colour);
}

void wg_icon_draw(wg_icon icon, wg_point centre, wg_rgba colour)
{
    sheet s = {{round(centre.x), round(centre.y)}, wg_dp(100) / 100, colour};
    switch (icon) {
    case WG_ICON_PLAY:
        wg_gui_triangle(at(s, -4, -6), at(s, 6, 0), at(s, -4, 6), colour);
        break;
    case WG_ICON_PAUSE:
        bar(s, -5, -6, 4, 12);
        bar(s, 1, -6, 4, 12);
        break;
    case WG_ICON_STEP:
        wg_gui_triangle(at(s, -5, -5.5), at(s, 3, 0), at(s, -5, 5.5), colour);
        bar(s, 3, -5, 2, 10);
        break;
    case WG_ICON_RESTART:
        wg_gui_triangle(at(s, 5, 5.5), at(s, -3, 0), at(s, 5, -5.5), colour);
        bar(s, -5, -5, 2, 10);
        break;
    case WG_ICON_RESET:
        turning_arrow(s);
        break;
    case WG_ICON_LEFT:
    case WG_ICON_RIGHT:
        chevron(s, icon == WG_ICON_LEFT ? -1 : 1, 0);
        break;
    case WG_ICON_UP:
    case WG_ICON_DOWN:
        chevron(s, 0, icon == WG_ICON_UP ? -1 : 1);
        break;
    case WG_ICON_CLOSE:
        wg_gui_line(at(s, -4.5, -4.5), at(s, 4.5, 4.5), colour, 1.7 * s.unit);
        wg_gui_line(at(s, -4.5, 4.5), at(s, 4.5, -4.5), colour, 1.7 * s.unit);
        break;
    case WG_ICON_CHECK:
        bend(s, (wg_point){-5, 0}, (wg_point){-1.5, 3.5}, (wg_point){5, -4});
        break;
    case WG_ICON_GRID:
        for (int i = 0; i < 4; i++)
            bar(s, i & 1 ? 1 : -6, i & 2 ? 1 : -6, 5, 5);
        break;
    case WG_ICON_PLUS:
        bar(s, -6, -1, 12, 2);
        bar(s, -1, -6, 2, 12);
        break;
    case WG_ICON_PENCIL:
        wg_gui_line(at(s, -2.5, 1.5), at(s, 4.5, -5.5), colour, 4 * s.unit);
        wg_gui_triangle(at(s, -4.3, 1.5), at(s, -1.5, 4.3), at(s, -5.8, 5.8), colour);
        break;
    case WG_ICON_COPY:
        bend(s, (wg_point){-5, 2}, (wg_point){-5, -5}, (wg_point){2, -5});
        bar(s, -2, -2, 8, 8);
        break;
    case WG_ICON_NONE:
        break;
    }
}
