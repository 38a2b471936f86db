// What view.c shares with the file of each kind of view.
#pragma once

#include "present/points.h"
#include "widgets/cells.h"
#include "widgets/view.h"
#include "widgets/widgets.h"

enum {
    WG_VIEW_SMALL = 4096, // elements in a slice that is fetched whole
    WG_PLOT_BINS = 1024,
    WG_PLOT_SERIES = 4,
};

typedef enum { WG_ODDITY_NONE, WG_ODDITY_NAN, WG_ODDITY_INFINITY } wg_oddity;

// What a view needs from the device. Draw writes one, and update fetches it.
typedef struct {
    wg_view_kind kind;
    int slice;
    wg_box cells;      // to read as numbers
    wg_box probe;      // the hovered element
    wg_box run;        // to paint, or to plot
    int columns, rows; // that the run is painted at, at most
    wg_oddity seek;    // to find the first of
} wg_view_need;

struct wg_view {
    wg_device *device;
    wg_path path;
    wg_text name, type, problem;
    wg_view_kind asked, picked; // by the caller, and by the user
    wg_colormap asked_map, picked_map;
    wg_palette palette;
    wg_array layout; // resolved, without data; its width is 0 before the first update

    wg_view_need need, fetched;
    wg_range *ranges_on_device; // room for all the bins of a plot
    wg_range range;
    wg_cells cells, probe;

    bool found; // by a seek, and not yet zoomed to
    size_t found_index;
    wg_zoom zoom;
    struct {
        wg_point scroll;
        size_t letters; // in the longest number so far
    } table;
    struct {
        wg_surface *surface;
        wg_box painted;
        wg_rect bare; // the middle of the card, whose background is left to the picture
    } picture;
    struct {
        wg_range *bins; // WG_PLOT_BINS for each series
        int bin_count;
        wg_box run;
    } plot;
    struct {
        wg_points *cloud;
        wg_points_camera camera;
        wg_cells sample;
    } points;
};

typedef struct {
    // Fetches what `view->need` names, beyond its cells and probe. `changed` is as for the update.
    bool (*fetch)(wg_view *view, const wg_array *array, bool changed, wg_stream *stream,
                  wg_error *error);
    // Fills `view->need`. True, with the element's flat index, where the mouse is over one.
    bool (*draw)(wg_view *view, wg_rect rect, wg_view_decor decor, wg_gui_touch *touch,
                 size_t *index);
    bool has_slices;
} wg_view_table;

extern const wg_view_table wg_table_view, wg_plot_view, wg_picture_view, wg_points_view;

size_t wg_view_index(const wg_view *view, int x, int y); // in the slice shown
wg_box wg_view_element(const wg_view *view, size_t index);
// On a grid whose cells are the slice's elements in order.
void wg_view_draw_patches(const wg_view *view, wg_grid grid, wg_view_decor decor);
// All elements as one row; false where padding or their number forbids it.
bool wg_view_flatten(const wg_array *array, wg_array *row);

// Waits for the stream.
bool wg_view_fetch_ranges(wg_range *ranges, const wg_range *on_device, int count, wg_stream *stream,
                          wg_error *error);
// Answers `view->need.seek`, for an array that can be flattened.
bool wg_view_seek(wg_view *view, const wg_array *array, wg_stream *stream, wg_error *error);
// The palette's limits, and the data's where it leaves them open.
wg_range wg_view_limits(const wg_view *view);

// The key to a view's colours: the map, unless that is WG_COLORMAP_COUNT, and a count of what is
// not finite. It takes its room off the bottom of `rect`.
void wg_view_legend(wg_view *view, wg_rect *rect, wg_colormap colormap);

bool wg_view_is_small(const wg_view *view); // so that a slice of it is fetched whole
// "+", "−", "×" (element by element) or "·" (as matrices), where the values of three small arrays
// bear out that a op b = c. Otherwise NULL.
const char *wg_view_relation(const wg_view *a, const wg_view *b, const wg_view *c);
