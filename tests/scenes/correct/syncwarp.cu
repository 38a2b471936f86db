// __syncwarp orders the lanes of one warp.
// wg: buffer data size=128 init=i
// wg: pass rotate threads=128 block=64
__global__ void rotate(int *data)
{
    __shared__ int tile[64];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    tile[t] = data[i];
    __syncwarp();
    int next = tile[t / 32 * 32 + (t + 1) % 32];
    __syncwarp();
    tile[t] = next;
    __syncwarp();
    data[i] = tile[t ^ 1];
}
