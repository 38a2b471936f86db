// All that the user has set, from the command line or in the window. It can be written out as a
// command line again: that is what recovery and "copy the command" use.
#pragma once

#include "present/surface.h"
#include "scene/scene.h"

enum { WG_DEFAULT_WIDTH = 1280, WG_DEFAULT_HEIGHT = 720 };

// Start from wg_session_default. Strings live in `arena`, but for those of scene.settings, which
// only the functions below may change.
typedef struct {
    wg_arena arena;
    wg_scene_request scene;
    wg_backend backend;
    int device;        // -1: the one that GL runs on, or else the first
    int width, height; // 0: the default
    int block[3];      // zeros: the scene's own
    int64_t frames;    // 0: one without a window, no end with one
    double time, fps, timeout;
    const char *against; // or NULL
    double tolerance;    // of that comparison; negative: only rounding passes
    const char *overlay; // or NULL

    wg_path path;
    bool no_panel, fullscreen, paused;
    double ui_scale;        // 0: the default
    const char *screenshot; // or NULL
    const char *view;       // to open at the start; or NULL
} wg_session;

wg_session wg_session_default(void);
void wg_session_free(wg_session *session);
// It shares no memory with the original, so another thread can have it.
wg_session wg_session_copy(const wg_session *session);
// Whether the window is to run a number of frames at exact times, and end.
bool wg_session_counts_frames(const wg_session *session);

// Records a setting in place of any earlier one of that name; a NULL value forgets it.
void wg_session_put(wg_session *session, const char *name, const char *value);
const char *wg_session_get(const wg_session *session, const char *name); // or NULL
void wg_session_forget_settings(wg_session *session);
// Turns to another scene, and forgets all that was set for the last one.
void wg_session_open(wg_session *session, const char *path);

// Opens the device that the session asks for; `gl_device` is that of the window, or -1. With AUTO,
// cuda is taken only where its compiler works too, and `why_not_cuda` tells the rest.
wg_device *wg_session_device(const wg_session *session, int gl_device, wg_text *why_not_cuda,
                             wg_error *error);

// Appends the scene and the flags that differ from the defaults. The window's own flags are added
// only with `for_window`.
void wg_session_arguments(const wg_session *session, bool for_window, wg_arena *arena,
                          wg_strings *arguments);
