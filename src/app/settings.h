// What a user sets in a running player. Each is recorded in the session, so it outlasts a reload,
// and takes effect at the next frame. One that fails changes nothing.
#pragma once

#include "app/player.h"

// As --set does.
bool wg_player_set(wg_player *player, const char *name, const char *value, wg_error *error);
bool wg_player_set_param(wg_player *player, const wg_param *param, const double *values,
                         wg_error *error);
// Puts every param and texture mode back to its default, and then applies the preset, which may be
// NULL.
bool wg_player_set_preset(wg_player *player, const char *name, wg_error *error);
// Writes all that is set as a preset of that name, which becomes the current one.
bool wg_player_save_preset(wg_player *player, const char *name, wg_error *error);
// Takes the current preset out of the file that presets are saved in. The picture stays as it is.
bool wg_player_delete_preset(wg_player *player, wg_error *error);
// A lesson's `try` line, on top of the scene's defaults, but for its `view`, which is the window's.
bool wg_player_try(wg_player *player, const wg_try *attempt, wg_error *error);

bool wg_block_parse(const char *text, int block[3], wg_error *error);
// "X[,Y[,Z]]", or NULL for the scene's own.
bool wg_player_set_block(wg_player *player, const char *text, wg_error *error);
void wg_player_set_path(wg_player *player, wg_path path);
void wg_player_set_kernel(wg_player *player, const char *name);
void wg_player_set_full_resolution(wg_player *player, bool full);
// The scene before stays on screen until this one has been built, or has failed to.
void wg_player_open(wg_player *player, const char *path);
// Turns to a copy of the scene, and keeps time and all that was set.
void wg_player_follow(wg_player *player, const char *path);

// Gives a newly adopted program what was set while it was being built.
void wg_player_catch_up(wg_player *player);
