// Comparisons for the window, made on another thread and on copies of the player's scene.
#pragma once

#include "app/chore.h"
#include "app/plates.h"
#include "app/player.h"

// Zeroed is none yet.
typedef struct {
    wg_error error; // WG_OK unless there is nothing to show
    wg_verdict verdict;
    wg_plates plates;
} wg_outcome;

// Follows the player frame by frame, against what its session names. Both sides of a simulation
// start afresh together. A file is held against the run that `check` would make.
// It starts zeroed, but for `chore.wake`.
typedef struct {
    wg_chore chore;
    wg_outcome outcome;
    int outcomes; // so far
    bool timing;  // the chore wants the device to itself

    wg_text against, settings; // of the latest chore
    int programs;
    int64_t frames_done, number;
    bool steady; // its times were taken at leisure

    wg_device *device; // these are the chore's
    wg_session session;
    wg_pair pair;
    wg_trial trial;
    bool rebuild, restart;
    float mouse[4];
    wg_outcome next;
} wg_comparer;

// Call it whenever the player has been collected. True when the outcome has changed.
bool wg_comparer_update(wg_comparer *comparer, const wg_player *player, bool wanted);
void wg_comparer_reload(wg_comparer *comparer); // reads the other side's files again
void wg_comparer_free(wg_comparer *comparer);

// Marks a lesson's exercise, and again whenever the scene is built anew.
// It starts zeroed, but for `chore.wake`.
typedef struct {
    wg_chore chore;
    bool asked;
    int programs; // the player's count that the mark is for; 0 to have it made again
    // To be read while the chore is not out.
    wg_error error;
    wg_comparison mark;

    wg_device *device;
    wg_session session;
} wg_marker;

bool wg_marker_update(wg_marker *marker, const wg_player *player); // true when there is a new mark
void wg_marker_free(wg_marker *marker);
