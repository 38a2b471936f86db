// For code that calls the CUDA runtime itself, such as interop. Every device and stream here is
// one of the cuda back end.
#pragma once

#include <cuda_runtime_api.h>

#include "device/device.h"

cudaStream_t wg_cuda_stream(const wg_stream *stream);
// A wg_stream that queues on the caller's stream, which may be the default one. Destroying it
// neither waits for nor destroys that stream.
wg_stream *wg_cuda_stream_borrow(wg_device *device, cudaStream_t native);

// Calls to the runtime stand between these two, on any thread. Leaving puts back the thread's
// current device, and clears the last error unless the caller already had one. Scopes nest.
typedef struct {
    const wg_device *device;
    struct CUctx_st *previous;
    bool had_error;
} wg_cuda_scope;

wg_cuda_scope wg_cuda_enter(const wg_device *device);
void wg_cuda_leave(wg_cuda_scope scope);

// True for cudaSuccess. Otherwise it fills `error`, naming `call`. A sticky code marks the device
// as lost and is told as the kernel's fault that it is, whichever call met it.
bool wg_cuda_check(wg_device *device, cudaError_t code, const char *call, wg_error *error);
// False once the device is lost, with the fault that lost it. Ask before any call that may wait,
// such as a free, an unmap or an unregister: behind an endless kernel it would never return.
bool wg_cuda_usable(wg_device *device, wg_error *error);
