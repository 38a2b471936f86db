// Which frame comes next, and when: the scene's time, apart from any clock but the one passed in.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double start, fps;
    bool exact; // frame k is at start + k / fps and none waits; otherwise time is the clock's

    double time; // of the latest frame
    int64_t number;
    double span;      // a round time that none has yet passed: the length of a scrubber
    bool begun;       // that frame has been run
    double last_tick; // the clock at that frame; 0 where time has stood still since
    double due;       // the clock at the next
} wg_playhead;

wg_playhead wg_playhead_start(double time, double fps, bool exact);
// Seconds until the next frame is due; 0 when it is.
double wg_playhead_wait(const wg_playhead *playhead, double now);
// Moves to the next frame: by the time that has passed, or by 1 / fps if it stood still.
void wg_playhead_advance(wg_playhead *playhead, double now);
// Time stands still until the next advance.
void wg_playhead_hold(wg_playhead *playhead);
