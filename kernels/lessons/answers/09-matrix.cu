// The answer to the exercise of lesson 9. It runs with that lesson's directives.
#include "wg_math.cuh"

__device__ float3 paper(float2 p)
{
    float2 off_line = fabsf(fracf(4 * p + 0.5f) - 0.5f);
    float line = smoothstep(0.03f, 0.f, fminf(off_line.x, off_line.y));
    return lerp(wg::rgb(0x10131c), wg::rgb(0x46557a), line / (1 + 0.2f * dot(p, p)));
}

__global__ void transform(uchar4 *pixels, int width, int height, cudaTextureObject_t photo,
                          int photo_width, int photo_height, mat3 matrix, mat3 colors)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    matrix = matrix * matrix; // the answer
    float3 q = wg::inverse(matrix) * make_float3(wg::centered(x, y, width, height), 1);
    float2 p = make_float2(q.x, q.y) / q.z;

    float u = 0.5f + p.x / 1.2f * photo_height / photo_width, v = 0.5f - p.y / 1.2f;
    float3 color = wg::rgb(0x10131c);
    if (q.z > 0 && u >= 0 && u <= 1 && v >= 0 && v <= 1)
        color = colors * make_float3(tex2D<float4>(photo, u, v));
    else if (q.z > 0)
        color = paper(p);
    pixels[y * width + x] = wg::to_rgba8(color);
}
