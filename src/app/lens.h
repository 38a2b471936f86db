// The X-ray in a player: an overlay that each frame measures, and two questions about the frame on
// screen. A question is answered by a probed frame of its own, between a save and a restore, so it
// leaves no trace in a simulation. Nothing here waits for a compiler or a kernel.
#pragma once

#include "app/overlay.h"
#include "present/surface.h"

typedef struct wg_player wg_player;

// The overlay's picture for one array, to be blended over that array's own.
typedef struct {
    int array, slice;
    wg_surface *surface;
    bool is_painted, is_shown;
} wg_layer;

typedef struct {
    wg_xray *xray;
    wg_overlay_choice choice;
    wg_error problem;                // why it is not shown; status WG_OK for none
    bool building;                   // its probes
    bool is_probed;                  // the latest frame
    bool is_measuring;               // that frame is in flight, and for this choice
    const wg_overlay_report *report; // NULL until a frame has measured this choice
    double opacity, progress;        // the latter of a replay, from 0 to 1
    bool resumes;                    // the player played before the replay
    WG_LIST(wg_layer) layers;
    wg_range *scratch; // in device memory
} wg_lens_overlay;

typedef struct {
    wg_xray *xray;
    wg_xray_request request;
    bool open, building;
    bool awaited;  // its frame is in flight
    double due_at; // when it is to be asked again; 0 while the answer holds

    // The latest answer, or why there is none, and the frame that it is about.
    const wg_xray_report *report;
    wg_error problem;
    int answers; // so far
    wg_xray_request answered;
    wg_array layout; // of the inspected array
    wg_frame frame;
    int program; // the player's count
} wg_question;

typedef struct {
    wg_lens_overlay overlay;
    wg_question inspection, check;
    int picked_in[2]; // the size of the canvas in which the inspected pixel is counted
    bool expects_click;
    int framed_program; // the player's count when it launched its latest frame

    wg_question *asking; // the one whose frame is in flight
    wg_snapshot *saved;
    unsigned char *scratch; // that frame's target
} wg_lens;

// Takes a name as --overlay does. One that the device cannot measure is taken, and has a `problem`.
// A replay pauses the player, and ends when it plays again.
bool wg_lens_set_overlay(wg_player *player, const char *name, wg_error *error);
void wg_lens_set_style(wg_player *player, double opacity, double progress);
// The layer of a slice of a buffer or of WG_XRAY_CANVAS; NULL until it has been painted.
wg_surface *wg_lens_layer(wg_player *player, int array, int slice);

// An open question is asked again whenever the user changes the frame, but not as time passes.
void wg_lens_inspect(wg_player *player, int array, const int at[3]);
void wg_lens_check(wg_player *player);
void wg_lens_close(wg_question *question);
// Whether it has a report, and that is about the player's program.
bool wg_lens_is_answered(const wg_player *player, const wg_question *question);
bool wg_lens_is_pending(const wg_player *player, const wg_question *question);
// Has the inspector's probes built now, so that a click need not wait for them.
void wg_lens_expect_click(wg_player *player);
