// The answer to the exercise of lesson 14. It runs with that lesson's directives.
#include "wg_math.cuh"

#define WAVES 7
#define FAST 0

__host__ __device__ float cosine(float angle)
{
#if FAST && defined(__CUDA_ARCH__)
    return __cosf(angle);
#else
    return cosf(angle);
#endif
}

__host__ __device__ float crystal(float2 p, float phase)
{
    float sum = 0;
#pragma unroll
    for (int i = 0; i < WAVES; i++) {
        float turn = wg::pi * i / WAVES;
        sum += (i % 2 ? -1 : 1) * cosine(p.x * cosf(turn) + p.y * sinf(turn) + phase); // the answer
    }
    return sum / sqrtf(WAVES);
}

__global__ void draw(uchar4 *pixels, int width, int height, float time, float scale)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float level = 0.45f + 0.27f * crystal(scale * wg::centered(x, y, width, height), 0.6f * time);
    float3 color = wg::gradient(level, 0x30d0c0, 0x0c4a6e, 0x0a0c24, 0x8a2a6a, 0xff9a4d, 0xfff4d0);
    pixels[y * width + x] = wg::to_rgba8(color);
}
