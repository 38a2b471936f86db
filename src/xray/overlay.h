// What can be laid over a picture, and how to read it.
#pragma once

#include "device/device.h"

// Each is a measure of the thread that last wrote an element.
typedef enum {
    WG_OVERLAY_NONE,
    WG_OVERLAY_BLOCK,      // its block's flat index
    WG_OVERLAY_WARP,       // its warp, counted through the whole launch
    WG_OVERLAY_LANE,       // 0 to 31
    WG_OVERLAY_SM,         // the SM's number
    WG_OVERLAY_ORDER,      // the share of the launch's blocks that began before its own
    WG_OVERLAY_CYCLES,     // from its start to its end
    WG_OVERLAY_DIVERGENCE, // active lanes, averaged over its instructions
    WG_OVERLAY_COALESCING, // sectors of its warp's requests, over the fewest that would do
    WG_OVERLAY_BANKS,      // passes of its warp's shared requests, over the fewest that would do
    WG_OVERLAY_WRITES,     // not of one thread: how often the element was written
    WG_OVERLAY_COUNT,
} wg_overlay;

extern const char *const wg_overlay_names[WG_OVERLAY_COUNT]; // "none", "block", ...

typedef struct {
    const char *title;  // "Bank conflicts"
    const char *lesson; // a sentence on what it teaches
    // Either each value has a colour of its own (wg_overlay_colour), and `unit` says "a block"...
    bool is_category;
    // ...or values run through a map, whose ends have these words. Where the palette leaves a
    // limit open, the report gives it.
    wg_palette palette;
    const char *unit, *low, *high;
} wg_overlay_info;

const wg_overlay_info *wg_overlay_describe(wg_overlay overlay);
// An unknown name is WG_BAD_USAGE, and suggests the nearest.
bool wg_overlay_find(const char *name, wg_overlay *overlay, wg_error *error);
// NULL, or the reason that this device cannot measure it.
const char *wg_overlay_why_not(wg_overlay overlay, const wg_device *device);
wg_rgba wg_overlay_colour(unsigned category);
