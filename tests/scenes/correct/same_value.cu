// Many threads raise one flag, in shared and in global memory.
// wg: buffer in size=512 init=i%10
// wg: buffer found size=1
// wg: pass search threads=512 block=128
__global__ void search(const int *in, int *found)
{
    __shared__ int seen;
    seen = 0;
    __syncthreads();
    if (in[blockIdx.x * blockDim.x + threadIdx.x] == 7)
        seen = 1;
    __syncthreads();
    if (seen)
        *found = 1;
}
