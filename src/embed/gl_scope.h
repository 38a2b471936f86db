// Puts the thread's OpenGL context aside and back, whether GLFW, GLX or EGL made it current.
#pragma once

#include <EGL/egl.h>
#include <GL/glx.h>
#include <stdbool.h>

struct GLFWwindow;

typedef struct {
    bool has_glfw;
    struct GLFWwindow *glfw;
    struct {
        Display *display;
        GLXDrawable draw, read;
        GLXContext context;
    } glx;
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLSurface draw, read;
        EGLContext context;
    } egl;
} wg_gl_scope;

// Makes the context of `window` current. With NULL, it only makes way for a window to be opened.
wg_gl_scope wg_gl_enter(struct GLFWwindow *window);
void wg_gl_leave(const wg_gl_scope *scope);
