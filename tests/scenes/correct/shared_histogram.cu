// Each block counts in shared memory, and then adds its counts to the total.
// wg: buffer values size=1024 init=i*7%16
// wg: buffer bins size=16 reset=frame
// wg: pass count threads=1024
__global__ void count(const int *values, unsigned *bins)
{
    __shared__ unsigned own[16];
    if (threadIdx.x < 16)
        own[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&own[values[blockIdx.x * blockDim.x + threadIdx.x]], 1u);
    __syncthreads();
    if (threadIdx.x < 16)
        atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
