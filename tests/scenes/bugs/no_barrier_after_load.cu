// The tile is read before every thread has filled its part.
// wg: buffer data size=256 init=i+1
// wg: pass reverse threads=256 block=128
__global__ void reverse(int *data)
{
    __shared__ int tile[128];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = data[i];
    int mirrored = tile[127 - threadIdx.x]; // finds: shared_race
    data[i] = mirrored;
}
