// A run's frames to a picture, numbered pictures or a video. Rendering, copying and encoding
// overlap, so an export is about as fast as the slowest of them.
#pragma once

#include "app/run.h"

// Embed it as the first member of your struct where `step` needs more.
typedef struct wg_export wg_export;
struct wg_export {
    const char *path; // .png, a .png with one %d or %04d, .mp4, .webm or .gif
    wg_strings sweeps;
    // May be NULL. Called after each frame; false ends the export there, with a whole file.
    bool (*step)(wg_export *job, int64_t done, int64_t total);
};

bool wg_export_run(wg_export *job, wg_run *run, wg_error *error);
