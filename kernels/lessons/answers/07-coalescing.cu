// The answer to the exercise of lesson 7. It runs with that lesson's directives.
__global__ void copy(uchar4 *pixels, int width, int height, const uchar4 *photo, int stride)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    int column = width - 1 - x * stride % width; // the answer
    pixels[y * width + x] = photo[y * width + column];
}
