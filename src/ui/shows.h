// The buffers that a scene shows, as views: one row of them for each `show` line.
#pragma once

#include "app/player.h"
#include "widgets/view.h"

typedef struct wg_shows wg_shows;

wg_shows *wg_shows_create(void);
void wg_shows_destroy(wg_shows *shows); // takes NULL; before the player

// Reads the buffers, unless a frame is in flight. It costs nothing while nothing has changed.
void wg_shows_update(wg_shows *shows, const wg_player *player);

// Lays `decor` over the views of a buffer in the next draw, until which it must last.
void wg_shows_decorate(wg_shows *shows, int buffer, wg_view_decor decor);
// The slice that the first view of a buffer shows.
int wg_shows_slice(const wg_shows *shows, int buffer);

typedef struct {
    int buffer; // that the mouse is over an element of, or -1
    wg_view_touch element;
} wg_shows_touch;

// Within a region, at any time.
wg_shows_touch wg_shows_draw(wg_shows *shows, wg_rect rect);
