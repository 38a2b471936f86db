// Dynamic shared memory, used to its last byte.
// wg: buffer in size=512 init=i
// wg: buffer out size=2
// wg: pass sum grid=2 block=256 shared=256*sizeof(float)
__global__ void sum(const float *in, float *out)
{
    extern __shared__ float partial[];
    int t = threadIdx.x;
    partial[t] = in[blockIdx.x * blockDim.x + t];
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (t < step)
            partial[t] += partial[t + step];
        __syncthreads();
    }
    if (t == 0)
        out[blockIdx.x] = partial[0];
}
