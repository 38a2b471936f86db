#include "present/window.h"

#include "present/gl.h"
#include "present/interop.h"

#include <GLFW/glfw3.h>

struct wg_window {
    GLFWwindow *glfw;
    const char *renderer;
    // GL owes a hidden window no pixels, so that one draws here.
    wg_gl_target off_screen;
    int x, y, width, height; // to return to from full screen
};

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool wg_display_exists(void)
{
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

static const char *glfw_complaint(void)
{
    const char *description = NULL;
    glfwGetError(&description);
    return description ? description : "GLFW gave no reason";
}

static bool start_glfw(wg_error *error)
{
    if (!wg_display_exists())
        return WG_FAIL(error, WG_LACKING,
                       "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
    return glfwInit() || WG_FAIL(error, WG_LACKING, "cannot use the display: %s", glfw_complaint());
}

static bool create(wg_window *window, const wg_window_options *options, wg_error *error)
{
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // a projector stays on while its owner edits
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);      // until it is in its place
    glfwWindowHint(GLFW_FOCUS_ON_SHOW, !options->unfocused);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "warpglass");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "warpglass");
    window->glfw = glfwCreateWindow(options->width, options->height,
                                    options->title ? options->title : "warpglass", NULL, NULL);
    const char *complaint = glfw_complaint();
    if (!window->glfw)
        WG_FAIL(error, WG_LACKING, "cannot open a window with OpenGL 3.3: %s", complaint);
    glfwDefaultWindowHints();
    return window->glfw != NULL;
}

static bool load_gl(wg_window *window, wg_error *error)
{
    glfwMakeContextCurrent(window->glfw);
    glewExperimental = GL_TRUE;
    GLenum status = glewInit();
    // On Wayland GLEW loads all of GL, and then complains that there is no GLX.
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY)
        return WG_FAIL(error, WG_LACKING, "cannot load OpenGL: %s",
                       (const char *)glewGetErrorString(status));
    wg_gl_forget_errors();
    window->renderer = (const char *)glGetString(GL_RENDERER);
    return true;
}

static bool place(wg_window *window, const wg_window_options *options, wg_error *error)
{
    if (options->hidden)
        return wg_gl_target_resize(&window->off_screen, GL_RGBA8, options->width, options->height,
                                   error);
    if (options->has_position)
        glfwSetWindowPos(window->glfw, options->x, options->y);
    glfwShowWindow(window->glfw);
    if (options->maximised)
        glfwMaximizeWindow(window->glfw);
    wg_window_set_fullscreen(window, options->fullscreen);
    glfwSwapInterval(1);
    return true;
}

wg_window *wg_window_open(const wg_window_options *options, wg_error *error)
{
    wg_window *window = WG_NEW(wg_window, 1);
    if (start_glfw(error) && create(window, options, error) && load_gl(window, error) &&
        place(window, options, error))
        return window;
    wg_window_close(window);
    return NULL;
}

// Its GL objects go with its context.
void wg_window_close(wg_window *window)
{
    if (window && window->glfw)
        glfwDestroyWindow(window->glfw);
    free(window);
}

struct GLFWwindow *wg_window_glfw(const wg_window *window)
{
    return window->glfw;
}

const char *wg_window_renderer(const wg_window *window)
{
    return window->renderer;
}

int wg_window_cuda_device(const wg_window *window)
{
    GLFWwindow *current = glfwGetCurrentContext();
    if (current != window->glfw)
        glfwMakeContextCurrent(window->glfw);
    int device = wg_interop_gl_device();
    if (current != window->glfw)
        glfwMakeContextCurrent(current);
    return device;
}

bool wg_window_pixels(const wg_window *window, int *width, int *height)
{
    *width = window->off_screen.width;
    *height = window->off_screen.height;
    if (window->off_screen.framebuffer)
        return true;
    glfwGetFramebufferSize(window->glfw, width, height);
    return *width > 0 && *height > 0 && !glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED);
}

// The one that shows most of the window, so that a window dragged to the projector fills that.
static GLFWmonitor *monitor_under(const wg_window *window)
{
    wg_rect frame = {window->x, window->y, window->width, window->height};
    GLFWmonitor *best = glfwGetPrimaryMonitor();
    double most = 0;
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int x = 0, y = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitors[i], &x, &y, &width, &height);
        wg_rect shown = wg_rect_overlap(frame, (wg_rect){x, y, width, height});
        if (shown.width * shown.height > most) {
            most = shown.width * shown.height;
            best = monitors[i];
        }
    }
    return best;
}

void wg_window_set_fullscreen(wg_window *window, bool fullscreen)
{
    if (fullscreen == (glfwGetWindowMonitor(window->glfw) != NULL))
        return;
    if (!fullscreen) {
        glfwSetWindowMonitor(window->glfw, NULL, window->x, window->y, window->width,
                             window->height, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->glfw, &window->x, &window->y);
    glfwGetWindowSize(window->glfw, &window->width, &window->height);
    GLFWmonitor *monitor = monitor_under(window);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
}

void wg_window_clear(wg_window *window, float red, float green, float blue)
{
    int width, height;
    wg_window_pixels(window, &width, &height);
    glBindFramebuffer(GL_FRAMEBUFFER, window->off_screen.framebuffer);
    glViewport(0, 0, width, height);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

// GL's rows run upwards, and the alpha of a window means nothing.
static void turn_upright_and_opaque(const wg_array *rgba8)
{
    wg_rgba *pixels = rgba8->data;
    size_t width = (size_t)rgba8->width, height = (size_t)rgba8->height;
    for (size_t y = 0; y < (height + 1) / 2; y++) {
        wg_rgba *top = pixels + y * width, *bottom = pixels + (height - 1 - y) * width;
        for (size_t x = 0; x < width; x++) {
            wg_rgba above = top[x], below = bottom[x];
            above.a = below.a = 255;
            top[x] = below;
            bottom[x] = above;
        }
    }
}

bool wg_window_capture(wg_window *window, wg_array *rgba8, wg_error *error)
{
    int width, height;
    if (!wg_window_pixels(window, &width, &height))
        return WG_FAIL(error, WG_LACKING, "cannot take a picture of a minimised window");
    *rgba8 = wg_array_rgba8(NULL, width, height);
    if (!wg_array_alloc(rgba8, error))
        return false;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, window->off_screen.framebuffer);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba8->data);
    turn_upright_and_opaque(rgba8);
    return true;
}

void wg_window_swap(wg_window *window)
{
    // On Wayland the swap of a window that nobody sees never returns.
    if (glfwGetWindowAttrib(window->glfw, GLFW_VISIBLE))
        glfwSwapBuffers(window->glfw);
    else
        glFinish();
}

bool wg_window_swap_may_rest(void)
{
    return is_set("WAYLAND_DISPLAY");
}

bool wg_window_finish(wg_window *window, double seconds)
{
    glfwMakeContextCurrent(window->glfw);
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    GLuint64 nanoseconds = (GLuint64)(WG_MIN(seconds, 1e6) * 1e9);
    if (glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds) == GL_TIMEOUT_EXPIRED)
        return false;
    glDeleteSync(fence);
    return true;
}

const char wg_gl_stuck[] =
    "the graphics driver has stopped drawing\n"
    "If `sudo dmesg` shows Xid 109, the GPU is stuck: restart the machine.\n"
    "Until then, software OpenGL and the cpu back end do without it:\n"
    "  __GLX_VENDOR_LIBRARY_NAME=mesa LIBGL_ALWAYS_SOFTWARE=1 warpglass --backend cpu";
