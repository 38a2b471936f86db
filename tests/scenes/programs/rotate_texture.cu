// An SDK sample from before CUDA 12: a texture reference, whose modes only the host code tells.
// wg: buffer picture type=float size=32,32 init="(x * 7 + y * 13) % 32 / 31.f"
// wg: texture tex from=picture
// wg: canvas size=32,32
// wg: buffer rotated size=32,32
// wg: param theta default=0.5
// wg: show rotated
#include <stdlib.h>
#ifdef _WIN32
#  define NOMINMAX
#  include <windows.h>
#endif
#include <cuda_runtime.h>
#include <helper_functions.h>
#include <helper_cuda.h>

const char *imageFilename = "input.pgm";
texture<float, 2, cudaReadModeElementType> tex;

__global__ void rotateKernel(float *rotated, int width, int height, float theta)
{
    unsigned int x = blockIdx.x*blockDim.x + threadIdx.x;
    unsigned int y = blockIdx.y*blockDim.y + threadIdx.y;
    float u = (x + 0.5f) / width - 0.5f, v = (y + 0.5f) / height - 0.5f;
    float c = cosf(theta), s = sinf(theta);
    rotated[y*width + x] = tex2D(tex, c*u - s*v + 0.5f, s*u + c*v + 0.5f);
}

int main(int argc, char **argv)
{
    float *host = NULL, *device = NULL;
    unsigned int width, height;
    sdkLoadPGM(sdkFindFilePath(imageFilename, argv[0]), &host, &width, &height);
    unsigned int size = width * height * sizeof(float);
    checkCudaErrors(cudaMalloc((void **) &device, size));

    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaArray *array;
    checkCudaErrors(cudaMallocArray(&array, &format, width, height));
    checkCudaErrors(cudaMemcpyToArray(array, 0, 0, host, size, cudaMemcpyHostToDevice));
    tex.addressMode[0] = cudaAddressModeWrap;
    tex.addressMode[1] = cudaAddressModeWrap;
    tex.filterMode = cudaFilterModeLinear;
    tex.normalized = true;
    checkCudaErrors(cudaBindTextureToArray(tex, array, format));

    dim3 dimBlock(8, 8, 1);
    dim3 dimGrid(width / dimBlock.x, height / dimBlock.y, 1);
    rotateKernel<<<dimGrid, dimBlock, 0>>>(device, width, height, 0.5f);
    getLastCudaError("the kernel failed");
}
