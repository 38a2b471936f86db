// Preloaded, this gives an X display the ways of Wayland on a dense monitor: GLEW finds no GLX, a
// screen coordinate is two pixels, and the swap of a hidden window never returns (here it aborts).
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <stdlib.h>

#define REAL(name) (__extension__(__typeof__(name) *) dlsym(RTLD_NEXT, #name))

enum { DENSITY = 2, NO_GLX_DISPLAY = 4 };

unsigned glewInit(void);
unsigned glewInit(void)
{
    unsigned status = REAL(glewInit)();
    return status ? status : NO_GLX_DISPLAY;
}

GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor,
                             GLFWwindow *share)
{
    return REAL(glfwCreateWindow)(width * DENSITY, height * DENSITY, title, monitor, share);
}

void glfwGetWindowSize(GLFWwindow *window, int *width, int *height)
{
    REAL(glfwGetWindowSize)(window, width, height);
    if (width)
        *width /= DENSITY;
    if (height)
        *height /= DENSITY;
}

void glfwGetCursorPos(GLFWwindow *window, double *xpos, double *ypos)
{
    REAL(glfwGetCursorPos)(window, xpos, ypos);
    *xpos /= DENSITY;
    *ypos /= DENSITY;
}

static GLFWcursorposfun listener;

static void on_move(GLFWwindow *window, double x, double y)
{
    listener(window, x / DENSITY, y / DENSITY);
}

GLFWcursorposfun glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback)
{
    GLFWcursorposfun before = listener;
    listener = callback;
    REAL(glfwSetCursorPosCallback)(window, callback ? on_move : NULL);
    return before;
}

void glfwSwapBuffers(GLFWwindow *window)
{
    if (!REAL(glfwGetWindowAttrib)(window, GLFW_VISIBLE))
        abort();
    REAL(glfwSwapBuffers)(window);
}
