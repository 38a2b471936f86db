#include "device/cuda/driver.h"

#include <dlfcn.h>

#include "device/device.h"

bool wg_driver_load(wg_driver *driver, wg_error *error)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        return WG_FAIL(error, WG_LACKING,
                       "no NVIDIA driver is installed (libcuda.so.1 was not found)\n"
                       "With an NVIDIA card, install its driver; in a container, start it with "
                       "--gpus all; under WSL2, install the driver in Windows.");
    const char *missing = NULL;
#define LOAD(name)                                                                                 \
    driver->name = __extension__(__typeof__(name) *) dlsym(library, WG_DRIVER_SYMBOL(name));       \
    missing = driver->name ? missing : WG_DRIVER_SYMBOL(name);
    WG_DRIVER_CALLS(LOAD)
    int version = 0;
    if (driver->cuDriverGetVersion &&
        driver->cuDriverGetVersion(&version) == CUDA_ERROR_STUB_LIBRARY)
        return WG_FAIL(error, WG_LACKING,
                       "the libcuda.so.1 that was found is the toolkit's stub, not a driver\n"
                       "Take the stubs folder out of LD_LIBRARY_PATH.");
    driver->version = version;
    // Within a major version, any driver runs any toolkit's cubins.
    if (version / 1000 < CUDA_VERSION / 1000)
        return WG_FAIL(error, WG_LACKING,
                       "the NVIDIA driver goes up to CUDA %d.%d, and warpglass was built with CUDA "
                       "%d\nUpdate the driver, or build with an older toolkit (12 or later).",
                       version / 1000, version % 1000 / 10, CUDA_VERSION / 1000);
    return !missing ||
           WG_FAIL(error, WG_LACKING, "the NVIDIA driver lacks %s\nInstall it again.", missing);
}

bool wg_driver_describe(wg_text *out, wg_error *error)
{
    wg_driver driver;
    if (!wg_driver_load(&driver, error))
        return false;
    wg_text_printf(out, "runs up to CUDA %d.%d; warpglass was built with %d.%d",
                   driver.version / 1000, driver.version % 1000 / 10, CUDA_VERSION / 1000,
                   CUDA_VERSION % 1000 / 10);
    return true;
}
