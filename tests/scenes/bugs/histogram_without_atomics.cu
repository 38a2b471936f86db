// An increment is a read and then a write, and other threads come between them.
// wg: buffer values size=1024 init=i*7%16
// wg: buffer bins size=16 reset=frame
// wg: pass count threads=1024
__global__ void count(const int *values, int *bins)
{
    int value = values[blockIdx.x * blockDim.x + threadIdx.x];
    bins[value]++; // finds: read_race write_race
}
