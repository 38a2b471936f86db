// Memory, and copies in stream order.
#include <string.h>

#include "device/cuda/state.h"

// Before and after each allocation. compute-sanitizer would take it for part of the buffer.
static size_t gap(void)
{
    return getenv("WARPGLASS_NO_GAPS") ? 0 : 256 << 10;
}

static size_t free_bytes(wg_device *device)
{
    size_t available = 0, total = 0;
    WG_CUDA_TRY(device, cudaMemGetInfo(&available, &total));
    return available;
}

static size_t used_bytes(wg_device *device)
{
    size_t available = 0, total = 0;
    WG_CUDA_TRY(device, cudaMemGetInfo(&available, &total));
    return total - available;
}

static cudaError_t alloc_zeroed(void **memory, size_t bytes, cudaStream_t stream)
{
    cudaError_t code = cudaMalloc(memory, bytes);
    if (code == cudaSuccess)
        code = cudaMemsetAsync(*memory, 0, bytes, stream);
    return code == cudaSuccess ? cudaStreamSynchronize(stream) : code;
}

static unsigned char *alloc(wg_device *device, size_t bytes, wg_error *error)
{
    void *memory = NULL;
    wg_cuda_scope scope = wg_cuda_enter(device);
    bool ok =
        wg_cuda_usable(device, error) &&
        wg_cuda_check(device,
                      alloc_zeroed(&memory, bytes + 2 * gap(), wg_cuda_device_of(device)->chores),
                      "cudaMalloc", error);
    wg_cuda_leave(scope);
    return ok ? (unsigned char *)memory + gap() : NULL;
}

static void release(wg_device *device, unsigned char *memory)
{
    WG_CUDA_TRY(device, cudaFree(memory - gap()));
}

unsigned char *wg_cuda_host_alloc(wg_device *device, size_t bytes, wg_error *error)
{
    void *memory = NULL;
    bool ok;
    WG_CUDA_CALL(ok, device, error, cudaHostAlloc, &memory, bytes, cudaHostAllocMapped);
    return ok && memory ? memset(memory, 0, bytes) : NULL;
}

void wg_cuda_host_release(wg_device *device, unsigned char *memory)
{
    if (memory)
        WG_CUDA_TRY(device, cudaFreeHost(memory));
}

// Addresses tell CUDA the direction. From ordinary host memory it takes a copy before it returns.
static bool copy(wg_stream *stream, unsigned char *to, const unsigned char *from, size_t bytes,
                 wg_error *error)
{
    bool ok;
    WG_CUDA_CALL(ok, stream->device, error, cudaMemcpyAsync, to, from, bytes, cudaMemcpyDefault,
                 wg_cuda_stream(stream));
    return ok;
}

void wg_cuda_add_memory(wg_device_table *table)
{
    table->free_bytes = free_bytes;
    table->used_bytes = used_bytes;
    table->alloc = alloc;
    table->release = release;
    table->upload = table->download = table->copy = copy;
}
