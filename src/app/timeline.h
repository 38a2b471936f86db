// Where a frame's time goes, from the first call for a picture to the swap that shows it. Device
// events and GL queries are read some frames later, so nothing waits for them. Main thread only,
// with the window's GL context current.
#pragma once

#include "app/player.h"

typedef enum { WG_LANE_CPU, WG_LANE_DEVICE, WG_LANE_GL, WG_LANE_COUNT } wg_lane;
typedef enum { WG_WORK_PASS, WG_WORK_HANDOVER, WG_WORK_DRAW, WG_WORK_WAIT } wg_work;

typedef struct {
    char name[48];
    const char *call; // the API call behind it
    wg_work work;
    int calls; // repeats of a pass are one step
    size_t bus_bytes;
    // Seconds from the frame's start. Each step is a call on the CPU's lane, and most have a part
    // on one other; `lane` is the CPU's where there is none.
    double called, returned;
    wg_lane lane;
    double began, ended;
} wg_timed_step;

enum { WG_MOST_STEPS = 128 };

typedef struct {
    wg_timed_step steps[WG_MOST_STEPS];
    int count;
    wg_path path;
    int width, height;
    double handover; // seconds until it was drawn, less the passes: the price of the path
    size_t bus_bytes;
} wg_timed_frame;

typedef struct wg_timeline wg_timeline;

// It observes the player until it is destroyed. With no timeline, nothing is measured.
wg_timeline *wg_timeline_create(wg_player *player);
void wg_timeline_destroy(wg_timeline *timeline); // takes NULL

// Call these around the window's swap. They take NULL.
void wg_timeline_before_swap(wg_timeline *timeline);
void wg_timeline_after_swap(wg_timeline *timeline);
// Reads what has come in, and has a still scene run a few frames. True when there is a new frame.
bool wg_timeline_update(wg_timeline *timeline);
bool wg_timeline_is_measuring(const wg_timeline *timeline); // it wants more frames soon

// The median of the latest few frames, and the same for one path at that size. NULL for none.
const wg_timed_frame *wg_timeline_latest(const wg_timeline *timeline);
const wg_timed_frame *wg_timeline_frame(const wg_timeline *timeline, wg_path path);
