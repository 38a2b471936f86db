// Scopes, and CUDA's error codes as our errors.
#include "device/cuda/state.h"

// Contexts are switched through the driver: cudaSetDevice back to a device that the caller never
// used would start it.
wg_cuda_scope wg_cuda_enter(const wg_device *device)
{
    const wg_cuda_device *cuda = (const wg_cuda_device *)device;
    wg_cuda_scope scope = {.device = device};
    cuda->driver.cuCtxGetCurrent(&scope.previous);
    if (scope.previous != cuda->context)
        cuda->driver.cuCtxSetCurrent(cuda->context);
    scope.had_error = cudaPeekAtLastError() != cudaSuccess;
    return scope;
}

void wg_cuda_leave(wg_cuda_scope scope)
{
    const wg_cuda_device *cuda = (const wg_cuda_device *)scope.device;
    if (!scope.had_error)
        cudaGetLastError();
    if (scope.previous != cuda->context)
        cuda->driver.cuCtxSetCurrent(scope.previous);
}

typedef struct {
    int code; // by number, since not every toolkit names them all
    wg_fault fault;
    const char *cause;
} sticky_error;

static const sticky_error *find_sticky(cudaError_t code)
{
    static const sticky_error known[] = {
        {226, WG_FAULT_TRAP, "the GPU contained a fault in a kernel"},
        {700, WG_FAULT_ADDRESS,
         "a kernel read or wrote an illegal address\n"
         "Look for an index past the end of a buffer, a null pointer, or recursion too deep."},
        {702, WG_FAULT_TIMEOUT, "a kernel ran so long that the display driver ended it"},
        {710, WG_FAULT_ASSERT, "an assert failed in a kernel"},
        {714, WG_FAULT_STACK, "a kernel overflowed its stack"},
        {715, WG_FAULT_TRAP, "a kernel ran an illegal instruction"},
        {716, WG_FAULT_ADDRESS,
         "a kernel read or wrote a misaligned address\n"
         "A pointer must be a multiple of its type's size: look for a cast."},
        {717, WG_FAULT_ADDRESS, "a kernel used an address in the wrong memory space"},
        {718, WG_FAULT_ADDRESS, "a kernel called a bad function pointer"},
        {719, WG_FAULT_TRAP, "a kernel trapped, or made a bad access to shared or local memory"},
    };
    for (int i = 0; i < WG_COUNT(known); i++)
        if (known[i].code == (int)code)
            return &known[i];
    return NULL;
}

static void describe_assert(const wg_assert_report *report, wg_error *error)
{
    const unsigned *thread = report->thread, *block = report->block;
    wg_place place = {report->file, report->line};
    if (report->condition[0])
        WG_FAIL_AT(error, place, "assert(%s) failed", report->condition);
    else
        WG_FAIL_AT(error, place, "a trap was executed");
    wg_error_append(error, " in thread (%u, %u, %u) of block (%u, %u, %u)", thread[0], thread[1],
                    thread[2], block[0], block[1], block[2]);
    error->fault = report->condition[0] ? WG_FAULT_ASSERT : WG_FAULT_TRAP;
}

void wg_cuda_lose(wg_device *device, const wg_error *fault)
{
    wg_cuda_device *cuda = wg_cuda_device_of(device);
    pthread_mutex_lock(&cuda->lock);
    if (!device->lost) {
        cuda->fault = *fault;
        device->lost = true;
    }
    pthread_mutex_unlock(&cuda->lock);
}

bool wg_cuda_usable(wg_device *device, wg_error *error)
{
    if (!device->lost)
        return true;
    *error = wg_cuda_device_of(device)->fault;
    return false;
}

bool wg_cuda_check(wg_device *device, cudaError_t code, const char *call, wg_error *error)
{
    if (code == cudaSuccess)
        return true;
    const sticky_error *sticky = find_sticky(code);
    if (!sticky)
        return WG_FAIL(error, code == cudaErrorMemoryAllocation ? WG_BAD_SCENE : WG_LACKING,
                       "%s failed: %s (CUDA error %d)", call, cudaGetErrorString(code), (int)code);

    const wg_assert_report *report = wg_cuda_device_of(device)->assert_report;
    if (report && report->line) {
        describe_assert(report, error);
    } else {
        WG_FAIL(error, WG_BAD_SCENE, "%s\nCUDA reports error %d, %s.", sticky->cause, (int)code,
                cudaGetErrorName(code));
        error->fault = sticky->fault;
    }
    wg_cuda_lose(device, error);
    return wg_cuda_usable(device, error);
}

bool wg_cuda_check_driver(wg_device *device, CUresult code, const char *call, wg_error *error)
{
    return wg_cuda_check(device, (cudaError_t)code, call, error);
}
