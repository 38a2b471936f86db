// A texture's address mode takes care of any coordinate.
__global__ void tile(float4 *pixels, int width, int height, cudaTextureObject_t picture)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height)
        pixels[y * width + x] = tex2D<float4>(picture, 3.0f * x / width - 1, 3.0f * y / height - 1);
}
