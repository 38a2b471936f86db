// With clear=, a pixel that no thread writes has a colour.
// wg: canvas clear=0
// wg: pass diagonal threads=height
__global__ void diagonal(uchar4 *pixels, int width, int height)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < width && i < height)
        pixels[i * width + i] = make_uchar4(255, 255, 255, 255);
}
