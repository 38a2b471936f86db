// A few threads walk the whole canvas.
// wg: pass stripes grid=3 block=64
__global__ void stripes(uchar4 *pixels, int width, int height)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height;
         i += gridDim.x * blockDim.x)
        pixels[i] = make_uchar4(i % 256, 0, 0, 255);
}
