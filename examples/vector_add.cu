// Adds two vectors of a million numbers on the GPU, and checks every sum and every call.
//
//     nvcc vector_add.cu -o vector_add
//     ./vector_add
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int COUNT = 1000000;
constexpr size_t BYTES = COUNT * sizeof(int);

__global__ void add(const int *a, const int *b, int *c, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        c[i] = a[i] + b[i];
}

bool succeeded(cudaError_t code, const char *step)
{
    if (code != cudaSuccess)
        fprintf(stderr, "%s: %s\n", step, cudaGetErrorString(code));
    return code == cudaSuccess;
}

bool launch(const int *a, const int *b, int *c)
{
    const int block = 256, grid = (COUNT + block - 1) / block; // rounded up
    add<<<grid, block>>>(a, b, c, COUNT);
    return succeeded(cudaGetLastError(), "launch");
}

// The copy back waits for the kernel, so a fault inside the kernel is reported there.
bool add_on_device(const int *a, const int *b, int *c)
{
    int *device_a = nullptr, *device_b = nullptr, *device_c = nullptr;
    bool ok = succeeded(cudaMalloc(&device_a, BYTES), "allocate a") &&
              succeeded(cudaMalloc(&device_b, BYTES), "allocate b") &&
              succeeded(cudaMalloc(&device_c, BYTES), "allocate c") &&
              succeeded(cudaMemcpy(device_a, a, BYTES, cudaMemcpyHostToDevice), "send a") &&
              succeeded(cudaMemcpy(device_b, b, BYTES, cudaMemcpyHostToDevice), "send b") &&
              launch(device_a, device_b, device_c) &&
              succeeded(cudaMemcpy(c, device_c, BYTES, cudaMemcpyDeviceToHost), "fetch c");
    cudaFree(device_a); // a null pointer is fine
    cudaFree(device_b);
    cudaFree(device_c);
    return ok;
}

int main()
{
    std::vector<int> a(COUNT), b(COUNT), c(COUNT);
    for (int i = 0; i < COUNT; i++) {
        a[i] = i;
        b[i] = 2 * i + 1;
    }
    if (!add_on_device(a.data(), b.data(), c.data()))
        return EXIT_FAILURE;

    int right = 0;
    for (int i = 0; i < COUNT; i++)
        right += c[i] == 3 * i + 1;
    printf("%d of %d sums are right; the last is %d\n", right, COUNT, c.back());
    return right == COUNT ? EXIT_SUCCESS : EXIT_FAILURE;
}
