#include <math.h>

#include "base/clock.h"
#include "embed/gl_scope.h"
#include "embed/viewer.h"

#include <GLFW/glfw3.h>

// While a slow kernel holds up the copies, the window is drawn this often with the old ones.
static const double PATIENCE = 0.05;
static const double LONGEST_CATCHING_UP = 0.25;

bool wg_viewer_open_window(wg_viewer *viewer, const wg_window_options *options, wg_error *error)
{
    wg_gl_scope scope = wg_gl_enter(NULL);
    viewer->window = wg_window_open(options, error);
    if (viewer->window)
        viewer->gui = wg_gui_create(wg_window_glfw(viewer->window));
    wg_gl_leave(&scope);
    viewer->returned_at = wg_now();
    return viewer->window != NULL;
}

void wg_viewer_close_window(wg_viewer *viewer)
{
    if (!viewer->window)
        return;
    wg_gl_scope scope = wg_gl_enter(wg_window_glfw(viewer->window));
    WG_EACH (wg_shown, shown, viewer->arrays) {
        wg_view_destroy(shown->view);
        shown->view = NULL;
    }
    wg_gui_destroy(viewer->gui);
    wg_window_close(viewer->window);
    viewer->window = NULL;
    wg_gl_leave(&scope);
}

static void update_view(wg_viewer *viewer, wg_shown *shown)
{
    if (shown->view_device != shown->source.device) {
        wg_view_destroy(shown->view);
        shown->view_device = shown->source.device;
        shown->view = wg_view_create(shown->view_device, WG_PATH_PBO);
    }
    wg_view_options options = {.name = shown->name, .kind = shown->kind, .palette = shown->palette};
    wg_error error;
    if (!wg_view_update(shown->view, &options, &shown->copy, shown->undrawn, shown->source.stream,
                        &error))
        wg_viewer_fail(viewer, &error);
    shown->undrawn = false;
}

static void update_views(wg_viewer *viewer)
{
    WG_EACH (wg_shown, shown, viewer->arrays)
        if (shown->copy.data)
            update_view(viewer, shown);
}

// False while the copies are still on their way.
static bool draw(wg_viewer *viewer)
{
    wg_gl_scope scope = wg_gl_enter(wg_window_glfw(viewer->window));
    bool arrived = wg_viewer_copies_arrived(viewer, PATIENCE);
    if (arrived)
        update_views(viewer);
    wg_rgba back = wg_theme.stage;
    wg_window_clear(viewer->window, (float)back.r / 255, (float)back.g / 255, (float)back.b / 255);
    wg_viewer_draw(viewer, wg_gui_begin(viewer->gui));
    wg_gui_end(viewer->gui);
    wg_window_swap(viewer->window);
    wg_gl_leave(&scope);
    return arrived;
}

static bool is_held(const wg_viewer *viewer)
{
    return viewer->paused && !viewer->stepping;
}

// Events are handled outside our GL context, for they include those of the caller's own windows.
//
// A click takes a few drawings to play out. A slow caller gets them all in one frame; a fast one is
// not held up, since its next frame comes soon enough.
bool wg_viewer_run_window(wg_viewer *viewer)
{
    double now = wg_now(), deadline = now + fmin(now - viewer->returned_at, LONGEST_CATCHING_UP);
    viewer->stepping = false;
    for (bool shown = false; !shown || is_held(viewer) || wg_now() < deadline;) {
        bool due = wg_gui_wait(viewer->gui, shown && is_held(viewer) ? INFINITY : 0);
        if (glfwWindowShouldClose(wg_window_glfw(viewer->window)))
            return false;
        int width, height;
        if (!wg_window_pixels(viewer->window, &width, &height)) {
            if (!is_held(viewer))
                break;
            glfwWaitEventsTimeout(PATIENCE);
        } else if (due || !shown) {
            shown = draw(viewer);
        } else if (!is_held(viewer)) {
            break;
        }
    }
    viewer->returned_at = wg_now();
    return true;
}
