// wg: title "Three homes for a table"
// This map is a height for each pixel, and a table that turns heights into colours. The table can
// live in three kinds of memory. The picture is the same, but on a GPU the time is not.
//
// Constant memory answers one address at a time. It is ideal when a whole warp wants the same
// entry, and slow when all 32 differ. It holds only 64 KB.
//
// Global memory and a 1D texture both go through a cache that serves many addresses at once. The
// texture also clamps the index for you, and can blend between entries.

// wg: param memory default=texture choices=texture,constant,global "Where the table is read from"
// wg: param scatter default=0 min=0 max=1 "How far each look-up strays from the true height"
// wg: param lookups default=1 min=1 max=256 scale=log "How many each pixel takes the mean of"
// wg: param ENTRIES min=2 max=8192 scale=log "The table's length. Each entry takes 16 bytes"
// wg: buffer table size=ENTRIES init=land_color((i+0.5f)/ENTRIES)
// wg: texture ramp from=table filter=point address=clamp coords=texel
// wg: pass paint<TEXTURE> as=from_texture if=memory==texture bind=entries:table
// wg: pass paint<CONSTANT> as=from_constant if=memory==constant bind=entries:table
// wg: pass paint<GLOBAL> as=from_global if=memory==global bind=entries:table

// wg: try "Scatter many look-ups, and time the texture against constant memory." scatter=0.2 lookups=64 against=memory=constant view=compare
// wg: try "The same, against global memory." scatter=0.2 lookups=64 against=memory=global view=compare
// wg: try "Ask for 4,097 entries: one more than constant memory holds." memory=constant ENTRIES=4097
// wg: exercise against=answers/11-lookup.cu tolerance=1 "Read the table from its far end, so that the peaks become lakes."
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

// `entries` and `ramp` hold the same numbers as `table`.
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
        if (MEMORY == TEXTURE)
            sum += tex1D<float4>(ramp, i + 0.5f);
        else if (MEMORY == CONSTANT)
            sum += table[clamp(i, 0, ENTRIES - 1)];
        else
            sum += entries[clamp(i, 0, ENTRIES - 1)];
    }
    pixels[y * width + x] = wg::to_rgba8(sum / lookups);
}
