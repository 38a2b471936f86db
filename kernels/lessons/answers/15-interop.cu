// The answer to the exercise of lesson 15. It runs with that lesson's directives.
#include "wg_math.cuh"

__global__ void pond(uchar4 *pixels, int width, int height, float time, float2 source,
                     float ripples)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float first = hypotf(x - 0.38f * width, y - 0.56f * height) / height;
    float second = hypotf(x - source.x * width, y - source.y * height) / height;
    float level = __cosf(ripples * first - 3 * time) / (1 + 2 * first) +
                  __cosf(ripples * second - 3 * time) / (1 + 2 * second);
    float3 color =
        wg::gradient(0.42f + 0.4f * level, 0x030818, 0x0a2a6a, 0x1478b8, 0x5fe0d8, 0xffffff);
    pixels[(height - 1 - y) * width + x] = wg::to_rgba8(color); // the answer
}
