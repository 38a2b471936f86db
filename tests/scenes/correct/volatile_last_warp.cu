// The older way to end a reduction, which is not checked.
// wg: buffer in size=64 init=i+1
// wg: buffer out size=1
// wg: pass sum grid=1 block=64
__device__ void finish(volatile int *partial, int t)
{
    for (int step = 32; step > 0; step /= 2)
        partial[t] += partial[t + step];
}

__global__ void sum(const int *in, int *out)
{
    __shared__ int partial[64];
    int t = threadIdx.x;
    partial[t] = in[t];
    __syncthreads();
    if (t < 32)
        finish(partial, t);
    if (t == 0)
        *out = partial[0];
}
