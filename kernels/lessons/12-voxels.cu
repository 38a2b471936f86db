// wg: title "3D textures"
// A texture can have depth too. This stone is a cube of numbers, called voxels, and each pixel asks
// `tex3D` for the value at the point where its ray meets the surface. Drag to turn it.
//
// There is no picture on any face. Cut the stone anywhere, and the grain runs on inside.
//
// The linear filter now blends eight voxels, still in one instruction. And the GPU stores the cube
// so that neighbours in all three directions tend to lie close in memory, as a plain array cannot.

// wg: param camera default=0.6,0.5,2.35 widget=orbit "Yaw, pitch and distance"
// wg: param cut default=1,0.7,0.6 min=0.05 max=1 "How much of the cube is left in x, y and z"
// wg: param SIDE min=2 max=128 scale=log "Voxels along each edge"
// wg: buffer voxels size=SIDE,SIDE,SIDE type=float init=grain(x,y,z)
// wg: texture stone from=voxels address=clamp

// wg: try "Cut down to the heart of the stone." cut=1,0.5,0.55
// wg: try "Take 12 voxels each way, with no filter, and count them." SIDE=12 stone.filter=point
// wg: try "The same 12, blended." SIDE=12
// wg: exercise against=answers/12-voxels.cu tolerance=1 "Turn the grain inside the stone: exchange x and z in the fetch."
#include "wg_math.cuh"

#define SIDE 48

// The distance from the cube's middle, roughened.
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

    // The ray is inside the box once it has passed all three near faces, and no far one.
    wg::camera lens = wg::orbit_camera(camera, cut / 2, 2.8f);
    float3 ray = lens.ray(wg::centered(x, y, width, height));
    float3 a = -lens.eye / ray, b = (cut - lens.eye) / ray, in = fminf(a, b), out = fmaxf(a, b);
    float enter = fmaxf(fmaxf(in.x, in.y), fmaxf(in.z, 0));

    float3 color = lerp(wg::rgb(0x1c2233), wg::rgb(0x0b0d14), (float)y / height);
    if (enter < fminf(fminf(out.x, out.y), out.z)) {
        float3 p = lens.eye + ray * enter;
        float light = enter == in.y ? 1 : enter == in.z ? 0.9f : 0.7f;
        color = light * agate(tex3D<float>(stone, p.x, p.y, p.z));
    }
    pixels[y * width + x] = wg::to_rgba8(color);
}
