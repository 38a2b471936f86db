// wg: title "Shared memory"
// In a matrix product each thread needs a row of `A` and a column of `B`. Its neighbours need the
// same ones, so the plain kernel fetches every number N times over.
//
// Shared memory is a small, fast store that the threads of a block have in common. In the tiled
// kernel each thread fetches one number of `A` and one of `B` into it, and then all use them all.
// That is 16 times fewer reads of global memory.
//
// `__syncthreads()` makes the block wait: once until the tiles are full, and once more before they
// are overwritten.

// wg: param N min=16 max=2048 scale=log "The side of each matrix"
// wg: param method default=tiled choices=plain,tiled "The same product, at two speeds"
// wg: param wait default=1 "Whether the tiled kernel waits before it overwrites its tiles"
// wg: buffer A size=N,N init=0.5f+0.5f*cosf(44*hypotf(x-0.5f*N,y-0.5f*N)/N)
// wg: buffer B size=N,N init=0.4f*expf(-0.5f*powf(y-x-0.1f*N*sinf(6.2832f*x/N),2))
// wg: buffer C size=N,N reset=frame
// wg: pass multiply_plain if=method==plain threads=N,N
// wg: pass multiply_tiled if=method==tiled grid=(N+TILE-1)/TILE,(N+TILE-1)/TILE block=TILE,TILE
// wg: show A B as=image colormap=magma min=0
// wg: show C as=image colormap=magma min=0 max=1

// wg: try "Multiply large matrices the plain way, and note the kernel's time." N=768 method=plain
// wg: try "Now in tiles, side by side with that. The gain needs a GPU." N=768 against=method=plain view=compare
// wg: try "Leave out the second wait. Fast threads now overwrite what slow ones still need." wait=0 view=check
// wg: exercise against=answers/08-shared.cu "Make `multiply_tiled` work out `B` times `A`, which bends the rings the other way."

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

// The last tiles may reach past the matrix.
__device__ float element(const float *matrix, int row, int column)
{
    return row < N && column < N ? matrix[row * N + column] : 0;
}

__global__ void multiply_tiled(const float *A, const float *B, float *C, bool wait)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y;
    int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    // No thread returns early: even one with no element of its own helps to fill the tiles.
    float sum = 0;
    for (int start = 0; start < N; start += TILE) {
        left[y][x] = element(A, row, start + x);
        right[y][x] = element(B, start + y, column);
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        if (wait)
            __syncthreads();
    }
    if (column < N && row < N)
        C[row * N + column] = sum;
}
