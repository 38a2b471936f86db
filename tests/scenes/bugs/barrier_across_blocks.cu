// __syncthreads waits for the block, and not for the grid.
// wg: buffer stage size=256
// wg: buffer out size=256
// wg: pass reverse threads=256 block=64
__global__ void reverse(int *stage, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    stage[i] = i + 1;
    __syncthreads();
    int mirrored = stage[255 - i]; // finds: read_race
    out[i] = mirrored;
}
