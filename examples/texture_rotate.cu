// Rotates a picture through a texture object, and prints it. The five numbered steps are all that
// the host does for any texture.
//
//     nvcc texture_rotate.cu -o texture_rotate
//     ./texture_rotate [DEGREES]
#include <cstdio>
#include <cstdlib>

constexpr int SIDE = 24;

// Turns anticlockwise. Each thread turns its own pixel back, to find where it came from.
__global__ void rotate(float *turned, cudaTextureObject_t picture, float degrees)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= SIDE || y >= SIDE)
        return;
    float u = (x + 0.5f) / SIDE - 0.5f, v = (y + 0.5f) / SIDE - 0.5f;
    float c = cospif(degrees / 180), s = sinpif(degrees / 180);
    // 5. Fetch.
    turned[y * SIDE + x] = tex2D<float>(picture, u * c - v * s + 0.5f, v * c + u * s + 0.5f);
}

bool succeeded(cudaError_t code, const char *step)
{
    if (code != cudaSuccess)
        fprintf(stderr, "%s: %s\n", step, cudaGetErrorString(code));
    return code == cudaSuccess;
}

bool create_texture(const float *picture, cudaArray_t *array, cudaTextureObject_t *texture)
{
    // 1. Say what a texel is, and allocate an array: memory laid out for 2D neighbourhoods.
    cudaChannelFormatDesc format = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
    if (!succeeded(cudaMallocArray(array, &format, SIDE, SIDE), "allocate the array"))
        return false;

    // 2. Copy the picture into it. Widths are in bytes.
    const size_t row = SIDE * sizeof(float);
    if (!succeeded(cudaMemcpy2DToArray(*array, 0, 0, picture, row, row, SIDE, cudaMemcpyDefault),
                   "fill the array"))
        return false;

    // 3. Choose the modes.
    cudaTextureDesc modes = {};
    modes.addressMode[0] = modes.addressMode[1] = cudaAddressModeBorder;
    modes.filterMode = cudaFilterModeLinear;
    modes.readMode = cudaReadModeElementType;
    modes.normalizedCoords = 1;

    // 4. Bind array and modes into an object. Older code has cudaBindTextureToArray here.
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = *array;
    return succeeded(cudaCreateTextureObject(texture, &resource, &modes, nullptr), "bind");
}

bool rotate_on_device(const float *picture, float *turned, float degrees)
{
    const size_t bytes = SIDE * SIDE * sizeof(float);
    cudaArray_t array = nullptr;
    cudaTextureObject_t texture = 0;
    float *result = nullptr;
    bool ok = create_texture(picture, &array, &texture) &&
              succeeded(cudaMalloc(&result, bytes), "allocate the result");
    if (ok) {
        dim3 block(16, 16), grid((SIDE + block.x - 1) / block.x, (SIDE + block.y - 1) / block.y);
        rotate<<<grid, block>>>(result, texture, degrees);
        ok = succeeded(cudaGetLastError(), "launch") &&
             succeeded(cudaMemcpy(turned, result, bytes, cudaMemcpyDeviceToHost), "copy back");
    }
    cudaFree(result);
    cudaDestroyTextureObject(texture);
    cudaFreeArray(array);
    return ok;
}

int main(int argc, char **argv)
{
    char *rest = nullptr;
    float degrees = argc > 1 ? strtof(argv[1], &rest) : 30;
    if (argc > 2 || (rest && (rest == argv[1] || *rest))) {
        fprintf(stderr, "usage: %s [DEGREES]\n", argv[0]);
        return EXIT_FAILURE;
    }

    float letter[SIDE][SIDE] = {}, turned[SIDE][SIDE]; // an L
    for (int y = 4; y < 20; y++)
        for (int x = 6; x < (y < 16 ? 10 : 18); x++)
            letter[y][x] = 1;
    if (!rotate_on_device(letter[0], turned[0], degrees))
        return EXIT_FAILURE;

    for (const auto &row : turned) {
        for (float value : row)
            printf("%s", value > 0.75f ? "##" : value > 0.25f ? "++" : ". ");
        printf("\n");
    }
    return EXIT_SUCCESS;
}
