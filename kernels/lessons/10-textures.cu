// wg: title "Textures"
// A texture is an array that is read through a special unit of the GPU. You ask for a place, not an
// index, and three settings decide the answer. Both halves here read the same nine texels, which
// lie inside the white frame.
//
// The filter says what lies between texels: `point` takes the nearest, and `linear` blends four.
// The address mode says what lies beyond the edge: `wrap`, `clamp`, `mirror` or `border`.
//
// Normalized coordinates run from 0 to 1, whatever the size. Otherwise they count texels, whose
// middles are at 0.5, 1.5 and so on.

// wg: buffer texels size=3,3 type=uchar4 values=240,70,80,255,255,160,60,255,255,230,140,255,130,50,170,255,250,245,235,255,60,200,150,255,30,30,100,255,40,110,230,255,70,210,240,255
// wg: texture left from=texels filter=point address=wrap
// wg: texture right from=texels filter=linear address=wrap
// wg: param reach default=3 min=1 max=12 "How far the coordinates run across each half"

// wg: try "Beyond the edge: `clamp` repeats the last texel, and `mirror` turns back." left.address=clamp right.filter=point right.address=mirror
// wg: try "`border` is black outside, and the linear filter blends with that too." left.address=border right.address=border
// wg: try "Count in texels on the right. The frame now holds just one, and `wrap` no longer works." right.filter=point right.coords=texel reach=7
// wg: exercise against=answers/10-textures.cu tolerance=1 "Fetch from half a texel further right and further down. In normalized coordinates, how far is that?"
#include "wg_math.cuh"

__global__ void sample(uchar4 *pixels, int width, int height, cudaTextureObject_t left,
                       cudaTextureObject_t right, float reach)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    // Each half has (0.5, 0.5) in its middle.
    bool is_left = x < width / 2;
    float pixel = 2 * reach / width;
    float u = 0.5f + (x + 0.5f - (is_left ? 0.25f : 0.75f) * width) * pixel;
    float v = 0.5f + (y + 0.5f - 0.5f * height) * pixel;
    float4 color = is_left ? tex2D<float4>(left, u, v) : tex2D<float4>(right, u, v);

    float outside = (fmaxf(fabsf(u - 0.5f), fabsf(v - 0.5f)) - 0.5f) / pixel;
    if (outside > 0)
        color = outside < 3 ? make_float4(1) : 0.6f * color;
    if (abs(x - width / 2) < 4)
        color = make_float4(0.06f);
    pixels[y * width + x] = wg::to_rgba8(color);
}
