// What the files of the library share. warpglass.h has the contract.
#pragma once

#include "present/window.h"
#include "widgets/board.h"

// One device that the caller has shown memory of. The host's memory goes to the cpu back end.
typedef struct {
    int gpu; // WG_HOST for the host
    wg_device *device;
    wg_stream *stream;
} wg_source;

// An array by its name.
typedef struct {
    const char *name;
    wg_view_kind kind;
    wg_palette palette;
    wg_source source;
    wg_array copy; // packed, on the source's device; without data until it is shown
    size_t capacity;
    bool undrawn, unrecorded;
    wg_view *view;
    wg_device *view_device;
} wg_shown;

typedef struct {
    const char *name;
    wg_scalar scalar;
    unsigned char *variable;
    double min, max;
} wg_bound;

struct wg_viewer {
    wg_arena arena;
    const char *title;
    WG_LIST(wg_source) sources;
    WG_LIST(wg_shown) arrays;
    WG_LIST(wg_bound) sliders;
    wg_text error, status;
    bool error_dismissed;

    int64_t frame;
    bool paused, stepping, closed;
    double returned_at; // from the last frame

    wg_text folder; // of the recording; empty for none
    int64_t frame_limit;

    wg_window *window; // NULL where none could be opened, and once the user has closed it
    const char *why_no_window;
    wg_gui *gui;
    wg_board board;
};

// wg_viewer_open for any kind of window.
wg_viewer *wg_viewer_create(const wg_window_options *options);
// Keeps the message for wg_viewer_error. Always false.
bool wg_viewer_fail(wg_viewer *viewer, const wg_error *error);

// arrays.c
// Whether all copies are whole, after waiting for `seconds` at most on each device.
bool wg_viewer_copies_arrived(wg_viewer *viewer, double seconds);
void wg_viewer_free_arrays(wg_viewer *viewer);

// record.c
void wg_viewer_write_pictures(wg_viewer *viewer);

// screen.c: the window, and the caller's OpenGL context around every use of it.
bool wg_viewer_open_window(wg_viewer *viewer, const wg_window_options *options, wg_error *error);
void wg_viewer_close_window(wg_viewer *viewer);
// Draws until the caller may go on. False when the user has closed the window.
bool wg_viewer_run_window(wg_viewer *viewer);

// layout.c. The rules of gui.h apply.
void wg_viewer_draw(wg_viewer *viewer, wg_rect rect);
