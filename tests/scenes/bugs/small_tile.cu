// The tile was sized for blocks of 64 threads.
// wg: buffer data size=256 init=i
// wg: pass reverse threads=256 block=128
__global__ void reverse(int *data)
{
    __shared__ int tile[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = data[i];
    tile[threadIdx.x] = value; // finds: out_of_bounds
    __syncthreads();
    data[i] = tile[63 - threadIdx.x % 64];
}
