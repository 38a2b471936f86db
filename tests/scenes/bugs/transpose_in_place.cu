// The element across the diagonal belongs to a thread that is replacing it.
// wg: buffer matrix size=32,32 init=i
// wg: pass transpose threads=32,32
__global__ void transpose(float *matrix)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    float across = matrix[x * 32 + y]; // finds: read_race
    matrix[y * 32 + x] = across;
}
