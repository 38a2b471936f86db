// Each thread reads and writes its own element, in one launch after another.
// wg: buffer xs size=1000 init=i
// wg: buffer ys size=1000 init=1
// wg: pass saxpy threads=1000 bind=n:1000 repeat=3
__global__ void saxpy(const float *xs, float *ys, int n, float a)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        ys[i] = a * xs[i] + ys[i];
}
