// A barrier may stand in a branch that the whole block takes.
// wg: buffer data size=256 init=i
// wg: pass every_other threads=256 block=64
__global__ void every_other(int *data)
{
    __shared__ int tile[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = data[i];
    if (blockIdx.x % 2 == 0) {
        __syncthreads();
        data[i] = tile[63 - threadIdx.x];
    } else {
        int odd = __syncthreads_count(tile[threadIdx.x] % 2);
        data[i] = odd + tile[0];
    }
}
