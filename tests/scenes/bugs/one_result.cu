// Each block has its own sum, and all of them store it in one place.
// wg: buffer in size=256 init=i
// wg: buffer total size=1
// wg: pass sum grid=4 block=64
__global__ void sum(const float *in, float *total)
{
    if (threadIdx.x != 0)
        return;
    float own = 0;
    for (int k = 0; k < blockDim.x; k++)
        own += in[blockIdx.x * blockDim.x + k];
    *total = own; // finds: write_race
}
