// libwarpglass: a window on your own program's arrays, in device or host memory.
//
//     wg_viewer *viewer = wg_viewer_open("Heat", 0, 0);
//     wg_viewer_slider(viewer, "rate", &rate, 0, 0.25f);
//     do {
//         diffuse<<<grid, block, 0, stream>>>(field, rate);
//         wg_viewer_show(viewer, "field", wg_array_of(field, WG_FLOAT32, width, height), stream);
//     } while (wg_viewer_frame(viewer));
//     wg_viewer_close(viewer);
//
// Call all of it from one thread: the one that uses GLFW, if you do. Strings are copied. Nothing
// here prints, exits, or changes your current CUDA device, CUDA error state or OpenGL context.
//
// Later versions only add functions, enumerators and accepted names.
#ifndef WARPGLASS_H
#define WARPGLASS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WG_API __attribute__((visibility("default")))

typedef enum {
    WG_FLOAT32,
    WG_FLOAT64,
    WG_FLOAT16,
    WG_UINT8,
    WG_INT8,
    WG_UINT16,
    WG_INT16,
    WG_UINT32,
    WG_INT32,
    WG_UINT64,
    WG_INT64,
    WG_BOOL,
} wg_scalar;

// Up to three dimensions of elements, x fastest, in host or device memory. It owns nothing.
// A field left at zero takes its default.
typedef struct {
    void *data;
    int width;
    int height;       // default 1
    int depth;        // default 1
    wg_scalar scalar; // default WG_FLOAT32
    int channels;     // scalars in an element; default 1
    size_t pitch;     // bytes from row to row; default: no padding
    size_t stride;    // bytes from element to element; default: no padding
    bool planar;      // each channel is a whole array of its own, one after the other
    bool bgr;         // the first three channels are blue, green, red
    bool bottom_up;   // row 0 is the bottom of the picture
} wg_array;

// Rows of single scalars with no padding. Set other fields in the result as needed.
WG_API wg_array wg_array_of(const void *data, wg_scalar scalar, int width, int height);

typedef struct wg_viewer wg_viewer;
struct CUstream_st; // a cudaStream_t points to one

// Opens a window, of a default size where width and height are 0. Where none can be opened, the
// first 1000 frames are recorded in the folder warpglass-frames instead. Never NULL.
WG_API wg_viewer *wg_viewer_open(const char *title, int width, int height);
// Takes NULL. Call it before glfwTerminate or cudaDeviceReset.
WG_API void wg_viewer_close(wg_viewer *viewer);

// Takes a copy of the array, which is shown under `name` from the next frame until it is replaced.
// Device memory is copied on its device, in the order of `stream` (NULL for the default stream),
// without waiting for it. Host memory is copied at once, and `stream` is ignored.
WG_API bool wg_viewer_show(wg_viewer *viewer, const char *name, wg_array array,
                           struct CUstream_st *stream);
// Waits for the copies, draws, and takes the user's input. It keeps to the display's rate, and does
// not return while the viewer is paused. False once the user has closed the window.
WG_API bool wg_viewer_frame(wg_viewer *viewer);
// As the pause button does: the next frame waits until the user steps, resumes or closes. Without a
// window it has no effect.
WG_API void wg_viewer_pause(wg_viewer *viewer);

// Binds a variable, which must last until the viewer is closed or the name is bound again. It is
// read and written only within wg_viewer_frame, and stays between the limits when the user sets it.
WG_API bool wg_viewer_slider(wg_viewer *viewer, const char *name, float *variable, float min,
                             float max);
WG_API bool wg_viewer_slider_double(wg_viewer *viewer, const char *name, double *variable,
                                    double min, double max);
WG_API bool wg_viewer_slider_int(wg_viewer *viewer, const char *name, int *variable, int min,
                                 int max);

// How the array `name` looks, before or after it is first shown. Everything starts as "auto".
// `kind` is "table", "plot", "image" or "points".
WG_API bool wg_viewer_kind(wg_viewer *viewer, const char *name, const char *kind);
// "viridis", "magma", "inferno", "turbo", "coolwarm" or "gray".
WG_API bool wg_viewer_colormap(wg_viewer *viewer, const char *name, const char *colormap);
// A limit that is NAN follows the data.
WG_API bool wg_viewer_range(wg_viewer *viewer, const char *name, double min, double max);

// From now on each frame writes every newly shown array as FOLDER/NAME_0000.png, by the frame's
// number, with or without a window. The folder is made if missing. NULL stops recording.
WG_API bool wg_viewer_record(wg_viewer *viewer, const char *folder);

// Why the latest call that failed did so, or NULL if none has. The window shows it too. A picture
// that cannot be written is told here and stops the recording, but not the program.
WG_API const char *wg_viewer_error(const wg_viewer *viewer);
// One line on where the pictures go, and why if that is not the fastest way. Like the error, it is
// good until the next call with this viewer.
WG_API const char *wg_viewer_status(wg_viewer *viewer);

#ifdef __cplusplus
}
#endif

#endif
