// What `--overlay NAME` can name: one of the X-ray's overlays, or the replay.
#pragma once

#include "xray/xray.h"

#define WG_REPLAY_NAME "replay"
#define WG_OVERLAY_OPACITY 0.8
enum { WG_PROBED_TIMEOUTS = 6 }; // a frame with probes may take so many times --timeout

// Zeroed is none.
typedef struct {
    wg_overlay overlay; // that is measured
    bool replays;
} wg_overlay_choice;

// `name` may be NULL. An unknown one is WG_BAD_USAGE.
bool wg_overlay_choose(const char *name, wg_overlay_choice *choice, wg_error *error);
const char *wg_overlay_choice_name(wg_overlay_choice choice); // NULL for none
const wg_overlay_info *wg_overlay_choice_info(wg_overlay_choice choice);
// WG_LACKING, with the reason, where the device cannot measure it.
bool wg_overlay_check(wg_overlay_choice choice, const wg_device *device, wg_error *error);

// Whether the last overlay frame wrote any element of a buffer: an input is shown as it is. It
// waits for the stream. `scratch` is device memory.
bool wg_overlay_covers(const wg_xray *xray, int buffer, wg_range *scratch, wg_stream *stream);

// Appends the legend in words, on one line.
void wg_overlay_legend(wg_overlay_choice choice, const wg_overlay_report *report, wg_text *out);
