// wg: title "Thumbnail"
// Shrinks a picture of three times the size, for scripts/make-pictures.

// wg: canvas size=256,144
// wg: texture large file=photo.png
#include "wg_math.cuh"

__global__ void shrink(uchar4 *pixels, int width, int height, cudaTextureObject_t large)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float4 sum = {};
    for (int i = 0; i < 9; i++)
        sum += tex2D<float4>(large, (3 * x + i % 3 + 0.5f) / (3 * width),
                             (3 * y + i / 3 + 0.5f) / (3 * height));
    pixels[y * width + x] = wg::to_rgba8(sum / 9);
}
