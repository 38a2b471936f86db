// The device half of an SDK sample: 3D and 1D texture references, and the SDK's vector header.
// wg: canvas size=32,32
// wg: buffer voxels type="unsigned char" size=8,8,8 init=x*y*4+z*8
// wg: buffer colours type=float4 size=2 values=1,0,0,0,0,0.5,1,1
// wg: texture tex from=voxels
// wg: texture transferTex from=colours
// wg: param density default=0.25
#ifndef VOLUME_KERNEL_CU
#define VOLUME_KERNEL_CU
#include <helper_cuda.h>
#include <helper_math.h>

typedef unsigned int  uint;
typedef unsigned char uchar;
typedef unsigned char VolumeType;

cudaArray *d_volumeArray = 0, *d_transferArray;
texture<VolumeType, 3, cudaReadModeNormalizedFloat> tex;
texture<float4, 1, cudaReadModeElementType>         transferTex;

struct Ray { float3 o, d; };

__device__ uint pack(float4 rgba)
{
    rgba = clamp(rgba, 0.0f, 1.0f) * 255.0f;
    return (uint(rgba.w)<<24) | (uint(rgba.z)<<16) | (uint(rgba.y)<<8) | uint(rgba.x);
}

__global__ void
d_render(uint *d_output, uint imageW, uint imageH, float density)
{
    const int steps = 16;
    uint x = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
    uint y = __umul24(blockIdx.y, blockDim.y) + threadIdx.y;
    if ((x >= imageW) || (y >= imageH)) return;

    Ray ray = {make_float3((x + 0.5f) / imageW, (y + 0.5f) / imageH, 0), normalize(make_float3(0, 0, 3))};
    float3 pos = ray.o + ray.d * (0.5f / steps);
    float4 sum = make_float4(0.0f);
    for (int i = 0; i < steps; i++, pos += ray.d / steps) {
        float4 colour = tex1D(transferTex, tex3D(tex, pos.x, pos.y, pos.z));
        float alpha = colour.w * density;
        sum += make_float4(make_float3(colour) * alpha, alpha) * (1.0f - sum.w);
    }
    d_output[y*imageW + x] = pack(sum);
}

extern "C" void initCuda(void *h_volume, cudaExtent size)
{
    tex.normalized = true;
    tex.filterMode = cudaFilterModeLinear;
    tex.addressMode[0] = tex.addressMode[1] = tex.addressMode[2] = cudaAddressModeClamp;
    checkCudaErrors(cudaBindTextureToArray(tex, d_volumeArray));
    transferTex.filterMode = cudaFilterModeLinear;
    transferTex.normalized = 1;
    checkCudaErrors(cudaBindTextureToArray(transferTex, d_transferArray));
}

extern "C" void render_kernel(dim3 gridSize, dim3 blockSize, uint *d_output, uint imageW, uint imageH, float density)
{
    d_render<<<gridSize, blockSize>>>(d_output, imageW, imageH, density);
}
#endif
