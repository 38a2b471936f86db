// wg: title "Edges and convolution"
// A convolution replaces each pixel by a weighted sum of it and its neighbours. Nine numbers make
// all the difference between a blur, a sharper picture and a relief: choose `convolve`, and edit
// them.
//
// The two edge effects convolve twice, with Sobel's weights, for the slope of brightness across
// and down. Where it is steep there is an edge, and `neon` colours each by the way it faces.
//
// Neighbouring threads read mostly the same texels, which is just what the texture cache is for.

// wg: texture photo file=photo.png address=mirror
// wg: param effect default=neon choices=neon,ink,convolve "Two ways to draw edges, or your own weights"
// wg: param reach default=1 min=0.25 max=8 scale=log "How far away the neighbours are, in texels"
// wg: param divider default=0.42,0.5 widget=point "The photo stays as it is to its left"
// wg: param strength default=1.8 min=0.2 max=10 scale=log group=Edges "How faint an edge still shows"
// wg: param weights default=0,-1,0,-1,5,-1,0,-1,0 widget=matrix group=Convolve "Divided by their sum, unless that is 0"
// wg: param offset default=0 min=-1 max=1 group=Convolve "Added afterwards, so that negative sums show"

// wg: preset ink effect=ink strength=2.5
// wg: preset sharpen effect=convolve weights=0,-1,0,-1,5,-1,0,-1,0 offset=0
// wg: preset soften effect=convolve weights=1,2,1,2,4,2,1,2,1 offset=0 reach=1.5
// wg: preset emboss effect=convolve weights=-2,-1,0,-1,0,1,0,1,2 offset=0.5
// wg: preset laplacian effect=convolve weights=-1,-1,-1,-1,8,-1,-1,-1,-1 offset=0.5
#include "wg_math.cuh"

enum Effect { NEON, INK, CONVOLVE };

struct Neighbours {
    float3 colors[9]; // row by row, from the top left

    __device__ float3 convolve(const mat3 &weights) const
    {
        float3 sum = {};
        float total = 0;
        for (int i = 0; i < 9; i++) {
            sum += weights.m[i] * colors[i];
            total += weights.m[i];
        }
        return fabsf(total) > 1e-4f ? sum / total : sum;
    }

    // Each of Sobel's two takes a difference one way, and smooths the other way.
    __device__ float2 slope() const
    {
        mat3 across = {{-1, 0, 1, -2, 0, 2, -1, 0, 1}};
        return {wg::luminance(convolve(across)), wg::luminance(convolve(wg::transpose(across)))};
    }
};

__device__ Neighbours gather(cudaTextureObject_t photo, float2 middle, float2 step)
{
    Neighbours near;
    for (int i = 0; i < 9; i++) {
        float2 uv = middle + step * make_float2(i % 3 - 1, i / 3 - 1);
        near.colors[i] = make_float3(tex2D<float4>(photo, uv.x, uv.y));
    }
    return near;
}

__device__ float3 draw_edge(float2 slope, float3 color, int effect)
{
    float edge = 1 - expf(-length(slope));
    if (effect == INK)
        return lerp(lerp(wg::rgb(0xfbf4e4), color, 0.3f), wg::rgb(0x1c1a2e),
                    smoothstep(0.1f, 1, edge));
    float hue = atan2f(slope.y, slope.x) / (2 * wg::pi) + 0.8f;
    return 0.07f * color + wg::hsv(hue, 1 - 0.6f * edge * edge, edge);
}

__global__ void filters(uchar4 *pixels, int width, int height, cudaTextureObject_t photo,
                        int photo_width, int photo_height, int effect, float reach, float2 divider,
                        float strength, mat3 weights, float offset)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float2 uv = wg::cover(x, y, width, height, photo_width, photo_height);
    Neighbours near = gather(photo, uv, reach / make_float2(photo_width, photo_height));
    float3 color = near.colors[4];
    float past_divider = x - divider.x * width;
    if (past_divider >= 0 && effect == CONVOLVE)
        color = near.convolve(weights) + offset;
    else if (past_divider >= 0)
        color = draw_edge(near.slope() * strength, color, effect);
    else if (past_divider >= -2)
        color = make_float3(1);
    pixels[y * width + x] = wg::to_rgba8(color);
}
