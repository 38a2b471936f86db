// The whole of CUDA-OpenGL interop: a kernel writes into an OpenGL buffer, and OpenGL draws that
// buffer. No pixel ever visits the host.
//
//     nvcc interop.cu -o interop -lglfw -lGLEW -lGL
//     ./interop [FRAMES]
#include <GL/glew.h> // before any other GL header
#include <GLFW/glfw3.h>
#include <cuda_gl_interop.h>

#include <cstdio>
#include <cstdlib>

constexpr int WIDTH = 1280, HEIGHT = 720;

__global__ void ripple(uchar4 *pixels, int width, int height, float time)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float wave = 0.5f + 0.5f * cosf(hypotf(x - width / 2, y - height / 2) / 12 - 4 * time);
    pixels[y * width + x] = make_uchar4(255 * x / width, 255 * wave, 255 * y / height, 255);
}

bool succeeded(cudaError_t code, const char *step)
{
    if (code != cudaSuccess)
        fprintf(stderr, "%s: %s\n", step, cudaGetErrorString(code));
    return code == cudaSuccess;
}

// From map to unmap the buffer is CUDA's, and OpenGL must leave it alone.
bool compute(cudaGraphicsResource_t resource, float time)
{
    uchar4 *pixels; // may differ at every map
    size_t bytes;
    if (!succeeded(cudaGraphicsMapResources(1, &resource), "map") ||
        !succeeded(cudaGraphicsResourceGetMappedPointer((void **)&pixels, &bytes, resource), "get"))
        return false;
    dim3 block(16, 16), grid((WIDTH + block.x - 1) / block.x, (HEIGHT + block.y - 1) / block.y);
    ripple<<<grid, block>>>(pixels, WIDTH, HEIGHT, time);
    // Whatever OpenGL does after the unmap waits for the kernel.
    return succeeded(cudaGetLastError(), "launch") &&
           succeeded(cudaGraphicsUnmapResources(1, &resource), "unmap");
}

void draw(GLFWwindow *window)
{
    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    // With a buffer bound for unpacking, the last argument is an offset into it, not a pointer.
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    // OpenGL's row 0 is at the bottom, so the copy turns the picture over.
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glfwSwapBuffers(window);
}

// Returns the pixel buffer. All three objects stay bound, and go with the window.
GLuint create_gl_objects()
{
    GLuint texture, framebuffer, buffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, WIDTH * HEIGHT * sizeof(uchar4), nullptr, GL_DYNAMIC_COPY);
    return buffer;
}

bool run(GLFWwindow *window, long frames)
{
    // Registering is slow, so it is done once. It fails unless OpenGL runs on an NVIDIA GPU.
    cudaGraphicsResource_t resource;
    if (!succeeded(cudaGraphicsGLRegisterBuffer(&resource, create_gl_objects(), 0), "register")) {
        fprintf(stderr, "OpenGL runs on %s\n", (const char *)glGetString(GL_RENDERER));
        return false;
    }
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); frame++) {
        if (!compute(resource, (float)glfwGetTime()))
            return false;
        draw(window);
        glfwPollEvents();
    }
    return succeeded(cudaGraphicsUnregisterResource(resource), "unregister");
}

int main(int argc, char **argv)
{
    long frames = argc > 1 ? strtol(argv[1], nullptr, 10) : -1; // -1 is never reached
    glfwSetErrorCallback([](int, const char *text) { fprintf(stderr, "GLFW: %s\n", text); });
    GLFWwindow *window =
        glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "interop", nullptr, nullptr) : nullptr;
    if (!window)
        return EXIT_FAILURE;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glewInit(); // on Wayland it reports an error although all is well, so ask what it loaded
    if (!GLEW_VERSION_3_0)
        fprintf(stderr, "OpenGL 3.0 is needed\n");
    bool ok = GLEW_VERSION_3_0 && run(window, frames);
    glfwTerminate();
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
