// Threads that leave the loop early go on to the last barrier, while the others wait inside it.
// wg: buffer data size=96 init=i
// wg: buffer out size=64
// wg: pass walk grid=1 block=64 bind=n:96
__global__ void walk(const float *data, float *out, int n)
{
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        sum += data[i];
        __syncthreads(); // finds: barrier
    }
    out[threadIdx.x] = sum;
    __syncthreads(); // finds: barrier
}
