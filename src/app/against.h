// The two sides of a comparison, kept from frame to frame. One thread at a time.
#pragma once

#include "app/compare.h"
#include "app/rig.h"

// Zeroed is closed. An open pair must not be moved.
typedef struct {
    wg_rig own, other; // `other` stays closed against a file
    wg_array file;
    bool is_picture;
} wg_pair;

// Whether the text of --against names a picture or an array, rather than something to run.
bool wg_against_is_data(const char *against);
// A short name for it.
const char *wg_against_label(const char *against);

// Close it whether or not this succeeds. A session with no size takes that of a file.
bool wg_pair_open(wg_pair *pair, wg_device *device, const wg_session *session, const char *buffer,
                  wg_error *error);
void wg_pair_close(wg_pair *pair);
// As wg_rig_follow. `session->against` must be what it was.
void wg_pair_follow(wg_pair *pair, const wg_session *session);
void wg_pair_restart(wg_pair *pair);
// `seconds` is as in wg_comparison.
bool wg_pair_time(wg_pair *pair, wg_trial trial, double seconds[2], wg_error *error);
// Restarts, and runs the session's frames.
bool wg_pair_play(wg_pair *pair, double seconds[2], wg_error *error);

// A comparison with the elements that it speaks of. Zeroed is empty.
typedef struct {
    wg_comparison comparison;
    wg_arrays arrays;
    unsigned char *memory[2]; // that they lie in
    float *gaps;              // as wg_difference_find leaves them
    wg_palette palette;
} wg_verdict;

// Compares what the latest frame left, and fills all of an empty verdict but the times. Free it
// whether or not this succeeds.
bool wg_pair_judge(const wg_pair *pair, const char *buffer, wg_verdict *verdict, wg_error *error);
void wg_verdict_free(wg_verdict *verdict);
