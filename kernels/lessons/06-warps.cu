// wg: title "Warps and divergence"
// A block's threads run in warps of 32, in order of their IDs. A warp carries out one instruction
// at a time, for all of its threads together.
//
// When they disagree at an `if`, the warp takes both ways in turn, and those on the other side sit
// idle. This is divergence. The result is still right, but it costs the time of both branches.
//
// Here the stripes choose between two long sums, fire and water. A branch as short as `a = b` would
// not show it, since the compiler replaces that with a choice between two values.

// wg: param stripe default=160 min=1 max=512 scale=log "The width of each, in pixels"
// wg: param rounds default=12 min=1 max=200 scale=log "How much work each branch does"
// wg: pass weave block=32,8

// wg: try "Stripes of 48. A warp is 32 pixels of a row, so every third one is split." stripe=48 overlay=divergence
// wg: try "Stripes of 8 split every warp. On a GPU, watch the kernel's time double." stripe=8 overlay=divergence
// wg: try "The same stripes, in blocks 8 wide. Each warp is now 8 by 4 pixels, and agrees again." stripe=8 block=8,32 overlay=divergence
// wg: exercise against=answers/06-warps.cu tolerance=1 "Lay the stripes flat, with fire at the top. Then no warp is split, however thin they are."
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
    if (x / stripe % 2 == 0)
        color = fire(p, 0.5f * time, rounds);
    else
        color = water(p, 0.5f * time, rounds);
    pixels[y * width + x] = wg::to_rgba8(color);
}
