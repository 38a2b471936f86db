// Views laid out in rows, each of which is folded into as many lines as suit its views. The rules
// of gui.h apply.
#pragma once

#include "widgets/view.h"

typedef struct {
    wg_view *view;
    bool starts_row;
    int owner;           // the caller's own number
    wg_view_decor decor; // for the next draw, which zeroes it
} wg_tile;

// Zeroed is empty. The caller fills and frees the list.
typedef struct {
    WG_LIST(wg_tile) tiles;
    // The element under the mouse is marked in every other view of the same size.
    int hovered_tile;
    wg_view_touch hovered;
} wg_board;

// Returns the tile that the mouse is over an element of, or NULL.
const wg_tile *wg_board_draw(wg_board *board, wg_rect rect, wg_view_touch *element);
