// A viewer's life, its frames and its sliders.
#include "embed/viewer.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// A program that was written for a window may loop until that is closed, and would fill the disk.
enum { UNASKED_FRAMES = 1000 };
static const char UNASKED_FOLDER[] = "warpglass-frames";

enum { DEFAULT_WIDTH = 1024, DEFAULT_HEIGHT = 768 };

bool wg_viewer_fail(wg_viewer *viewer, const wg_error *error)
{
    if (strcmp(wg_text_string(&viewer->error), error->message) == 0)
        return false;
    wg_text_clear(&viewer->error);
    wg_text_add(&viewer->error, error->message);
    viewer->error_dismissed = false;
    return false;
}

wg_viewer *wg_viewer_create(const wg_window_options *options)
{
    wg_viewer *viewer = WG_NEW(wg_viewer, 1);
    viewer->title = wg_arena_strdup(&viewer->arena, options->title);
    wg_error error;
    if (!wg_viewer_open_window(viewer, options, &error)) {
        viewer->why_no_window = wg_arena_strdup(&viewer->arena, error.message);
        wg_text_add(&viewer->folder, UNASKED_FOLDER);
        viewer->frame_limit = UNASKED_FRAMES;
    }
    return viewer;
}

wg_viewer *wg_viewer_open(const char *title, int width, int height)
{
    return wg_viewer_create(&(wg_window_options){
        .title = title ? title : "warpglass",
        .width = width > 0 ? WG_MIN(width, WG_CANVAS_SIDE_LIMIT) : DEFAULT_WIDTH,
        .height = height > 0 ? WG_MIN(height, WG_CANVAS_SIDE_LIMIT) : DEFAULT_HEIGHT});
}

void wg_viewer_close(wg_viewer *viewer)
{
    if (!viewer)
        return;
    wg_viewer_copies_arrived(viewer, INFINITY);
    wg_viewer_write_pictures(viewer);
    wg_viewer_close_window(viewer);
    wg_viewer_free_arrays(viewer);
    wg_text_free(&viewer->error);
    wg_text_free(&viewer->status);
    wg_text_free(&viewer->folder);
    wg_arena_free(&viewer->arena);
    free(viewer);
}

bool wg_viewer_frame(wg_viewer *viewer)
{
    wg_viewer_write_pictures(viewer);
    if (viewer->window && !wg_viewer_run_window(viewer)) {
        wg_viewer_close_window(viewer);
        viewer->closed = true;
    }
    viewer->frame++;
    return !viewer->closed;
}

void wg_viewer_pause(wg_viewer *viewer)
{
    viewer->paused = true;
}

static bool check_slider(const wg_bound *slider, wg_error *error)
{
    if (!slider->name || !slider->variable)
        return WG_FAIL(error, WG_BAD_USAGE,
                       "a slider needs a name and a variable, but one is NULL");
    if (!(slider->min < slider->max) || !isfinite(slider->max - slider->min))
        return WG_FAIL(
            error, WG_BAD_USAGE,
            "the slider '%s' runs from %g to %g: its limits must be finite, the lower one first",
            slider->name, slider->min, slider->max);
    return true;
}

static bool bind(wg_viewer *viewer, wg_bound slider)
{
    wg_error error;
    if (!check_slider(&slider, &error))
        return wg_viewer_fail(viewer, &error);
    WG_EACH (wg_bound, each, viewer->sliders)
        if (strcmp(each->name, slider.name) == 0) {
            slider.name = each->name;
            *each = slider;
            return true;
        }
    slider.name = wg_arena_strdup(&viewer->arena, slider.name);
    WG_ARENA_PUSH(&viewer->arena, viewer->sliders, slider);
    return true;
}

bool wg_viewer_slider(wg_viewer *viewer, const char *name, float *variable, float min, float max)
{
    return bind(viewer, (wg_bound){name, WG_FLOAT32, (unsigned char *)variable, min, max});
}

bool wg_viewer_slider_double(wg_viewer *viewer, const char *name, double *variable, double min,
                             double max)
{
    return bind(viewer, (wg_bound){name, WG_FLOAT64, (unsigned char *)variable, min, max});
}

bool wg_viewer_slider_int(wg_viewer *viewer, const char *name, int *variable, int min, int max)
{
    return bind(viewer, (wg_bound){name, WG_INT32, (unsigned char *)variable, min, max});
}

const char *wg_viewer_error(const wg_viewer *viewer)
{
    return viewer->error.length ? viewer->error.data : NULL;
}

static void describe_window(const wg_viewer *viewer, wg_text *out)
{
    wg_text_add(out, "window");
    WG_EACH (const wg_shown, shown, viewer->arrays) {
        wg_path path;
        const char *reason;
        if (!shown->view || !wg_view_path(shown->view, &path, &reason))
            continue;
        const wg_device_info *device = wg_device_describe(shown->view_device);
        bool on_gpu = device->backend == WG_BACKEND_CUDA;
        wg_text_printf(out, ", %s path from %s", wg_path_names[path],
                       on_gpu ? device->name : "host memory");
        if (on_gpu && *reason)
            wg_text_printf(out, " (%s)", reason);
        return;
    }
}

const char *wg_viewer_status(wg_viewer *viewer)
{
    wg_text *out = &viewer->status;
    wg_text_clear(out);
    if (viewer->window)
        describe_window(viewer, out);
    else
        wg_text_printf(out, "no window (%s)",
                       viewer->closed ? "it was closed" : viewer->why_no_window);
    if (viewer->folder.length)
        wg_text_printf(out, "; writing PNG files to %s", viewer->folder.data);
    if (viewer->folder.length && viewer->frame_limit < INT64_MAX)
        wg_text_printf(out, ", for the first %" PRId64 " frames", viewer->frame_limit);
    return out->data;
}
