// wg: title "Image warp"
// A 3x3 matrix turns, stretches and tilts a photo. Its top left four numbers are the axes, its
// last column moves, and its last row adds perspective. Drop a photo of your own on the window.
//
// The kernel works backwards. Each thread takes its pixel through the inverse matrix and asks the
// texture what lies there, so that no pixel is missed or written twice.
//
// Zoom in to compare the filters. Linear is free, since the texture unit blends four texels by
// itself. Bicubic weighs sixteen, and the tuned kernel gets those from nine blended fetches.

// wg: texture photo file=photo.png filter=linear address=border
// wg: param matrix default=0.94,-0.04,-0.16,0.1,0.8,0,-0.14,0.05,1 widget=matrix "From the photo to the canvas; y runs from -1 up to 1"
// wg: param angle default=0 min=-180 max=180 "Turns the photo first, in degrees"
// wg: param zoom default=1 min=0.1 max=64 scale=log "Enlarges the photo first"
// wg: param filter default=bicubic choices=nearest,linear,bicubic "What lies between texels"
// wg: param method default=tuned choices=plain,tuned "The same picture, at two speeds"

// wg: pass warp_plain if=method==plain
// wg: pass warp_tuned<NEAREST> as=tuned_nearest if=method==tuned&&filter==nearest threads=width,(height+ROWS-1)/ROWS block=16,8
// wg: pass warp_tuned<LINEAR> as=tuned_linear if=method==tuned&&filter==linear threads=width,(height+ROWS-1)/ROWS block=16,8
// wg: pass warp_tuned<BICUBIC> as=tuned_bicubic if=method==tuned&&filter==bicubic threads=width,(height+ROWS-1)/ROWS block=16,8

// wg: preset identity matrix=1,0,0,0,1,0,0,0,1
// wg: preset shear matrix=0.8,0.5,0,0,0.8,0,0,0,1
// wg: preset floor matrix=0.7,0,0,0,0.9,0,0,0.7,1 photo.address=mirror
// wg: preset kaleidoscope matrix=1,0,0,0,1,0,0,0,1 angle=30 zoom=0.3 photo.address=mirror
// wg: preset texels matrix=1,0,0,0,1,0,0,0,1 angle=12 zoom=16 filter=nearest
#include "wg_math.cuh"

enum Filter { NEAREST, LINEAR, BICUBIC };

struct Photo {
    cudaTextureObject_t texture;
    float2 size, texel; // in texels, and one texel as a share of the whole

    // The texture's coordinates run from 0 to 1. Ours count texels, whose middles are at
    // 0.5, 1.5...
    __device__ float4 at(float u, float v) const
    {
        return tex2D<float4>(texture, u * texel.x, v * texel.y);
    }
};

__device__ Photo open_photo(cudaTextureObject_t texture, int width, int height)
{
    float2 size = make_float2(width, height);
    return {texture, size, 1 / size};
}

// One matrix for the whole way back from a pixel to a texel. Read the product from the right.
__device__ mat3 pixel_to_texel(int width, int height, float2 size, mat3 matrix, float angle,
                               float zoom)
{
    float pixel = 2.f / height, half = size.y / 2;
    float c = cospif(angle / 180) * half / zoom, s = sinpif(angle / 180) * half / zoom;
    mat3 centre = {{pixel, 0, (1 - width) * pixel / 2, 0, -pixel, 1 - pixel / 2, 0, 0, 1}};
    mat3 turn_back = {{c, s, size.x / 2, s, -c, half, 0, 0, 1}};
    return turn_back * wg::inverse(matrix) * centre;
}

// The Catmull-Rom curve's weights for four texels in a row. The middle two weigh `pair` together,
// and the second of them has `share` of that, in 256ths like the texture unit's own weights.
struct Cubic {
    float first; // the middle of the first of those two texels
    float before, pair, share, after;
};

