// Four threads write the four bytes of one pixel.
// wg: pass channels threads=width*4,height
__global__ void channels(unsigned char *pixels, int width, int height)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width * 4 && y < height)
        pixels[y * width * 4 + column] = column + y;
}
