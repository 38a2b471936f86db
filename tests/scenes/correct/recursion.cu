// Two functions call each other, 20 deep, beside a kernel with a large frame of its own.
// wg: buffer out size=32
// wg: pass spread grid=1 block=32
// wg: pass descend grid=1 block=32
__device__ float even(int depth);

__device__ __noinline__ float odd(int depth)
{
    return depth == 0 ? 1 : sinf(even(depth - 1));
}

__device__ __noinline__ float even(int depth)
{
    return depth == 0 ? 0 : cosf(odd(depth - 1));
}

__global__ void spread(float *out)
{
    volatile float table[3500];
    for (int i = 0; i < 3500; i++)
        table[i] = i;
    out[threadIdx.x] = table[threadIdx.x];
}

__global__ void descend(float *out)
{
    out[threadIdx.x] += even(threadIdx.x % 21);
}
