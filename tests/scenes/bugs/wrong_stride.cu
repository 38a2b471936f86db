// The matrix has 8 rows of 32, and the index steps by the wrong side.
// wg: buffer matrix size=32,8 init=i
// wg: buffer sums size=32
// wg: pass column_sums threads=32 block=32 bind=rows:8,cols:32
__device__ float element(const float *matrix, int row, int col, int cols)
{
    return matrix[col * cols + row]; // finds: out_of_bounds
}

__global__ void column_sums(const float *matrix, float *sums, int rows, int cols)
{
    float sum = 0;
    for (int row = 0; row < rows; row++)
        sum += element(matrix, row, threadIdx.x, cols);
    sums[threadIdx.x] = sum;
}
