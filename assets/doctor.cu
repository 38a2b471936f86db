// The kernel that `warpglass doctor` runs on each back end, and draws through each path.
__global__ void gradient(uchar4 *pixels, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        pixels[y * width + x] = make_uchar4(x, y, 90, 255);
}
