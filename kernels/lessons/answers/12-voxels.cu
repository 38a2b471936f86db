// The answer to the exercise of lesson 12. It runs with that lesson's directives.
#include "wg_math.cuh"

#define SIDE 48

__device__ float grain(int x, int y, int z)
{
    float3 p = (make_float3(x, y, z) + 0.5f) / SIDE - 0.5f;
    return length(p) + 0.13f * wg::fbm(3 * p + 5, 3);
}

__device__ float3 agate(float value)
{
    float3 color = wg::gradient(1.3f * value, 0xfff4d8, 0xffb040, 0xe0483a, 0x7a2080, 0x1c5cb0,
                                0x30c8c8, 0xe0fff4);
    return color * (0.85f + 0.15f * sinf(110 * value));
}

__global__ void carve(uchar4 *pixels, int width, int height, cudaTextureObject_t stone,
                      float3 camera, float3 cut)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    wg::camera lens = wg::orbit_camera(camera, cut / 2, 2.8f);
    float3 ray = lens.ray(wg::centered(x, y, width, height));
    float3 a = -lens.eye / ray, b = (cut - lens.eye) / ray, in = fminf(a, b), out = fmaxf(a, b);
    float enter = fmaxf(fmaxf(in.x, in.y), fmaxf(in.z, 0));

    float3 color = lerp(wg::rgb(0x1c2233), wg::rgb(0x0b0d14), (float)y / height);
    if (enter < fminf(fminf(out.x, out.y), out.z)) {
        float3 p = lens.eye + ray * enter;
        float light = enter == in.y ? 1 : enter == in.z ? 0.9f : 0.7f;
        color = light * agate(tex3D<float>(stone, p.z, p.y, p.x)); // the answer
    }
    pixels[y * width + x] = wg::to_rgba8(color);
}