__device__ Cubic cubic_at(float p)
{
    float first = floorf(p - 0.5f) + 0.5f, t = p - first, s = 1 - t;
    float dip = -0.5f * t * s, pair = 1 - dip;
    float second = 1 + s * s * (1.5f * s - 2.5f);
    return {first, dip * s, pair, rintf(256 * __fdividef(second, pair)) / 256, dip * t};
}

__device__ float4 bicubic_from_16(Photo photo, Cubic x, Cubic y)
{
    auto row = [&](float v) {
        float4 middle = lerp(photo.at(x.first, v), photo.at(x.first + 1, v), x.share);
        return x.before * photo.at(x.first - 1, v) + x.pair * middle +
               x.after * photo.at(x.first + 2, v);
    };
    float4 middle = lerp(row(y.first), row(y.first + 1), y.share);
    return y.before * row(y.first - 1) + y.pair * middle + y.after * row(y.first + 2);
}

// One fetch at the right spot between the middle texels blends them by itself. That leaves three
// fetches each way.
__device__ float4 bicubic_from_9(Photo photo, Cubic x, Cubic y)
{
    auto row = [&](float v) {
        return x.before * photo.at(x.first - 1, v) + x.pair * photo.at(x.first + x.share, v) +
               x.after * photo.at(x.first + 2, v);
    };
    return y.before * row(y.first - 1) + y.pair * row(y.first + y.share) +
           y.after * row(y.first + 2);
}

// The colour that the matrix brings to pixel (x, y).
__device__ uchar4 warp_pixel(Photo photo, const mat3 &back, int x, int y, int filter, bool tuned)
{
    // back * (x, y, 1), spelled out so that the compiler rounds it alike in every kernel.
    auto row = [&](int i) {
        return fmaf(back.m[3 * i + 1], y, fmaf(back.m[3 * i], x, back.m[3 * i + 2]));
    };
    float depth = row(2), scale = __fdividef(1, depth);
    float2 p = {__fmul_rn(row(0), scale), __fmul_rn(row(1), scale)};
    float4 color;
    if (filter == NEAREST)
        color = photo.at(floorf(p.x) + 0.5f, floorf(p.y) + 0.5f);
    else if (filter == LINEAR)
        color = photo.at(p.x, p.y);
    else if (tuned)
        color = bicubic_from_9(photo, cubic_at(p.x), cubic_at(p.y));
    else
        color = bicubic_from_16(photo, cubic_at(p.x), cubic_at(p.y));
    return wg::to_rgba8(depth > 0 ? color : float4{}); // beyond the horizon there is nothing
}

__global__ void warp_plain(uchar4 *pixels, int width, int height, cudaTextureObject_t photo,
                           int photo_width, int photo_height, mat3 matrix, float angle, float zoom,
                           int filter)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    Photo source = open_photo(photo, photo_width, photo_height);
    mat3 back = pixel_to_texel(width, height, source.size, matrix, angle, zoom);
    pixels[y * width + x] = warp_pixel(source, back, x, y, filter, false);
}

#define ROWS 8

// Each thread takes a short column of pixels. It sets up the matrix once for all of them, and asks
// for all their texels before it needs the first, so the waits for memory overlap.
template <int FILTER>
__global__ void warp_tuned(unsigned *pixels, int width, int height, cudaTextureObject_t photo,
                           int photo_width, int photo_height, mat3 matrix, float angle, float zoom)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int top = (blockIdx.y * blockDim.y + threadIdx.y) * ROWS;
    if (x >= width)
        return;

    Photo source = open_photo(photo, photo_width, photo_height);
    mat3 back = pixel_to_texel(width, height, source.size, matrix, angle, zoom);
    unsigned colors[ROWS]; // as uchar4, each would take four registers
#pragma unroll
    for (int i = 0; i < ROWS; i++) {
        uchar4 color = warp_pixel(source, back, x, top + i, FILTER, true);
        memcpy(&colors[i], &color, sizeof color);
    }
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        if (top + i < height)
            pixels[(top + i) * width + x] = colors[i];
}
