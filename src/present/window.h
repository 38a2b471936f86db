// A GLFW window with an OpenGL 3.3 core context. Main thread only, as all of present/ is.
#pragma once

#include "base/array.h"

typedef struct {
    const char *title;
    int width, height; // in screen coordinates
    bool hidden;       // for drawing off screen
    bool fullscreen, maximised;
    bool unfocused; // it leaves the keyboard where it is
    bool has_position;
    int x, y;
} wg_window_options;

typedef struct wg_window wg_window;
struct GLFWwindow;

bool wg_display_exists(void);
// Leaves its context current. Fails with WG_LACKING where there is no display or no GL 3.3.
wg_window *wg_window_open(const wg_window_options *options, wg_error *error);
void wg_window_close(wg_window *window); // takes NULL; never calls glfwTerminate
struct GLFWwindow *wg_window_glfw(const wg_window *window);
const char *wg_window_renderer(const wg_window *window);
// The CUDA device that the window's GL runs on, or -1.
int wg_window_cuda_device(const wg_window *window);

// The framebuffer, in pixels. False while it is minimised or empty: draw nothing and do not swap.
bool wg_window_pixels(const wg_window *window, int *width, int *height);
void wg_window_set_fullscreen(wg_window *window, bool fullscreen);
// Binds the window's framebuffer, sets the viewport to all of it and clears it.
void wg_window_clear(wg_window *window, float red, float green, float blue);
// What GL has drawn since the last swap, as RGBA8 in host memory; free(rgba8->data).
bool wg_window_capture(wg_window *window, wg_array *rgba8, wg_error *error);
void wg_window_swap(wg_window *window);
// On Wayland, a swap waits for as long as nobody sees the window.
bool wg_window_swap_may_rest(void);

// False unless GL has drawn all that it was given within `seconds`. Any later call may then block.
bool wg_window_finish(wg_window *window, double seconds);
extern const char wg_gl_stuck[]; // says so, with the remedy from its second line on
