// The disc is drawn, and what lies around it is left as it was.
__global__ void disc(uchar4 *pixels, int width, int height) // finds: unwritten
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    int dx = x - width / 2, dy = y - height / 2;
    if (dx * dx + dy * dy < 100)
        pixels[y * width + x] = make_uchar4(255, 128, 0, 255);
}
