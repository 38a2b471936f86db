// Plays a session's scene into a surface, and never waits long for a kernel or the compiler.
//
//     collect -> (the user's changes) -> launch -> collect -> draw the surface
//
// Anyone may read a player's fields; only the functions here, in settings.h and in lens.h change
// them. Main thread only, with the window's GL context current.
#pragma once

#include "app/governor.h"
#include "app/lens.h"
#include "app/playhead.h"
#include "app/supervisor.h"
#include "engine/engine.h"
#include "engine/reload.h"

// What the window offers the next frame.
typedef struct {
    int width, height;
    float mouse[4]; // x and y from 0 to 1 across the picture as it is shown; left and right button
} wg_offer;

struct wg_player {
    wg_session *session; // borrowed
    wg_device *device;
    wg_text why_not_cuda;
    wg_stream *stream;
    wg_surface *surface;
    wg_engine *engine;
    wg_reloader *reloader;
    wg_event *frame_began, *frame_ended;

    wg_observer *observer; // of the passes, or NULL; for anyone to set
    bool yields;           // the same: no frame is launched, as something else is being timed

    bool building;
    bool switching; // the engine still holds the scene before the session's
    int programs;   // taken so far: pointers into the plan are good until this changes
    // Each has status WG_OK while there is none. No frame runs while there is a run_error.
    wg_error build_error, run_error;
    int problems;           // met so far
    bool has_faulted;       // no frame has ended well since the last fault
    uint64_t faulted_stamp; // of the program behind an inherited fault, until the first is built

    wg_playhead playhead;
    wg_governor governor;
    bool full_resolution; // the user has turned the governor off
    int steps;            // frames to advance by although paused
    bool stale;           // something was set since the latest frame began
    wg_snapshot *before;  // of a paused simulation: its state before the latest frame

    wg_frame frame; // the latest that was launched
    bool in_flight;
    double launched_at;
    int divisor;     // of that frame's resolution
    bool fixed_size; // the scene's own, whatever is offered
    wg_offer offer;
    bool buttons[2]; // down at some time since the latest frame, which may be slower than a click
    double offer_changed_at;

    bool has_picture;
    int64_t frames_done;
    double finished_at;
    double frame_seconds, kernel_seconds; // smoothed; the first is 0 unless frames follow on
    wg_text log;                          // the end of what kernels have printed

    wg_lens lens;
};

// Starts to build the scene. `wake` is called, on any thread, when there is something to collect.
wg_player *wg_player_create(wg_session *session, int gl_device, void (*wake)(void),
                            wg_error *error);
void wg_player_destroy(wg_player *player); // takes NULL

// Ends the frame in flight, waiting at most `seconds` for it, and takes a newly built program.
// True when there is something new to show.
bool wg_player_collect(wg_player *player, double seconds);
// Starts a frame, if none is in flight and one could differ from the last.
void wg_player_launch(wg_player *player, wg_offer offer);
// How long there will be nothing to launch or collect, unless the user or `wake` steps in.
double wg_player_rest(const wg_player *player);

const wg_plan *wg_player_plan(const wg_player *player);     // NULL while no scene has been built
const wg_error *wg_player_problem(const wg_player *player); // or NULL
// Whether it has a picture of the session's scene, with no frame in flight or owed for a change.
bool wg_player_is_settled(const wg_player *player);
// A session that runs the latest frame elsewhere: with its size and time, and every param set.
wg_session wg_player_describe(const wg_player *player);
// With --frames or --screenshot: whether the last of those frames is on the surface, and the lens
// has answered.
bool wg_player_is_done(const wg_player *player);

// Has the latest frame run again, which does not advance a paused simulation, even after a fault.
void wg_player_refresh(wg_player *player);
void wg_player_pause(wg_player *player, bool paused);
void wg_player_step(wg_player *player);              // pauses, and advances by one frame
void wg_player_seek(wg_player *player, double time); // pauses
void wg_player_restart(wg_player *player);
void wg_player_hold(wg_player *player); // time stands still until the next frame, as when minimised
void wg_player_clear_log(wg_player *player);

// Starts where the window before ended: halted by its fault, unless a file was saved meanwhile.
void wg_player_inherit(wg_player *player, const wg_handover *handover);
void wg_player_locate(wg_player *player, const wg_error *found); // the line of its run_error
