// The first group is empty.
// wg: buffer sums size=32 init=10*i
// wg: buffer counts size=32 init=i
// wg: buffer means size=32
// wg: pass average grid=1 block=32
__global__ void average(const int *sums, const int *counts, int *means)
{
    int sum = sums[threadIdx.x], count = counts[threadIdx.x];
    means[threadIdx.x] = sum / count; // finds on cpu: division
}
