// Within a block, a barrier orders global memory too.
// wg: buffer data size=256 init=i
// wg: pass reverse threads=256 block=64
__global__ void reverse(int *data)
{
    int *own = data + blockIdx.x * blockDim.x;
    int mirrored = own[blockDim.x - 1 - threadIdx.x];
    __syncthreads();
    own[threadIdx.x] = mirrored;
}
