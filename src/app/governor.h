// Lowers the resolution of a scene that is too slow to feel live, and raises it again.
#pragma once

#include <stdbool.h>

// Zeroed is a new scene at full resolution.
typedef struct {
    int level;      // each side of the canvas is divided by level + 1
    int frames;     // measured at this level
    double fastest; // of the latest few: one hiccup of the machine changes nothing
    double cost;    // the latest estimate of a frame at full resolution, in seconds; 0 for none
    int changes;
} wg_governor;

// Takes the time of a frame at the governor's own divisor. A change of size restarts a scene that
// `keeps_state`, so that gets only two.
void wg_governor_measure(wg_governor *governor, double seconds, bool keeps_state);
// Whether a first frame that has run for `seconds` so far should be begun again, smaller.
bool wg_governor_gives_up(wg_governor *governor, double seconds);

int wg_governor_divisor(const wg_governor *governor);
// For a picture that has come to rest, and so may take longer.
int wg_governor_still_divisor(const wg_governor *governor);
