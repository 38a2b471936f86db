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
// wg: pass warp_tuned<NEAREST> as=tuned_nearest if=method==tuned&&filter==nearest threads=width,(height+ROWS-1)/ROWS
// wg: pass warp_tuned<LINEAR> as=tuned_linear if=method==tuned&&filter==linear threads=width,(height+ROWS-1)/ROWS
// wg: pass warp_tuned<BICUBIC> as=tuned_bicubic if=method==tuned&&filter==bicubic threads=width,(height+ROWS-1)/ROWS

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

// The Catmull-Rom curve's weights for four texels in a row, at t between the middle two.
__device__ float4 cubic_weights(float t)
{
    float s = 1 - t;
    return {-0.5f * t * s * s, 1 + t * t * (1.5f * t - 2.5f), 1 + s * s * (1.5f * s - 2.5f),
            -0.5f * s * t * t};
}

__device__ float4 bicubic_from_16(Photo photo, float2 p)
{
    float2 first = floorf(p - 0.5f) + 0.5f;
    float4 wx = cubic_weights(p.x - first.x), wy = cubic_weights(p.y - first.y);
    auto row = [&](float v) {
        return wx.x * photo.at(first.x - 1, v) + wx.y * photo.at(first.x, v) +
               wx.z * photo.at(first.x + 1, v) + wx.w * photo.at(first.x + 2, v);
    };
    return wy.x * row(first.y - 1) + wy.y * row(first.y) + wy.z * row(first.y + 1) +
           wy.w * row(first.y + 2);
}

// The middle two weights are both positive, so one fetch at the right spot between their texels
// gives the weighted sum. That leaves three fetches each way.
__device__ float4 bicubic_from_9(Photo photo, float2 p)
{
    float2 first = floorf(p - 0.5f) + 0.5f;
    float4 wx = cubic_weights(p.x - first.x), wy = cubic_weights(p.y - first.y);
    float2 pair = {wx.y + wx.z, wy.y + wy.z};
    float2 spot = first + float2{__fdividef(wx.z, pair.x), __fdividef(wy.z, pair.y)};
    auto row = [&](float v) {
        return wx.x * photo.at(first.x - 1, v) + pair.x * photo.at(spot.x, v) +
               wx.w * photo.at(first.x + 2, v);
    };
    return wy.x * row(first.y - 1) + pair.y * row(spot.y) + wy.w * row(first.y + 2);
}

// The colour that the matrix brings to pixel (x, y).
__device__ uchar4 warp_pixel(Photo photo, const mat3 &back, int x, int y, int filter, bool tuned)
{
    float3 q = back * make_float3(x, y, 1);
    float2 p = make_float2(q) * __fdividef(1, q.z);
    float4 color;
    if (filter == NEAREST)
        color = photo.at(floorf(p.x) + 0.5f, floorf(p.y) + 0.5f);
    else if (filter == LINEAR)
        color = photo.at(p.x, p.y);
    else
        color = tuned ? bicubic_from_9(photo, p) : bicubic_from_16(photo, p);
    return wg::to_rgba8(q.z > 0 ? color : float4{}); // beyond the horizon there is nothing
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

#ifndef ROWS
#define ROWS 8
#endif

// Each thread takes several pixels. It sets up the matrix once for all of them, and asks for all
// their texels before it needs the first, so the waits for memory overlap.
template <int FILTER>
__global__ void warp_tuned(uchar4 *pixels, int width, int height, cudaTextureObject_t photo,
                           int photo_width, int photo_height, mat3 matrix, float angle, float zoom)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int top = blockIdx.y * blockDim.y * ROWS + threadIdx.y;
    if (x >= width)
        return;

    Photo source = open_photo(photo, photo_width, photo_height);
    mat3 back = pixel_to_texel(width, height, source.size, matrix, angle, zoom);
    uchar4 colors[ROWS];
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        colors[i] = warp_pixel(source, back, x, top + i * blockDim.y, FILTER, true);
#pragma unroll
    for (int i = 0; i < ROWS; i++) {
        int y = top + i * blockDim.y;
        if (y < height)
            pixels[y * width + x] = colors[i];
    }
}
