#include "device/cuda/driver.h"

#include <dlfcn.h>

// Expands its argument first: cuda.h turns several names into their current version, NAME_v2.
#define SYMBOL(name) #name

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
    driver->name = __extension__(__typeof__(name) *) dlsym(library, SYMBOL(name));                 \
    missing = driver->name ? missing : SYMBOL(name);
    WG_DRIVER_CALLS(LOAD)
    return !missing || WG_FAIL(error, WG_LACKING,
                               "the NVIDIA driver is too old: it lacks %s\nUpdate it.", missing);
}
