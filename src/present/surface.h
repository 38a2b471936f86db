// A picture that a device writes and OpenGL draws: the one place where CUDA meets GL.
//
//     map -> (kernels on the stream) -> unmap -> draw
//
// Draw shows the picture of the last unmap, also while the next one is mapped, so that a slow
// kernel never holds up the window.
#pragma once

#include "base/rect.h"
#include "device/device.h"

typedef enum { WG_PATH_PBO, WG_PATH_CLASSIC, WG_PATH_IMAGE, WG_PATH_COPY, WG_PATH_COUNT } wg_path;
extern const char *const wg_path_names[WG_PATH_COUNT];

typedef struct wg_surface wg_surface;

// It belongs to the current GL context.
wg_surface *wg_surface_create(wg_device *device, wg_path path, wg_error *error);
void wg_surface_destroy(wg_surface *surface); // takes NULL

// Takes effect at the next map.
void wg_surface_set_path(wg_surface *surface, wg_path path);
// The path in use. Where that is not the one asked for, `reason` says why; otherwise it is "".
// `copy` takes over where registering fails, which is tried once, and `classic` where a picture is
// too large for a buffer texture. `reason` may be NULL.
wg_path wg_surface_path(const wg_surface *surface, const char **reason);
// Why a path is known to be impossible, or "".
const char *wg_surface_refusal(const wg_surface *surface, wg_path path);

// Gives packed RGBA8 in device memory, with undefined content, good until the unmap.
bool wg_surface_map(wg_surface *surface, int width, int height, wg_stream *stream, wg_array *target,
                    wg_error *error);
// With `keep`, what was written becomes the picture, and this may wait for the stream: poll it
// first if the kernel may be slow. Without, as after a fault, the last picture stays.
bool wg_surface_unmap(wg_surface *surface, wg_stream *stream, bool keep, wg_error *error);

typedef struct {
    wg_rect screen; // where the whole picture goes, in framebuffer pixels; it may overhang
    wg_rect clip;   // zeroed for none
    bool bottom_up; // row 0 is drawn at the bottom
    bool smooth;    // blend neighbours when enlarging, instead of showing square pixels
    bool blend;     // lay it over what is there by its alpha; otherwise alpha is ignored
} wg_placement;

// Draws into the bound framebuffer, which has the size of the viewport, and leaves GL's state as it
// was. Before the first unmap it draws nothing.
void wg_surface_draw(wg_surface *surface, const wg_placement *placement);
// Of the picture that draw shows; false while there is none.
bool wg_surface_size(const wg_surface *surface, int *width, int *height);
// One pixel of that picture, y counted in memory order; zeros outside it. It waits for GL.
wg_rgba wg_surface_pixel(wg_surface *surface, int x, int y);
// The same for the pixels from x, y on that fill `rgba8`, which is packed and in host memory.
void wg_surface_read(wg_surface *surface, int x, int y, const wg_array *rgba8);

// One step on a picture's way to the screen.
typedef struct {
    const char *name;  // "map", "unmap", "copy", "download", "upload" or "draw"
    const char *call;  // the API call behind it
    wg_stream *stream; // that it is queued on; NULL for a step of OpenGL's
    size_t bus_bytes;  // moved between host memory and a GPU's
} wg_surface_step;

// Is called around each step. Embed it as the first member of your struct. The strings are static.
typedef struct wg_surface_observer wg_surface_observer;
struct wg_surface_observer {
    void (*before)(wg_surface_observer *observer, const wg_surface_step *step);
    void (*after)(wg_surface_observer *observer, const wg_surface_step *step);
};

void wg_surface_observe(wg_surface *surface, wg_surface_observer *observer); // NULL for none
