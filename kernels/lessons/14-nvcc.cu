// wg: title "What nvcc does"
// One `.cu` file holds code for two machines, and `nvcc` parts it. Host code goes to the ordinary
// C++ compiler, with each `<<<...>>>` turned into calls. A function marked `__host__ __device__`
// goes both ways.
//
// Device code first becomes PTX, the assembly language of an imaginary GPU. Then `ptxas` turns that
// into a cubin: the machine code of one real family of GPUs.
//
// A program can carry both. When none of its cubins fits the card, the driver compiles its PTX just
// in time (JIT). That is how old programs run on new GPUs.

// wg: param WAVES min=1 max=15 "How many cross. It is a #define, so a change compiles anew"
// wg: param FAST min=0 max=1 "1 for the GPU's own rough cosine"
// wg: param scale default=45 min=5 max=200 scale=log "An argument, so a change costs nothing"

// wg: try "Follow this file through the compiler." view=compiler
// wg: try "Take 3 waves. The loop is unrolled, so the code shrinks with it." WAVES=3 view=compiler
// wg: try "Use `__cosf`. Dozens of instructions become one `cos.approx`." FAST=1 view=compiler
// wg: exercise against=answers/14-nvcc.cu tolerance=1 "Make `crystal` count every second wave negative, starting with wave 1. The host's copy changes with the device's."
#include <math.h>
#include <stdio.h>

#include "wg_math.cuh"

#define WAVES 7
#define FAST 0

// __CUDA_ARCH__ is defined only while the device's copy is being compiled.
__host__ __device__ float cosine(float angle)
{
#if FAST && defined(__CUDA_ARCH__)
    return __cosf(angle);
#else
    return cosf(angle);
#endif
}

// Straight waves, evenly turned. With 5 or 7 the pattern never repeats: a quasicrystal.
__host__ __device__ float crystal(float2 p, float phase)
{
    float sum = 0;
#pragma unroll
    for (int i = 0; i < WAVES; i++) {
        float turn = wg::pi * i / WAVES; // known to the compiler, which does this line's work
        sum += cosine(p.x * cosf(turn) + p.y * sinf(turn) + phase);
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

// Host code, of which the PTX holds no trace.
int main()
{
    printf("On the host, the middle of the crystal is %g\n", crystal({0, 0}, 0));
    return 0;
}
