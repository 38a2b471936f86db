// A warp sums in its registers.
// wg: buffer in size=256 init=i
// wg: buffer sums size=8
// wg: pass sum threads=256 block=128
__global__ void sum(const float *in, float *sums)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = in[i];
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    if (i % 32 == 0)
        sums[i / 32] = value;
}
