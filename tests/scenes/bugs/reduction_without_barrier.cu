// Each round needs the sums of the round before.
// wg: buffer in size=256 init=i+1
// wg: buffer out size=1
// wg: pass sum grid=1 block=256
__global__ void sum(const float *in, float *out)
{
    __shared__ float partial[256];
    int t = threadIdx.x;
    partial[t] = in[t];
    __syncthreads();
    for (int step = blockDim.x / 2; step > 0; step /= 2)
        if (t < step)
            partial[t] += partial[t + step]; // finds: shared_race
    if (t == 0)
        *out = partial[0];
}
