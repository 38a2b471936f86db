// The last step of a well-known talk: a template, dynamic shared memory, a volatile last warp.
// wg: buffer g_idata size=3000 init=i%17-5
// wg: buffer g_odata size=4
// wg: pass "reduce<int, 128>" grid=4 block=128 shared=128*sizeof(int) bind=n:3000
// wg: show g_odata
#include <stdio.h>

template <class T>
struct SharedMemory
{
    __device__ inline operator T *()
    {
        extern __shared__ int __smem[];
        return (T *)__smem;
    }
};

template <class T, unsigned int blockSize>
__device__ void lastWarp(volatile T *sdata, unsigned int tid)
{
    if (blockSize >= 64) sdata[tid] += sdata[tid + 32];
    if (blockSize >= 32) sdata[tid] += sdata[tid + 16];
    sdata[tid] += sdata[tid + 8];
    sdata[tid] += sdata[tid + 4];
    sdata[tid] += sdata[tid + 2];
    sdata[tid] += sdata[tid + 1];
}

template <class T, unsigned int blockSize>
__global__ void reduce(T *g_idata, T *g_odata, unsigned int n)
{
    T *sdata = SharedMemory<T>();
    unsigned int tid = threadIdx.x;
    T mine = 0;
    for (unsigned int i = blockIdx.x * blockSize + tid; i < n; i += blockSize * gridDim.x)
        mine += g_idata[i];
    sdata[tid] = mine;
    __syncthreads();
    if (blockSize >= 256) { if (tid < 128) sdata[tid] += sdata[tid + 128]; __syncthreads(); }
    if (blockSize >= 128) { if (tid <  64) sdata[tid] += sdata[tid +  64]; __syncthreads(); }
    if (tid < 32) lastWarp<T, blockSize>(sdata, tid);
    if (tid == 0) g_odata[blockIdx.x] = sdata[0];
}

template <class T>
void run(int size, int threads, int blocks, T *d_in, T *d_out)
{
    switch (threads) {
    case 256: reduce<T, 256><<< blocks, threads, threads * sizeof(T) >>>(d_in, d_out, size); break;
    case 128: reduce<T, 128><<< blocks, threads, threads * sizeof(T) >>>(d_in, d_out, size); break;
    }
}

template void run<int>(int size, int threads, int blocks, int *d_in, int *d_out);
