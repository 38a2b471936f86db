// The largest value, 64, needs a 65th bin.
// wg: buffer values size=512 init=i%65
// wg: buffer bins size=64 reset=frame
// wg: pass count threads=512
__global__ void count(const int *values, unsigned *bins)
{
    int value = values[blockIdx.x * blockDim.x + threadIdx.x];
    atomicAdd(&bins[value], 1u); // finds: out_of_bounds
}
