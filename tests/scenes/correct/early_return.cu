// Threads past the edges return at once.
__global__ void gradient(uchar4 *pixels, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    pixels[y * width + x] = make_uchar4(255.0f * x / width, 255.0f * y / height, 0, 255);
}
