// The answer to the exercise of lesson 5. It runs with that lesson's directives.
#include "wg_math.cuh"

__global__ void queue_up(uchar4 *pixels, int width, int height, unsigned *next_ticket, float moment)
{
    __shared__ unsigned ticket;
    unsigned blocks = gridDim.x * gridDim.y;
    if (threadIdx.x == 0 && threadIdx.y == 0)
        ticket = blockIdx.x * gridDim.y + blockIdx.y; // the answer
    __syncthreads();

    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float when = (ticket + 0.5f) / blocks;
    float3 color = wg::gradient(when, 0x1d1160, 0x7a1fa2, 0xe8436b, 0xff9a4d, 0xfff0b8);
    if (when > moment)
        color = wg::rgb(0x1a1c26);
    bool gap = threadIdx.x == 0 || threadIdx.y == 0;
    pixels[y * width + x] = wg::to_rgba8(gap ? 0.4f * color : color);
}
