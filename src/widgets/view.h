// An array in device memory, on screen: as a table, a plot, a picture or points. Only what is
// looked at comes to the host.
//
// Update reads the array, and needs its stream to be idle. Draw uses only what update kept, so it
// can run while a kernel does. Both need the GL context; draw also follows the rules of gui.h.
#pragma once

#include "present/surface.h"
#include "widgets/patch.h"

typedef enum {
    WG_VIEW_AUTO, // by the array's size
    WG_VIEW_TABLE,
    WG_VIEW_PLOT,
    WG_VIEW_PICTURE,
    WG_VIEW_POINTS,
    WG_VIEW_KIND_COUNT,
} wg_view_kind;
extern const char *const wg_view_kind_names[WG_VIEW_KIND_COUNT];

typedef struct {
    const char *name;
    const char *type;  // for people; default: from the array's scalar and channels
    wg_view_kind kind; // the user may pick another; one that cannot show the array counts as AUTO
    wg_palette palette;
} wg_view_options;

typedef struct wg_view wg_view;

// `path` is the way that its pictures take to the screen.
wg_view *wg_view_create(wg_device *device, wg_path path);
void wg_view_destroy(wg_view *view); // takes NULL

// `changed` says that the array's content may differ from the last update's; without it only what
// the user has since turned to is fetched. It waits for its own work, and keeps no pointer. After a
// failure the view shows the message.
bool wg_view_update(wg_view *view, const wg_view_options *options, const wg_array *array,
                    bool changed, wg_stream *stream, wg_error *error);
// Whether the last draw lacked something that an update would fetch.
bool wg_view_is_stale(const wg_view *view);

typedef struct {
    size_t index; // flat
    wg_rgba colour;
} wg_view_mark;

// What to lay over a view. Zeroed is nothing.
typedef struct {
    const wg_view_mark *marks;
    int mark_count;
    const wg_patch *patches;
    int patch_count;
    wg_surface *overlay; // stretched over the slice and blended by its alpha
} wg_view_decor;

typedef struct {
    bool hovered, clicked; // an element is; the rest tells which
    int at[3];
    size_t index;
} wg_view_touch;

// Draws the heading, the data and the legend. Push an id for each view.
wg_view_touch wg_view_draw(wg_view *view, wg_rect rect, wg_view_decor decor);

int wg_view_slice(const wg_view *view);
void wg_view_set_slice(wg_view *view, int slice); // after an update

// The way that its picture takes, as wg_surface_path tells it; false while it has none.
bool wg_view_path(const wg_view *view, wg_path *path, const char **reason);
