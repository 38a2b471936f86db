// The grid is rounded up, and nothing stops the threads past the end.
// wg: buffer a size=1000 init=i
// wg: buffer c size=1000
// wg: pass twice threads=1000
__global__ void twice(const float *a, float *c)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = 2 * a[i]; // finds: out_of_bounds
}
