// Float addition, a maximum, and a slot handed out by a counter.
// wg: buffer in size=512 init=i%37
// wg: buffer total size=1 reset=frame
// wg: buffer marks size=2 reset=frame
// wg: buffer kept size=512
// wg: pass gather threads=512
__global__ void gather(const int *in, float *total, int *marks, int *kept)
{
    int value = in[blockIdx.x * blockDim.x + threadIdx.x];
    atomicAdd(total, value * 0.5f);
    atomicMax(&marks[0], value);
    if (value > 30)
        kept[atomicAdd(&marks[1], 1)] = value;
}
