#include "base/rect.h"

#include <math.h>

wg_rect wg_rect_cut_left(wg_rect *rect, double width)
{
    wg_rect piece = {rect->x, rect->y, fmin(width, rect->width), rect->height};
    rect->x += piece.width;
    rect->width -= piece.width;
    return piece;
}

wg_rect wg_rect_cut_right(wg_rect *rect, double width)
{
    width = fmin(width, rect->width);
    rect->width -= width;
    return (wg_rect){rect->x + rect->width, rect->y, width, rect->height};
}

wg_rect wg_rect_cut_top(wg_rect *rect, double height)
{
    wg_rect piece = {rect->x, rect->y, rect->width, fmin(height, rect->height)};
    rect->y += piece.height;
    rect->height -= piece.height;
    return piece;
}

wg_rect wg_rect_cut_bottom(wg_rect *rect, double height)
{
    height = fmin(height, rect->height);
    rect->height -= height;
    return (wg_rect){rect->x, rect->y + rect->height, rect->width, height};
}

wg_rect wg_rect_inset(wg_rect rect, double x, double y)
{
    x = fmin(x, rect.width / 2);
    y = fmin(y, rect.height / 2);
    return (wg_rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

wg_rect wg_rect_column(wg_rect rect, int index, int count, double gap)
{
    double pitch = (rect.width + gap) / count;
    double left = round(index * pitch), right = round((index + 1) * pitch - gap);
    return (wg_rect){rect.x + left, rect.y, fmax(right - left, 0), rect.height};
}

wg_rect wg_rect_centred(wg_rect rect, double width, double height)
{
    return (wg_rect){floor(rect.x + (rect.width - width) / 2),
                     floor(rect.y + (rect.height - height) / 2), width, height};
}

wg_rect wg_rect_fit(wg_rect rect, double width, double height)
{
    double zoom = fmin(rect.width / width, rect.height / height);
    return wg_rect_centred(rect, fmax(round(width * zoom), 1), fmax(round(height * zoom), 1));
}

wg_point wg_rect_centre(wg_rect rect)
{
    return (wg_point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

bool wg_rect_contains(wg_rect rect, wg_point point)
{
    return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
           point.y < rect.y + rect.height;
}

wg_rect wg_rect_overlap(wg_rect a, wg_rect b)
{
    double left = fmax(a.x, b.x), right = fmin(a.x + a.width, b.x + b.width);
    double top = fmax(a.y, b.y), bottom = fmin(a.y + a.height, b.y + b.height);
    return (wg_rect){left, top, fmax(right - left, 0), fmax(bottom - top, 0)};
}
