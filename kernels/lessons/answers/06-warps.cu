// The answer to the exercise of lesson 6. It runs with that lesson's directives.
#include "wg_math.cuh"

__device__ float3 fire(float2 p, float time, int rounds)
{
    for (int i = 1; i <= rounds; i++) {
        p.x += 0.7f / i * __sinf(1.5f * i * p.y - time);
        p.y += 0.4f / i * __sinf(2.1f * i * p.x + i);
    }
    return wg::gradient(0.5f + 0.5f * __sinf(2 * p.x + p.y), 0x3a0812, 0xd8361c, 0xffa52f,
                        0xfff2b8);
}

__device__ float3 water(float2 p, float time, int rounds)
{
    for (int i = 1; i <= rounds; i++) {
        p.y += 0.5f / i * __cosf(1.7f * i * p.x + 0.6f * time);
        p.x -= 0.5f / i * __cosf(1.2f * i * p.y - i);
    }
    return wg::gradient(0.5f + 0.5f * __cosf(4 * p.y), 0x04162e, 0x0a5a9c, 0x2cc9d5, 0xe4fff8);
}

__global__ void weave(uchar4 *pixels, int width, int height, float time, int stripe, int rounds)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float2 p = wg::centered(x, y, width, height);
    float3 color;
    if (y / stripe % 2 == 0) // the answer
        color = fire(p, 0.5f * time, rounds);
    else
        color = water(p, 0.5f * time, rounds);
    pixels[y * width + x] = wg::to_rgba8(color);
}
