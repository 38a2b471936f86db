// A scene's frame timed with one block shape after another, on a copy of the scene.
#pragma once

#include "app/chore.h"
#include "app/player.h"

enum { WG_MOST_SHAPES = 14 };

typedef struct {
    int block[3];
    double seconds;
    double occupancy;  // negative where the back end cannot tell
    bool differs;      // its result is not that of the scene's own shape
    char refusal[200]; // why it has no time; otherwise ""
} wg_shape;

// It starts zeroed, but for `chore.wake`.
typedef struct {
    wg_chore chore;
    wg_shape shapes[WG_MOST_SHAPES];
    int count;
    atomic_int measured; // so many can be read, even while the chore is out
    int programs;        // the player's count that they are of
    int width, height;   // of the canvas
    wg_error error;      // why it stopped early; to be read once the chore is back

    wg_device *device;
    wg_session session;
    int pass;
} wg_shape_sweep;

// Why a sweep would be of no use, or NULL.
const char *wg_shapes_obstacle(const wg_plan *plan);
// Why other shapes might make the scene's kernels fault, or NULL.
const char *wg_shapes_risk(const wg_player *player);

// The player has a picture, the sweep is not out, and there is no obstacle.
void wg_shapes_start(wg_shape_sweep *sweep, const wg_player *player);
void wg_shapes_free(wg_shape_sweep *sweep);
