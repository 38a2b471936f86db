// A reference manual's fragment: arrays as arguments, one block, and a main that would not compile.
// wg: buffer A init=x+10*y
// wg: buffer B init=0.5f*x*y
// wg: pass MatAdd grid=1 block=N,N
// wg: show A B C
const int N = 12;

__global__ void MatAdd(float A[N][N], float B[N][N],
                       float C[N][N])
{
    int row = threadIdx.y, column = threadIdx.x;
    C[row][column] = A[row][column] + B[row][column];
}

int main()
{
    ...
    dim3 threadsPerBlock(N, N);
    MatAdd<<<1, threadsPerBlock>>>(A, B, C);
    ...
}
