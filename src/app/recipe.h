// The `render` command that makes what a player shows, or a film that starts from there.
#pragma once

#include "app/player.h"

typedef struct {
    const char *path;
    int width, height; // zeros: those of the canvas
    int64_t frames;    // of a film; 0 for the picture on screen
    double fps;        // of a film
    const char *sweep; // NAME=FROM:TO, or NULL
} wg_recipe;

// The words after the program's name. The player must have a picture. A simulation is run from its
// start with the settings as they are now.
wg_strings wg_recipe_arguments(const wg_player *player, const wg_recipe *recipe, wg_arena *arena);
// The whole command, quoted for a shell.
const char *wg_recipe_command(const wg_player *player, const wg_recipe *recipe, wg_arena *arena);
