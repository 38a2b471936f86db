// wg: title "My scene"
// Edit this file and save it: the picture follows. Every number that the kernel takes is a slider.

// wg: param rings default=12 min=1 max=60 "How many waves fit from top to bottom"
__global__ void draw(uchar4 *pixels, int width, int height, float time, float rings)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float distance = hypotf(x - 0.5f * width, y - 0.5f * height) / height;
    float wave = 0.5f + 0.5f * sinf(6.2832f * (rings * distance - time));
    pixels[y * width + x] = make_uchar4(255 * x / width, 255 * wave, 255 * y / height, 255);
}
