// The answer to the exercise of lesson 4. It runs with that lesson's directives.
#define N 32

__global__ void add_in_one_block(const float A[N][N], const float B[N][N], float C[N][N])
{
    int column = threadIdx.x, row = threadIdx.y;
    C[row][column] = A[row][column] + B[column][row]; // the answer
}

__global__ void add_in_many_blocks(const float A[N][N], const float B[N][N], float C[N][N],
                                   bool checked)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (checked && (column >= N || row >= N))
        return;
    C[row][column] = A[row][column] + B[row][column];
}
