// One barrier after loading the tiles, and one before loading the next.
// wg: buffer a size=32,32 init=i%5
// wg: buffer b size=32,32 init=i%7
// wg: buffer c size=32,32
// wg: pass product threads=32,32 bind=n:32
__global__ void product(const float *a, const float *b, float *c, int n)
{
    __shared__ float tile_a[16][16], tile_b[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0;
    for (int start = 0; start < n; start += 16) {
        tile_a[ty][tx] = a[row * n + start + tx];
        tile_b[ty][tx] = b[(start + ty) * n + col];
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    c[row * n + col] = sum;
}
