// The drawer's measuring views: compare, compiler, block shapes and timeline. None does any work
// while it is closed.
#pragma once

#include "app/comparer.h"
#include "app/listing.h"
#include "app/shapes.h"
#include "app/timeline.h"
#include "ui/state.h"

typedef enum { WG_LAYOUT_SPLIT, WG_LAYOUT_BESIDE, WG_LAYOUT_GAPS, WG_LAYOUT_COUNT } wg_layout;

typedef struct {
    wg_comparer comparer;
    bool has_layout; // chosen by the user
    wg_layout layout;
    double split; // from 0 to 1 across the picture
    wg_zoom zoom;
    wg_stream *stream;
    wg_surface *surfaces[WG_PLATE_COUNT];
    int uploaded[WG_PLATE_COUNT]; // the comparer's count of outcomes when each was
} wg_compare_view;

typedef enum { WG_PANE_SOURCE, WG_PANE_PTX, WG_PANE_SASS, WG_PANE_COUNT } wg_pane;

typedef struct {
    wg_lister lister;
    wg_text kernel; // the name of the one on show
    bool is_chosen; // by the user
    bool shows_sass;
    int line;                   // of the source, that is picked; or 0
    int hovered, now_hovered;   // the same under the mouse: in the last drawing, and in this
    double tops[WG_PANE_COUNT]; // the first row that each pane shows
} wg_compiler_view;

struct wg_tools {
    wg_compare_view compare;
    wg_marker marker;
    wg_compiler_view compiler;
    wg_shape_sweep sweep;
    bool sweep_asked, sweep_was_open;
    wg_timeline *timeline; // NULL while it is closed
};

wg_layout wg_ui_compare_layout(const wg_ui *ui);
void wg_compare_view_free(wg_compare_view *view);
// The colours of the scene and of the other side.
wg_rgba wg_side_colour(int side);

// A card with a small heading. Returns the room under that.
wg_rect wg_tool_card(wg_rect rect, const char *heading);
// A few words in the middle of an otherwise empty view.
void wg_tool_message(wg_rect rect, wg_rgba colour, const char *text);
const char *wg_tool_clock(const wg_ui *ui); // says what kernel times were taken on
const char *wg_tool_bytes(wg_ui *ui, size_t bytes);
// A bar that is filled from the left, and never quite empty.
void wg_tool_bar(wg_rect rect, double fraction, wg_rgba colour);

// One pane of the compiler view.
void wg_ui_code_pane(wg_compiler_view *view, const wg_kernel_listing *kernel, wg_pane pane,
                     wg_rect rect);
wg_rgba wg_op_colour(wg_op_kind kind);
