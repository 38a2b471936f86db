// A `warpglass render` in a process of its own, so that no export can stall or crash the window.
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/error.h"

// Zeroed is idle. Anyone may read the fields.
typedef struct {
    pid_t pid;           // 0 unless it is running
    int64_t done, total; // frames; both 0 until the first is through
    double seconds_left;
    bool stopping;
    int progress_file, message_file;
} wg_errand;

// `arguments` follow the program's name.
bool wg_errand_start(wg_errand *errand, const wg_strings *arguments, wg_error *error);

typedef enum {
    WG_ERRAND_RUNNING,
    WG_ERRAND_DONE,
    WG_ERRAND_STOPPED,
    WG_ERRAND_FAILED
} wg_errand_state;

// Only while it is running. Reads its progress and never waits.
wg_errand_state wg_errand_poll(wg_errand *errand, wg_error *error);
// Has it end after the frame at hand, with a whole file.
void wg_errand_stop(wg_errand *errand);
// Stops it, and leaves it to finish its file by itself.
void wg_errand_abandon(wg_errand *errand);
