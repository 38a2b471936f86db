// wg: title "Plasma"
// Every pixel has a thread of its own, and every thread works out its colour from nothing but its
// position and the time. No thread knows what its neighbours did.
//
// The trick is to bend space before painting it. Each fold pushes the point sideways by a wave of
// its height, and upwards by a wave of its width. Set `folds` to 0 to see the plain stripes.

// wg: param folds default=8 min=0 max=10 "How many times space is bent"
// wg: param bend default=0.8 min=0 max=1.5 "How far each fold pushes"
// wg: param scale default=2.8 min=0.3 max=10 scale=log "How much of the pattern is in view"
// wg: param speed default=0.3 min=0 max=2 "How fast it flows"
// wg: param palette default=sunset choices=sunset,lagoon,ember,rainbow "The colours"
// wg: param gloss default=0.6 min=0 max=1 "Light on the crests"

// wg: preset stripes folds=0 scale=4
// wg: preset marble folds=10 bend=0.9 scale=3 palette=lagoon
// wg: preset lava folds=4 bend=0.8 speed=0.15 palette=ember
// wg: preset oil folds=8 bend=1.1 scale=1.2 palette=rainbow gloss=1
#include "wg_math.cuh"

enum Palette { SUNSET, LAGOON, EMBER, RAINBOW };

__device__ float3 paint(float t, int palette)
{
    switch (palette) {
    case SUNSET:
        return wg::gradient(t, 0x0b0b2b, 0x2a1670, 0x8a1f8f, 0xe8436b, 0xff9a4d, 0xffe9b0);
    case LAGOON:
        return wg::gradient(t, 0x03101f, 0x06355e, 0x087f9c, 0x2cc9b5, 0xa6f0cf, 0xfffbe8);
    case EMBER:
        return wg::gradient(t, 0x080304, 0x2b0709, 0x86130b, 0xe0470c, 0xffa51f, 0xfff2b8);
    default:
        return wg::hsv(0.72f - 0.9f * t, 0.75f, 0.15f + 0.85f * t);
    }
}

__global__ void plasma(uchar4 *pixels, int width, int height, float time, int folds, float bend,
                       float scale, float speed, int palette, float gloss)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return; // the grid is rounded up, so some threads have no pixel

    float2 p = wg::centered(x, y, width, height) * scale;
    float phase = time * speed;
    for (int fold = 1; fold <= folds; fold++) {
        p.x += bend / fold * sinf(1.3f * fold * p.y + phase + 1.7f * fold);
        p.y += bend / fold * sinf(1.1f * fold * p.x - 0.8f * phase + 0.6f * fold);
    }

    float wave = 1.2f * p.x + 1.6f * p.y + phase;
    float crest = smoothstep(0.9f, 1.f, sinf(wave + 0.9f));
    float3 color = paint(0.5f + 0.48f * sinf(wave), palette);
    pixels[y * width + x] = wg::to_rgba8(color + 0.3f * gloss * crest * crest);
}
