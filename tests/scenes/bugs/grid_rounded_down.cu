// Integer division leaves the right and bottom edges without threads.
// wg: pass paint grid=width/16,height/16 block=16,16
__global__ void paint(uchar4 *pixels, int width, int height) // finds: unwritten
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        pixels[y * width + x] = make_uchar4(x, y, 0, 255);
}
