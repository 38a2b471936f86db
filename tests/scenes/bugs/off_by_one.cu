// The bounds check lets one thread too many through.
// wg: buffer squares size=100
// wg: pass square threads=100 bind=n:100
__global__ void square(int *squares, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n)
        squares[i] = i * i; // finds: out_of_bounds
}
