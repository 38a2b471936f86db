// A CUDA program that uses a viewer in the ways that could disturb it. It prints only what fails,
// and leaves pictures in the folder `out` for the test to read.
#include <warpglass.h>

#include <cstdio>
#include <cstring>

constexpr int WIDTH = 100, HEIGHT = 60;
static int failures;

#define EXPECT(condition)                                                                          \
    (void)((condition) || (failures++, printf("line %d: not %s\n", __LINE__, #condition)))

static bool says(const char *text, const char *part)
{
    return text && strstr(text, part);
}

// Takes `cycles` before it writes, so that a copy out of order would see the old values.
__global__ void slowly_fill(unsigned char *bytes, size_t pitch, int value, long long cycles)
{
    for (long long start = clock64(); clock64() - start < cycles;) {
    }
    bytes[blockIdx.x * pitch + threadIdx.x] = value + threadIdx.x;
}

static void show_in_stream_order(wg_viewer *viewer, wg_array array, cudaStream_t stream)
{
    auto *bytes = static_cast<unsigned char *>(array.data);
    slowly_fill<<<HEIGHT, WIDTH, 0, stream>>>(bytes, array.pitch, 50, 200000000);
    EXPECT(wg_viewer_show(viewer, "ordered", array, stream));
    slowly_fill<<<HEIGHT, WIDTH, 0, stream>>>(bytes, array.pitch, 0, 0);
    EXPECT(wg_viewer_frame(viewer));
}

static void refuse_what_would_fault(wg_viewer *viewer, wg_array array, cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    EXPECT(!wg_viewer_show(viewer, "captured", array, stream));
    EXPECT(says(wg_viewer_error(viewer), "captured into a graph"));
    EXPECT(cudaStreamEndCapture(stream, &graph) == cudaSuccess);
    cudaGraphDestroy(graph);

    array.height *= 1000;
    EXPECT(!wg_viewer_show(viewer, "too large", array, stream));
    EXPECT(says(wg_viewer_error(viewer), "its allocation ends"));
}

static void show_pooled_memory(wg_viewer *viewer)
{
    unsigned char *pooled = nullptr;
    cudaMallocAsync(&pooled, WIDTH * HEIGHT, cudaStreamPerThread);
    cudaMemsetAsync(pooled, 33, WIDTH * HEIGHT, cudaStreamPerThread);
    EXPECT(wg_viewer_show(viewer, "pooled", wg_array_of(pooled, WG_UINT8, WIDTH, HEIGHT),
                          cudaStreamPerThread));
    cudaFreeAsync(pooled, cudaStreamPerThread);
}

// Its argument is a part of the status that the viewer must have.
int main(int argc, char **argv)
{
    wg_array array = wg_array_of(nullptr, WG_UINT8, WIDTH, HEIGHT);
    cudaStream_t stream;
    int devices = 0, current = -1;
    if (argc != 2 || cudaGetDeviceCount(&devices) != cudaSuccess ||
        cudaMallocPitch(&array.data, &array.pitch, WIDTH, HEIGHT) != cudaSuccess ||
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) != cudaSuccess)
        return 2;
    wg_viewer *viewer = wg_viewer_open("CUDA", 400, 300);
    wg_viewer_record(viewer, "out");
    show_pooled_memory(viewer);
    show_in_stream_order(viewer, array, stream);
    refuse_what_would_fault(viewer, array, stream);
    EXPECT(cudaGetLastError() == cudaSuccess);

    // With several GPUs, the current one is now not the array's.
    cudaSetDevice(devices - 1);
    EXPECT(cudaSetDevice(devices) == cudaErrorInvalidDevice);
    EXPECT(wg_viewer_show(viewer, "ordered", array, stream) && wg_viewer_frame(viewer));
    if (!says(wg_viewer_status(viewer), argv[1]))
        failures++, puts(wg_viewer_status(viewer));
    wg_viewer_close(viewer);
    EXPECT(cudaGetLastError() == cudaErrorInvalidDevice);
    EXPECT(cudaGetDevice(&current) == cudaSuccess && current == devices - 1);
    EXPECT(cudaStreamSynchronize(stream) == cudaSuccess && cudaFree(array.data) == cudaSuccess);
    return failures != 0;
}
