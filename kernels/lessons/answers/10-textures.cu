// The answer to the exercise of lesson 10. It runs with that lesson's directives.
#include "wg_math.cuh"

__global__ void sample(uchar4 *pixels, int width, int height, cudaTextureObject_t left,
                       cudaTextureObject_t right, float reach)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    bool is_left = x < width / 2;
    float pixel = 2 * reach / width;
    float u = 0.5f + (x + 0.5f - (is_left ? 0.25f : 0.75f) * width) * pixel;
    float v = 0.5f + (y + 0.5f - 0.5f * height) * pixel;
    float s = u + 0.5f / 3, t = v + 0.5f / 3; // the answer
    float4 color = is_left ? tex2D<float4>(left, s, t) : tex2D<float4>(right, s, t);

    float outside = (fmaxf(fabsf(u - 0.5f), fabsf(v - 0.5f)) - 0.5f) / pixel;
    if (outside > 0)
        color = outside < 3 ? make_float4(1) : 0.6f * color;
    if (abs(x - width / 2) < 4)
        color = make_float4(0.06f);
    pixels[y * width + x] = wg::to_rgba8(color);
}
