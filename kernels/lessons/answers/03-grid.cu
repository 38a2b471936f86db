// The answer to the exercise of lesson 3. It runs with that lesson's directives.
#include "wg_math.cuh"

__global__ void number(uchar4 *pixels, int width, int height, int layers, int *ids)
{
    int thread = threadIdx.x + threadIdx.y * blockDim.x + threadIdx.z * blockDim.x * blockDim.y;
    int block = blockIdx.x + blockIdx.y * gridDim.x + blockIdx.z * gridDim.x * gridDim.y;
    if (block == 0)
        ids[thread] = thread;

    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    int layer_height = (height + layers - 1) / layers, row = z * layer_height + y;
    if (x >= width || y >= layer_height || row >= height)
        return;

    float along = (thread + 1.f) / (blockDim.x * blockDim.y * blockDim.z);
    float3 color = wg::hsv(0.55f + 0.085f * block, 0.85f - 0.3f * along, 0.3f + 0.7f * along);
    if ((blockIdx.x + blockIdx.y) % 2 == 1) // the answer
        color = make_float3(0);
    pixels[row * width + x] = wg::to_rgba8(color);
}
