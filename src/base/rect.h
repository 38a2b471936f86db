// Places on the screen, from the top left, and layout by cutting pieces off a rectangle.
#pragma once

#include <stdbool.h>

typedef struct {
    double x, y;
} wg_point;

typedef struct {
    double x, y, width, height;
} wg_rect;

// Each takes a piece, no larger than there is, off one side of `rect` and returns the piece.
wg_rect wg_rect_cut_left(wg_rect *rect, double width);
wg_rect wg_rect_cut_right(wg_rect *rect, double width);
wg_rect wg_rect_cut_top(wg_rect *rect, double height);
wg_rect wg_rect_cut_bottom(wg_rect *rect, double height);

wg_rect wg_rect_inset(wg_rect rect, double x, double y); // never to less than nothing
// One of `count` equal columns with `gap` between them, on whole pixels.
wg_rect wg_rect_column(wg_rect rect, int index, int count, double gap);
// A rectangle of this size in the middle of `rect`, starting on a whole pixel.
wg_rect wg_rect_centred(wg_rect rect, double width, double height);
// The largest with the proportions of width x height in the middle of `rect`, on whole pixels.
wg_rect wg_rect_fit(wg_rect rect, double width, double height);
wg_point wg_rect_centre(wg_rect rect);
bool wg_rect_contains(wg_rect rect, wg_point point);
// What lies in both; its width or height is 0 when nothing does.
wg_rect wg_rect_overlap(wg_rect a, wg_rect b);
