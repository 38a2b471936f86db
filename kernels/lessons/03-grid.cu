// wg: title "Grid, block and thread"
// A launch is a grid of blocks, and a block is a box of threads. `blockIdx` tells a thread which
// block it is in, `threadIdx` where it stands in that block, and `blockDim` how large blocks are.
// Each has an `x`, a `y` and a `z`.
//
// The thread ID counts through a block with `x` running fastest. In a block of Dx by Dy by Dz, it
// is `x` in 1D, `x + y*Dx` in 2D, and `x + y*Dx + z*Dx*Dy` in 3D.
//
// Here every block has its own hue, which brightens with the ID. The table is the first block.

// wg: canvas size=48,24
// wg: param layers default=1 min=1 max=4 "The grid's depth in threads. Its layers are drawn one below the other"
// wg: buffer ids size=block_x,block_y,block_z
// wg: pass number threads=width,(height+layers-1)/layers,layers block=8,4
// wg: show ids as=table

// wg: try "1D: a block is a row of 12, and the ID is just `threadIdx.x`." block=12,1
// wg: try "2D: in blocks of 6 by 6, each step down adds 6." block=6,6
// wg: try "3D: blocks of 4 by 4 by 2. Each lies half in the upper layer and half in the lower." layers=2 block=4,4,2
// wg: exercise against=answers/03-grid.cu "Make a chessboard: paint a block black where `blockIdx.x + blockIdx.y` is odd."
#include "wg_math.cuh"

__global__ void number(uchar4 *pixels, int width, int height, int layers, int *ids)
{
    int thread = threadIdx.x + threadIdx.y * blockDim.x + threadIdx.z * blockDim.x * blockDim.y;
    int block = blockIdx.x + blockIdx.y * gridDim.x + blockIdx.z * gridDim.x * gridDim.y;
    if (block == 0)
        ids[thread] = thread;

    // The thread's place in the whole grid.
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    int layer_height = (height + layers - 1) / layers, row = z * layer_height + y;
    if (x >= width || y >= layer_height || row >= height)
        return;

    float along = (thread + 1.f) / (blockDim.x * blockDim.y * blockDim.z);
    float3 color = wg::hsv(0.55f + 0.085f * block, 0.85f - 0.3f * along, 0.3f + 0.7f * along);
    pixels[row * width + x] = wg::to_rgba8(color);
}
