// Constant memory, a table and a thread's own array are all in bounds.
// wg: buffer weights size=5 values=1,4,6,4,1
// wg: buffer out size=64
// wg: pass weigh grid=1 block=64
__constant__ float weights[5];
__device__ const int order[5] = {4, 2, 0, 1, 3};

__global__ void weigh(float *out)
{
    float window[5];
    for (int k = 0; k < 5; k++)
        window[(k + threadIdx.x) % 5] = weights[k];
    out[threadIdx.x] = window[order[threadIdx.x % 5]];
}
