// A closer look at the canvas: zooming, each pixel's numbers in its cell, and the value under the
// mouse.
#pragma once

#include "app/player.h"
#include "widgets/cells.h"

// Zeroed shows the whole canvas.
typedef struct {
    wg_zoom zoom;
    wg_grid grid; // as last steered; of no size while there is no picture

    wg_box hovered; // of no size unless the mouse has lately moved over a pixel
    wg_point mouse;
    double moved_at;

    wg_box wanted;            // by the last draw
    wg_cells cells, measures; // the canvas's values, and the overlay's
    int64_t frames;           // the player's count when those were read
} wg_magnifier;

void wg_magnifier_free(wg_magnifier *magnifier); // before the player
// Reads the values that the last draw lacked, as far as a frame in flight allows.
void wg_magnifier_update(wg_magnifier *magnifier, const wg_player *player);

// As wg_zoom_steer.
wg_grid wg_magnifier_steer(wg_magnifier *magnifier, wg_grid fitted, wg_gui_touch touch);
void wg_magnifier_hover(wg_magnifier *magnifier, wg_gui_touch touch);
// Over the picture, in its region.
void wg_magnifier_draw(wg_magnifier *magnifier, const wg_player *player);
