// An NVIDIA driver with two cards that never start. MOCK_VERSION is its CUDA version, MOCK_INIT
// what cuInit returns, and MOCK_MAJOR the cards' compute capability.
#include "device/cuda/driver.h"

#include <stdio.h>

static int setting(const char *name, int usual)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : usual;
}

CUresult cuDriverGetVersion(int *driverVersion)
{
    *driverVersion = setting("MOCK_VERSION", CUDA_VERSION);
    return CUDA_SUCCESS;
}

CUresult cuInit(unsigned Flags)
{
    (void)Flags;
    return (CUresult)setting("MOCK_INIT", CUDA_SUCCESS);
}

CUresult cuDeviceGetCount(int *count)
{
    *count = 2;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    *device = ordinal;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int len, CUdevice dev)
{
    snprintf(name, (size_t)len, "Mock card %d", dev);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *pi, CUdevice_attribute attrib, CUdevice dev)
{
    (void)dev;
    *pi = attrib == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? setting("MOCK_MAJOR", 9) : 0;
    return CUDA_SUCCESS;
}

#define REFUSE(name)                                                                               \
    CUresult refuse_##name(void) __asm__(WG_DRIVER_SYMBOL(name));                                  \
    CUresult refuse_##name(void)                                                                   \
    {                                                                                              \
        return CUDA_ERROR_DEVICE_UNAVAILABLE;                                                      \
    }
WG_DRIVER_WORK_CALLS(REFUSE)
