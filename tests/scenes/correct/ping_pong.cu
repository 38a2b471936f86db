// A stencil reads one buffer and writes the other.
// wg: buffer now size=300 init=i%9
// wg: buffer next size=300
// wg: pass diffuse threads=300 bind=n:300 repeat=4 swap=now,next
__global__ void diffuse(const float *now, float *next, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        next[i] = (now[max(i - 1, 0)] + now[i] + now[min(i + 1, n - 1)]) / 3;
}
