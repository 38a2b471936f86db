// wg: title "Host and device"
// The CPU is the host and the GPU is the device. Each has its own memory, so nearly every CUDA
// program takes the same five steps: `cudaMalloc` makes room on the device, `cudaMemcpy` sends the
// input, a launch runs the kernel, `cudaMemcpy` fetches the result, and `cudaFree` tidies up.
//
// This file is such a program, and `nvcc` builds it as it stands. It adds two vectors: thread `i`
// adds `a[i]` and `b[i]`, and does nothing else.
//
// Here `main` does not run. The `buffer` and `pass` lines take its five steps for it.

// wg: param N min=1 max=256 "How many elements each vector has"
// wg: param blocks default=4 min=1 max=4 "How many blocks of 64 threads are launched"
// wg: buffer a size=N init=sinf(0.05f*i)
// wg: buffer b size=N init=0.3f*sinf(0.6f*i)
// wg: buffer c size=N reset=frame
// wg: pass add grid=blocks block=64
// wg: show a min=-1.4 max=1.4
// wg: show b min=-1.4 max=1.4
// wg: show c min=-1.4 max=1.4

// wg: try "Take just 8 elements, and check the sums by eye." N=8
// wg: try "Launch too few threads. Nobody adds the rest, and nothing complains." blocks=2
// wg: try "Click an element of `c` to see which thread wrote it, and what it read." view=xray
// wg: exercise against=answers/02-host.cu "Read `b` backwards, so that the first element of `a` is added to the last of `b`."
#include <math.h>
#include <stdio.h>

#define N 250

__global__ void add(const float *a, const float *b, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < N)
        c[i] = a[i] + b[i];
}

int main()
{
    float a[N], b[N], c[N];
    for (int i = 0; i < N; i++) {
        a[i] = sinf(0.05f * i);
        b[i] = 0.3f * sinf(0.6f * i);
    }

    // 1. Make room. These point into the device's memory: the host must not follow them.
    float *device_a = NULL, *device_b = NULL, *device_c = NULL;
    cudaMalloc(&device_a, sizeof a);
    cudaMalloc(&device_b, sizeof b);
    cudaMalloc(&device_c, sizeof c);

    // 2. Send the input.
    cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice);

    // 3. Launch enough blocks of 64 threads. The host goes on without waiting.
    add<<<(N + 63) / 64, 64>>>(device_a, device_b, device_c);

    // 4. Fetch the result. This copy waits for the kernel.
    cudaMemcpy(c, device_c, sizeof c, cudaMemcpyDeviceToHost);

    // 5. Tidy up.
    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_c);

    // Any of these calls can fail, and CUDA remembers the last that did.
    cudaError_t status = cudaGetLastError();
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        return 1;
    }
    for (int i = 0; i < N; i++)
        printf("%g + %g = %g\n", a[i], b[i], c[i]);
    return 0;
}
