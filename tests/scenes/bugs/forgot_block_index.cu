// Every block writes the first block's elements.
// wg: buffer out size=256
// wg: pass number grid=4 block=64
__global__ void number(int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[threadIdx.x] = i; // finds: write_race
}
