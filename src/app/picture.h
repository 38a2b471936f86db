// The picture of a run with no window: its canvas, or else the first buffer that it shows.
#pragma once

#include "app/run.h"

// Zeroed is empty. It keeps its memory from frame to frame.
typedef struct {
    wg_array rgba8; // in device memory, with `bottom_up` as it is to be seen
    unsigned char *range;
    double extent;      // of points, fixed at the first frame so that the view holds still
    const char *buffer; // that stands for a scene with no canvas, chosen at the first frame
    double progress;    // of a replay; the caller sets it
} wg_picture;

// Queues the picture of the frame that was queued last, with the run's overlay. It lasts while
// later frames run.
bool wg_picture_take(wg_picture *picture, const wg_run *run, wg_error *error);
void wg_picture_free(wg_picture *picture, wg_device *device);
