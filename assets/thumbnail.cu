// wg: title "Thumbnail"
// Crops a picture and shrinks it, for scripts/make-pictures.

// wg: canvas size=256,144
// wg: texture large file=photo.png filter=point
// wg: param zoom default=1 min=1 max=4 "Crops it further"
#include "wg_math.cuh"

__global__ void shrink(uchar4 *pixels, int width, int height, cudaTextureObject_t large,
                       int large_width, int large_height, float zoom)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float4 sum = {};
    for (int i = 0; i < 9; i++) {
        float2 uv = wg::cover(3 * x + i % 3, 3 * y + i / 3, 3 * width, 3 * height, large_width,
                              large_height);
        uv = 0.5f + (uv - 0.5f) / zoom;
        sum += tex2D<float4>(large, uv.x, uv.y);
    }
    pixels[y * width + x] = wg::to_rgba8(sum / 9);
}
