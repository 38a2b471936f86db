// The end of a launch is a barrier for the whole grid.
// wg: buffer stage size=256
// wg: buffer out size=256
// wg: pass fill threads=256 block=64
// wg: pass reverse threads=256 block=64
__global__ void fill(int *stage)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    stage[i] = i + 1;
}

__global__ void reverse(int *stage, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = stage[255 - i];
    stage[255 - i] = 0;
}
