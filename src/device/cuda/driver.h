// The calls of the driver that the runtime has no match for, or that must work where it does not
// start. The driver is found at run time, so that the program also starts where there is none.
#pragma once

#include <cuda.h>

#include "base/error.h"

// Expands its argument first: cuda.h turns several names into their current version, NAME_v2.
#define WG_DRIVER_SYMBOL(name) #name

#define WG_DRIVER_CALLS(X) WG_DRIVER_QUESTIONS(X) WG_DRIVER_WORK_CALLS(X)
#define WG_DRIVER_QUESTIONS(X)                                                                     \
    X(cuDriverGetVersion)                                                                          \
    X(cuInit) X(cuDeviceGetCount) X(cuDeviceGet) X(cuDeviceGetName) X(cuDeviceGetAttribute)
#define WG_DRIVER_WORK_CALLS(X)                                                                    \
    X(cuCtxGetCurrent)                                                                             \
    X(cuCtxSetCurrent)                                                                             \
    X(cuDevicePrimaryCtxRetain)                                                                    \
    X(cuDevicePrimaryCtxRelease)                                                                   \
    X(cuModuleLoadData)                                                                            \
    X(cuModuleUnload)                                                                              \
    X(cuModuleGetFunction)                                                                         \
    X(cuModuleGetGlobal)                                                                           \
    X(cuFuncGetAttribute)                                                                          \
    X(cuFuncSetAttribute)                                                                          \
    X(cuOccupancyMaxActiveBlocksPerMultiprocessor)                                                 \
    X(cuLaunchKernel)

typedef struct {
#define WG_DRIVER_FIELD(name) __typeof__(name) *name;
    WG_DRIVER_CALLS(WG_DRIVER_FIELD)
#undef WG_DRIVER_FIELD
    int version; // of the newest CUDA that it runs: 13000 for 13.0
} wg_driver;

// Fails with WG_LACKING and the remedy. The library stays loaded.
bool wg_driver_load(wg_driver *driver, wg_error *error);
