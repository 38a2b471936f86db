#include "embed/gl_scope.h"

#include <GLFW/glfw3.h>

#include "present/window.h"

// A thread cannot have a context of GLX and one of EGL, and GLFW lets go only of its own.
static void release_foreign(const wg_gl_scope *scope)
{
    if (scope->glx.context)
        glXMakeContextCurrent(scope->glx.display, None, None, NULL);
    if (scope->egl.context)
        eglMakeCurrent(scope->egl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

wg_gl_scope wg_gl_enter(GLFWwindow *window)
{
    wg_gl_scope scope = {
        .has_glfw = window || (wg_display_exists() && glfwInit()),
        .glx = {glXGetCurrentDisplay(), glXGetCurrentDrawable(), glXGetCurrentReadDrawable(),
                glXGetCurrentContext()},
        .egl = {eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                eglGetCurrentSurface(EGL_READ), eglGetCurrentContext()},
    };
    if (!scope.has_glfw)
        return scope;
    scope.glfw = glfwGetCurrentContext();
    release_foreign(&scope);
    glfwMakeContextCurrent(window);
    return scope;
}

void wg_gl_leave(const wg_gl_scope *scope)
{
    if (!scope->has_glfw)
        return;
    glfwMakeContextCurrent(scope->glfw);
    if (eglQueryAPI() != scope->egl.api)
        eglBindAPI(scope->egl.api);
    if (scope->glx.context && scope->glx.context != glXGetCurrentContext())
        glXMakeContextCurrent(scope->glx.display, scope->glx.draw, scope->glx.read,
                              scope->glx.context);
    if (scope->egl.context && scope->egl.context != eglGetCurrentContext())
        eglMakeCurrent(scope->egl.display, scope->egl.draw, scope->egl.read, scope->egl.context);
}
