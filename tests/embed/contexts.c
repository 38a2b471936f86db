// A caller whose OpenGL context comes from GLX or EGL, as Qt's and SDL's do, keeps it.
#include <EGL/egl.h>
#include <GL/glx.h>

#include "support/display.h"
#include "support/test.h"
#include "warpglass.h"

static void use_two_viewers(bool (*is_untouched)(void))
{
    const float values[] = {1, 2, 3, 4};
    wg_viewer *viewers[2];
    for (int i = 0; i < WG_COUNT(viewers); i++) {
        viewers[i] = wg_viewer_open("viewer", 200, 200);
        REQUIRE(wg_starts_with(wg_viewer_status(viewers[i]), "window") && is_untouched());
        wg_viewer_kind(viewers[i], "a", "image");
    }
    for (int i = 0; i < WG_COUNT(viewers); i++) {
        REQUIRE(wg_viewer_show(viewers[i], "a", wg_array_of(values, WG_FLOAT32, 2, 2), NULL));
        REQUIRE(wg_viewer_frame(viewers[i]) && is_untouched() && !wg_viewer_error(viewers[i]));
        wg_viewer_close(viewers[i]);
        REQUIRE(is_untouched());
    }
}

static GLXContext glx_context;
static GLXDrawable glx_drawable;
static EGLContext egl_context;

static bool contexts_are_the_callers(void)
{
    return glXGetCurrentContext() == glx_context && glXGetCurrentDrawable() == glx_drawable &&
           eglGetCurrentContext() == egl_context;
}

TEST(no_context_stays_none)
{
    test_display_ensure();
    use_two_viewers(contexts_are_the_callers);
}

TEST(a_glx_context_stays_current)
{
    test_display_ensure();
    Display *display = XOpenDisplay(NULL);
    int count = 0;
    const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    const int size[] = {GLX_PBUFFER_WIDTH, 4, GLX_PBUFFER_HEIGHT, 4, None};
    GLXFBConfig *configs = glXChooseFBConfig(display, 0, wanted, &count);
    REQUIRE(count > 0);
    glx_drawable = glXCreatePbuffer(display, configs[0], size);
    glx_context = glXCreateNewContext(display, configs[0], GLX_RGBA_TYPE, NULL, True);
    REQUIRE(glXMakeCurrent(display, glx_drawable, glx_context));
    use_two_viewers(contexts_are_the_callers);
    glXMakeCurrent(display, None, NULL);
    glXDestroyContext(display, glx_context);
    glXDestroyPbuffer(display, glx_drawable);
    glx_context = NULL;
    glx_drawable = None;
    XFree(configs);
    XCloseDisplay(display);
}

TEST(an_egl_context_stays_current)
{
    test_display_ensure();
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) ||
        !eglChooseConfig(display, (const EGLint[]){EGL_NONE}, &config, 1, &count) || count == 0)
        skip();
    egl_context = eglCreateContext(display, config, EGL_NO_CONTEXT,
                                   (const EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
    REQUIRE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl_context));
    use_two_viewers(contexts_are_the_callers);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, egl_context);
    eglTerminate(display);
}

TEST_MAIN(cmocka_unit_test(no_context_stays_none), cmocka_unit_test(a_glx_context_stays_current),
          cmocka_unit_test(an_egl_context_stays_current))
