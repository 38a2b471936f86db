// A project template with no directives at all: the error message must supply them.
#include "cuda_runtime.h"
#include "device_launch_parameters.h"
#include <stdio.h>

cudaError_t saxpyWithCuda(float *y, const float *x, unsigned int size);

__global__ void saxpy(int n, float a, const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

int main()
{
    const int arraySize = 300;
    float x[arraySize] = { 1 }, y[arraySize] = { 0 };
    return saxpyWithCuda(y, x, arraySize) != cudaSuccess;
}

cudaError_t saxpyWithCuda(float *y, const float *x, unsigned int size)
{
    float *dev_x = 0;
    float *dev_y = 0;
    cudaError_t status = cudaMalloc((void**)&dev_x, size * sizeof(float));
    if (status != cudaSuccess) goto Error;
    status = cudaMalloc((void**)&dev_y, size * sizeof(float));
    if (status != cudaSuccess) goto Error;
    saxpy<<<(size + 127) / 128, 128>>>(size, 2.0f, dev_x, dev_y);
    status = cudaMemcpy(y, dev_y, size * sizeof(float), cudaMemcpyDeviceToHost);
Error:
    cudaFree(dev_x);
    cudaFree(dev_y);
    return status;
}
