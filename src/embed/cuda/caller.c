#include "embed/caller.h"

#include <dlfcn.h>

#include "device/cuda/state.h"

// The driver's own functions ask without starting anything. A program that has not loaded it has no
// device memory.
static struct {
    __typeof__(cuPointerGetAttributes) *pointer_attributes;
    __typeof__(cuStreamIsCapturing) *is_capturing;
} driver;

static bool find_driver(void)
{
    void *library = driver.is_capturing ? NULL : dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
#define FIND(field, name)                                                                          \
    driver.field = __extension__(__typeof__(driver.field)) dlsym(library, name)
    if (library) {
        FIND(pointer_attributes, "cuPointerGetAttributes");
        FIND(is_capturing, "cuStreamIsCapturing");
    }
    return driver.pointer_attributes && driver.is_capturing;
}

static bool check_stream(CUstream stream, wg_error *error)
{
    CUstreamCaptureStatus capture = CU_STREAM_CAPTURE_STATUS_NONE;
    CUresult code = driver.is_capturing(stream, &capture);
    return (code != CUDA_ERROR_STREAM_CAPTURE_IMPLICIT &&
            capture == CU_STREAM_CAPTURE_STATUS_NONE) ||
           WG_FAIL(error, WG_BAD_USAGE,
                   "its stream is being captured into a graph; show it after the graph's launch");
}

bool wg_caller_locate(const unsigned char *memory, size_t bytes, struct CUstream_st *stream,
                      int *gpu, wg_error *error)
{
    CUdeviceptr address = (uintptr_t)memory, start = 0;
    unsigned type = 0;
    size_t size = 0;
    CUpointer_attribute asked[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&type, gpu, &start, &size};
    if (!find_driver() ||
        driver.pointer_attributes(WG_COUNT(asked), asked, answers, address) != CUDA_SUCCESS ||
        type != CU_MEMORYTYPE_DEVICE) {
        *gpu = WG_HOST;
        return true;
    }
    if (!check_stream(stream, error))
        return false;
    size_t room = size - (size_t)(address - start);
    return size == 0 || bytes <= room ||
           WG_FAIL(error, WG_BAD_USAGE,
                   "it spans %zu bytes, but its allocation ends after %zu; check its size, scalar, "
                   "channels and pitch",
                   bytes, room);
}

wg_stream *wg_caller_borrow(wg_stream *ours, struct CUstream_st *theirs)
{
    return wg_cuda_stream_borrow(ours->device, theirs);
}

// An event may be destroyed while it is still awaited.
static cudaError_t order_streams(cudaStream_t first, cudaStream_t then)
{
    cudaEvent_t event = NULL;
    cudaError_t code = cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
    if (code != cudaSuccess)
        return code;
    code = cudaEventRecord(event, first);
    if (code == cudaSuccess)
        code = cudaStreamWaitEvent(then, event, 0);
    cudaEventDestroy(event);
    return code;
}

bool wg_caller_return(wg_stream *ours, wg_stream *borrowed, wg_error *error)
{
    wg_cuda_scope scope = wg_cuda_enter(ours->device);
    cudaError_t code = order_streams(wg_cuda_stream(borrowed), wg_cuda_stream(ours));
    wg_cuda_leave(scope);
    wg_stream_destroy(borrowed);
    return wg_cuda_check(ours->device, code, "cudaStreamWaitEvent", error);
}
