// wg: title "One block is not enough"
// To add two matrices, give each element a thread. The simplest launch is a single block of N by N
// threads, in which `threadIdx` is the element's place.
//
// But a block holds at most 1,024 threads, so that ends at 32 by 32. Larger matrices need a grid of
// blocks, say of 16 by 16 each.
//
// Blocks come whole. To cover 100 elements takes 7 blocks of 16, which is 112 threads, and the last
// 12 must do nothing. That is why nearly every kernel starts with a bounds check.

// wg: param N min=1 max=2048 scale=log "The side of each matrix"
// wg: param launch default=one_block choices=one_block,many_blocks "Which kernel runs"
// wg: param checked default=1 "Whether the kernel of many blocks checks its bounds"
// wg: buffer A size=N,N init=cosf(19*hypotf(x+0.5f-0.5f*N,y+0.5f-0.5f*N)/N)
// wg: buffer B size=N,N init=sinf(12.6f*x/N)
// wg: buffer C size=N,N reset=frame
// wg: pass add_in_one_block if=launch==one_block grid=1 block=N,N
// wg: pass add_in_many_blocks if=launch==many_blocks threads=N,N block=16,16
// wg: show A B C as=image colormap=magma min=-2 max=2

// wg: try "Ask for one block of 33 by 33. That is 1,089 threads, and the launch is refused." N=33
// wg: try "Use many blocks, and any size will do." launch=many_blocks N=500
// wg: try "Leave out the bounds check, and see what the spare threads do." launch=many_blocks N=100 checked=0 view=check
// wg: exercise against=answers/04-matadd.cu "In `add_in_one_block`, add the transpose of `B`. Its stripes will lie flat."

#define N 32

__global__ void add_in_one_block(const float A[N][N], const float B[N][N], float C[N][N])
{
    int column = threadIdx.x, row = threadIdx.y;
    C[row][column] = A[row][column] + B[row][column];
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
