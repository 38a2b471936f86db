// What the player calls of its lens, and what the lens's files share.
#pragma once

#include "app/player.h"

// lens.c
bool wg_lens_create(wg_player *player, void (*wake)(void), wg_error *error);
void wg_lens_destroy(wg_player *player);
void wg_lens_leave_scene(wg_player *player);
// Between frames: looks after builds and layers. True when there is something new to show.
bool wg_lens_tend(wg_player *player);
double wg_lens_rest(const wg_player *player); // as wg_player_rest
bool wg_lens_is_busy(const wg_player *player);
// Has the probes see the start passes too, where running them again loses nothing.
void wg_lens_rerun_start(wg_player *player);

// lens_overlay.c
bool wg_lens_tend_overlay(wg_player *player);
bool wg_lens_must_paint(const wg_lens_overlay *overlay);
// Queues the player's frame, with the overlay's probes if they are ready.
bool wg_lens_frame(wg_player *player, bool is_playing, wg_error *error);
void wg_lens_frame_ended(wg_player *player, bool well);

// lens_question.c
void wg_lens_outdate(wg_player *player); // the answers no longer fit the frame
bool wg_lens_tend_questions(wg_player *player);
double wg_lens_seconds_to_ask(const wg_player *player);
// True if it has put a question's frame in flight.
bool wg_lens_ask(wg_player *player);
// That frame's stream is idle. `failure` may be NULL.
void wg_lens_answer(wg_player *player, const wg_error *failure);
// Ends that frame where the back end can, if the user is waiting for another. True if it did.
bool wg_lens_give_way(wg_player *player);
