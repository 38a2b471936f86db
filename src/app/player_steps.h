// What the player's own files share.
#pragma once

#include "app/player.h"

// Whether the governor sets the resolution. There must be a plan.
bool wg_player_is_governed(const wg_player *player);
// Drops the saved state of a paused simulation. The stream must be idle.
void wg_player_forget_state(wg_player *player);
// Ends the frame in flight, whose stream is idle, and leaves the last good picture on the surface.
void wg_player_drop_frame(wg_player *player, bool state_is_spoilt);
// No frame runs until something is saved or set.
void wg_player_halt(wg_player *player, const wg_error *error);
// Whether the last of the counted frames has ended.
bool wg_player_has_counted(const wg_player *player);
void wg_player_print(wg_player *player, const char *output); // of kernels, to the log and stderr
void wg_player_report(wg_player *player, const wg_error *error); // on stderr
