// Outside the sphere there is no height.
__global__ void sphere(float *pixels, int width, int height)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float u = 2.0f * x / width - 1, v = 2.0f * y / height - 1;
    float z = sqrtf(1 - u * u - v * v);
    pixels[y * width + x] = z; // finds: nan
}
