// The cuda back end's own structs, shared by its files and by the compiler's.
#pragma once

#include <pthread.h>

#include "device/backend.h"
#include "device/cuda/driver.h"
#include "device/cuda/native.h"

// A failed assert writes this before it traps. It lies in host memory, which outlives the context.
typedef struct {
    int line; // 0 until the rest is written
    unsigned block[3], thread[3];
    char file[1024], condition[1024];
} wg_assert_report;

typedef struct {
    wg_device base;
    wg_device_table table;
    wg_driver driver;
    CUdevice handle;
    CUcontext context;     // the primary one, which the runtime and our caller use too
    cudaStream_t chores;   // for zeroing new memory
    int processor_threads; // resident on one SM
    wg_assert_report *assert_report;

    CUmodule module;
    CUfunction fill, envelope, envelope_end, paint, gather;

    pthread_mutex_t lock; // for losing the device
    wg_error fault;       // set once, before `lost` is
} wg_cuda_device;

static inline wg_cuda_device *wg_cuda_device_of(wg_device *device)
{
    return (wg_cuda_device *)device;
}

// Only the first fault is kept.
void wg_cuda_lose(wg_device *device, const wg_error *fault);
// wg_cuda_check for the driver's calls, whose codes have the runtime's numbers.
bool wg_cuda_check_driver(wg_device *device, CUresult code, const char *call, wg_error *error);

// Makes one call to the runtime in a scope of its own, unless the device is lost. `ok` is a bool.
#define WG_CUDA_CALL(ok, device, error, function, ...)                                             \
    do {                                                                                           \
        wg_cuda_scope call_scope = wg_cuda_enter(device);                                          \
        (ok) = wg_cuda_usable(device, error) &&                                                    \
               wg_cuda_check(device, function(__VA_ARGS__), #function, error);                     \
        wg_cuda_leave(call_scope);                                                                 \
    } while (0)

// The same for a call whose failure leaves nothing to do, such as a free.
#define WG_CUDA_TRY(device, call)                                                                  \
    do {                                                                                           \
        wg_cuda_scope call_scope = wg_cuda_enter(device);                                          \
        if (!(device)->lost)                                                                       \
            (void)(call);                                                                          \
        wg_cuda_leave(call_scope);                                                                 \
    } while (0)

// Zeroed host memory that kernels can write at the same address. Release takes NULL.
unsigned char *wg_cuda_host_alloc(wg_device *device, size_t bytes, wg_error *error);
void wg_cuda_host_release(wg_device *device, unsigned char *memory);

// Each of these files fills its part of the table.
void wg_cuda_add_memory(wg_device_table *table);
void wg_cuda_add_streams(wg_device_table *table);
void wg_cuda_add_textures(wg_device_table *table);
void wg_cuda_add_kernels(wg_device_table *table);
// Within a scope.
bool wg_cuda_load_kernels(wg_cuda_device *cuda, wg_error *error);
