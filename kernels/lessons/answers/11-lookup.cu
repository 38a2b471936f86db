// The answer to the exercise of lesson 11. It runs with that lesson's directives.
#include "wg_math.cuh"

#define ENTRIES 64

enum Memory { TEXTURE, CONSTANT, GLOBAL };

__constant__ float4 table[ENTRIES];

__device__ float4 land_color(float level)
{
    float3 sea = wg::gradient(2 * level, 0x061230, 0x0a2a5e, 0x12609c, 0x5fd0d0);
    float3 land = wg::gradient(2 * level - 1, 0xf0e0a8, 0x5aa850, 0x24683c, 0x8a7058, 0xffffff);
    return make_float4(level < 0.5f ? sea : land, 1);
}

template <int MEMORY>
__global__ void paint(uchar4 *pixels, int width, int height, cudaTextureObject_t ramp,
                      const float4 *entries, float scatter, int lookups)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float level = 0.5f + 0.75f * wg::fbm(1.5f * wg::centered(x, y, width, height) + 7, 6);
    wg::rng rng = {wg::hash(x, y)};
    float4 sum = {};
    for (int k = 0; k < lookups; k++) {
        int i = (int)(ENTRIES * (level + scatter * (rng.next() - 0.5f)));
        i = ENTRIES - 1 - i; // the answer
        if (MEMORY == TEXTURE)
            sum += tex1D<float4>(ramp, i + 0.5f);
        else if (MEMORY == CONSTANT)
            sum += table[clamp(i, 0, ENTRIES - 1)];
        else
            sum += entries[clamp(i, 0, ENTRIES - 1)];
    }
    pixels[y * width + x] = wg::to_rgba8(sum / lookups);
}
