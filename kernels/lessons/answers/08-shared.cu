// The answer to the exercise of lesson 8. It runs with that lesson's directives.
#define N 128
#define TILE 16

__global__ void multiply_plain(const float *A, const float *B, float *C)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= N || row >= N)
        return;

    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += A[row * N + k] * B[k * N + column];
    C[row * N + column] = sum;
}

__device__ float element(const float *matrix, int row, int column)
{
    return row < N && column < N ? matrix[row * N + column] : 0;
}

__global__ void multiply_tiled(const float *A, const float *B, float *C, bool wait)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    float sum = 0;
    for (int start = 0; start < N; start += TILE) {
        left[y][x] = element(B, row, start + x); // the answer, with the next line
        right[y][x] = element(A, start + y, column);
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        if (wait)
            __syncthreads();
    }
    if (column < N && row < N)
        C[row * N + column] = sum;
}
