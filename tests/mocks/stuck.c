// Preloaded, this plays a GPU that has stopped drawing: no fence is passed, and no swap returns.
#include <GL/glew.h>
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <unistd.h>

static GLenum time_out(GLsync fence, GLbitfield flags, GLuint64 nanoseconds)
{
    (void)fence, (void)flags, (void)nanoseconds;
    return GL_TIMEOUT_EXPIRED;
}

GLenum glewInit(void)
{
    GLenum status = (__extension__(__typeof__(glewInit) *) dlsym(RTLD_NEXT, "glewInit"))();
    *(PFNGLCLIENTWAITSYNCPROC *)dlsym(RTLD_DEFAULT, "__glewClientWaitSync") = time_out;
    return status;
}

void glfwSwapBuffers(GLFWwindow *window)
{
    (void)window;
    for (;;)
        pause();
}
