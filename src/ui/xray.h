// What the window keeps for the X-ray, beyond the player's lens.
#pragma once

#include "app/player.h"
#include "widgets/view.h"

// An array that the inspected thread read.
typedef struct {
    wg_read first;
    wg_patch patch;
    wg_view *view; // NULL for one that is on the stage
    bool is_aimed; // that view, at the slice that was read
} wg_read_array;

// The latest inspection, sorted for drawing.
typedef struct {
    wg_arena arena;
    int answer; // the question's count
    wg_patch block, warp;
    wg_box bounds; // of the block's patch
    WG_LIST(wg_read_array) reads;
    WG_LIST(wg_view *) shared; // the block's arrays at one barrier
    unsigned char *staging;    // those arrays in device memory
    int barrier, staged_barrier;
} wg_dossier;

typedef struct {
    wg_place place;
    const char *text;
} wg_source_line;
typedef WG_LIST(wg_source_line) wg_source_lines;

// Zeroed is closed.
typedef struct {
    wg_dossier dossier;
    int tab_before;               // the click that opened the inspector
    bool tab_is_open;             // in the last frame
    bool is_drawn, check_is_open; // each tab, in this frame
    bool replay_rests;
    double replay_tick; // the clock at the replay's last step; 0 while it stands still

    wg_arena lines_arena;
    wg_source_lines lines; // that have been read
    int lines_program;     // the player's count then
} wg_xray_ui;

// xray_dossier.c
void wg_dossier_free(wg_dossier *dossier, wg_device *device);
// Follows the lens's inspection, and fills the views as far as a frame in flight allows.
// It destroys views, so call it before any is drawn.
void wg_dossier_update(wg_dossier *dossier, const wg_player *player);
// The inspection, while there is one that fits the player's program; else NULL.
const wg_inspection *wg_inspection_of(const wg_player *player);
bool wg_reads_same_array(const wg_read *a, const wg_read *b);
wg_box wg_element_of(const wg_array *layout, size_t index);
