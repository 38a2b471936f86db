// Atomic additions to one bin do not race.
// wg: buffer values size=1024 init=i*7%16
// wg: buffer bins size=16 reset=frame
// wg: pass count threads=1024
__global__ void count(const int *values, unsigned *bins)
{
    atomicAdd(&bins[values[blockIdx.x * blockDim.x + threadIdx.x]], 1u);
}
