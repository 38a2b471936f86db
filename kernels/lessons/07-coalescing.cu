// wg: title "Coalescing"
// Memory is not fetched a number at a time, but in sectors of 32 bytes. When a warp reads, the GPU
// gathers its 32 addresses and fetches every sector that they touch.
//
// If neighbouring threads read neighbouring pixels, 4 sectors serve the whole warp: the read is
// coalesced. If their pixels lie far apart it takes 32, and seven eighths of each is thrown away.
// Writing works the same way.
//
// A picture is stored row by row. That is why `threadIdx.x` should run along a row.

// wg: buffer photo file=photo.png
// wg: canvas size=photo_width,photo_height
// wg: param stride default=1 min=1 max=16 "How far apart the pixels lie that neighbouring threads read"
// wg: pass copy block=32,8

// wg: try "Count the sectors of a plain copy. None is wasted." overlay=coalescing
// wg: try "Read every fourth pixel. It is as many reads, from four times the sectors." stride=4 overlay=coalescing
// wg: try "Stand each warp on end. The picture is the same, but every thread needs its own sector." block=1,256 overlay=coalescing
// wg: exercise against=answers/07-coalescing.cu "Mirror the photo from left to right. The overlay will show that this is free: order within a sector does not matter."

__global__ void copy(uchar4 *pixels, int width, int height, const uchar4 *photo, int stride)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    int column = x * stride % width;
    pixels[y * width + x] = photo[y * width + column];
}
