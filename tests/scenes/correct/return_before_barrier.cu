// A barrier does not wait for threads that have ended.
// wg: buffer data size=100 init=i
// wg: pass shift grid=1 block=128 bind=n:100
__global__ void shift(int *data, int n)
{
    __shared__ int tile[128];
    if (threadIdx.x >= n)
        return;
    tile[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = tile[(threadIdx.x + 1) % n];
}
