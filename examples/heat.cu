// Heat spreads from two moving sources, and libwarpglass shows it. The lines marked "viewer" are
// all that was added to the solver. With no display the frames become PNG files.
//
//     nvcc heat.cu -o heat $(pkg-config --cflags --libs warpglass)
//     ./heat [FRAMES]
#include <warpglass.h> // viewer

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

constexpr int WIDTH = 768, HEIGHT = 512;

// One explicit step, stable for rates up to 0.25. No heat leaves through the edges.
__global__ void diffuse(float *next, const float *now, float rate)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= WIDTH || y >= HEIGHT)
        return;
    float here = now[y * WIDTH + x];
    float around = now[y * WIDTH + max(x - 1, 0)] + now[y * WIDTH + min(x + 1, WIDTH - 1)] +
                   now[max(y - 1, 0) * WIDTH + x] + now[min(y + 1, HEIGHT - 1) * WIDTH + x];
    next[y * WIDTH + x] = here + rate * (around - 4 * here);
}

// Holds a hot disc and a cold one, on opposite sides of the middle, at their temperatures.
__global__ void hold_sources(float *field, float2 offset)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= WIDTH || y >= HEIGHT)
        return;
    float dx = x - WIDTH / 2, dy = y - HEIGHT / 2;
    if (hypotf(dx - offset.x, dy - offset.y) < 20)
        field[y * WIDTH + x] = 100;
    if (hypotf(dx + offset.x, dy + offset.y) < 20)
        field[y * WIDTH + x] = -100;
}

cudaError_t solve(float *now, float *next, long frames)
{
    float rate = 0.2f;
    int steps = 20;
    wg_viewer *viewer = wg_viewer_open("Heat", 0, 0);              // viewer
    wg_viewer_slider(viewer, "rate", &rate, 0, 0.25f);             // viewer
    wg_viewer_slider_int(viewer, "steps a frame", &steps, 1, 200); // viewer
    wg_viewer_colormap(viewer, "temperature", "coolwarm");         // viewer

    dim3 block(32, 8), grid((WIDTH + block.x - 1) / block.x, (HEIGHT + block.y - 1) / block.y);
    double time = 0;
    for (long frame = 0; frame != frames && cudaPeekAtLastError() == cudaSuccess; frame++) {
        for (int step = 0; step < steps; step++, time += 0.001) {
            hold_sources<<<grid, block>>>(now, make_float2(280 * cos(time), 170 * sin(1.7 * time)));
            diffuse<<<grid, block>>>(next, now, rate);
            std::swap(now, next);
        }
        wg_viewer_show(viewer, "temperature", wg_array_of(now, WG_FLOAT32, WIDTH, HEIGHT),
                       0);            // viewer
        if (!wg_viewer_frame(viewer)) // viewer
            break;
    }
    puts(wg_viewer_error(viewer) ? wg_viewer_error(viewer) : wg_viewer_status(viewer)); // viewer
    wg_viewer_close(viewer);                                                            // viewer
    return cudaDeviceSynchronize();
}

int main(int argc, char **argv)
{
    long frames = argc > 1 ? strtol(argv[1], nullptr, 10) : 100000;
    float *fields = nullptr;
    size_t bytes = 2 * sizeof(float) * WIDTH * HEIGHT;
    cudaError_t code = cudaMalloc(&fields, bytes);
    if (code == cudaSuccess)
        code = cudaMemset(fields, 0, bytes);
    if (code == cudaSuccess)
        code = solve(fields, fields + WIDTH * HEIGHT, frames);
    cudaFree(fields);
    if (code != cudaSuccess)
        fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(code));
    return code == cudaSuccess ? EXIT_SUCCESS : EXIT_FAILURE;
}
