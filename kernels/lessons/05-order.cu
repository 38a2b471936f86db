// wg: title "Blocks run in no order"
// A GPU is made of multiprocessors, or SMs, and it hands each block to whichever has room. Blocks
// may run in any order, together or in turn. That is how one program fits a small GPU and a large.
//
// Each tile here is a block, which takes a ticket as it starts: dark for the first, and bright for
// the last. The code is the same in every frame, but on a GPU the picture never holds still. A CPU
// has few cores, so its order is tidier. Neither is promised.
//
// So a block must never wait for another, or count on its results. For that, launch again.

// wg: param moment default=1 min=0 max=1 "Shows only the blocks that had started by this share of the launch"
// wg: buffer next_ticket size=1
// wg: pass queue_up block=32,32

// wg: try "Stop the clock when a third of the blocks have started." moment=0.33
// wg: try "Smaller blocks: many more of them fit on the GPU at once." block=12,12
// wg: try "See which SM ran each block. This takes a GPU." overlay=sm
// wg: exercise against=answers/05-order.cu tolerance=1 "Make the picture hold still. Work the ticket out from `blockIdx`, counting down each column of blocks in turn, from the left."
#include "wg_math.cuh"

__global__ void queue_up(uchar4 *pixels, int width, int height, unsigned *next_ticket, float moment)
{
    // One thread takes the ticket, and shares it with its block. atomicInc serves one caller at a
    // time, and goes back to 0 after the last.
    __shared__ unsigned ticket;
    unsigned blocks = gridDim.x * gridDim.y;
    if (threadIdx.x == 0 && threadIdx.y == 0)
        ticket = atomicInc(next_ticket, blocks - 1);
    __syncthreads();

    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float when = (ticket + 0.5f) / blocks;
    float3 color = wg::gradient(when, 0x1d1160, 0x7a1fa2, 0xe8436b, 0xff9a4d, 0xfff0b8);
    if (when > moment)
        color = wg::rgb(0x1a1c26);
    bool gap = threadIdx.x == 0 || threadIdx.y == 0;
    pixels[y * width + x] = wg::to_rgba8(gap ? 0.4f * color : color);
}
