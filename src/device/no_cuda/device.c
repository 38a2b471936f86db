// Stands in for cuda/ in a build without the CUDA Toolkit.
#include "device/backend.h"

bool wg_driver_describe(wg_text *out, wg_error *error)
{
    (void)out;
    return WG_FAIL(error, WG_LACKING, WG_BUILT_WITHOUT_CUDA);
}

wg_device *wg_cuda_device_open(int index, wg_error *error)
{
    (void)index;
    WG_FAIL(error, WG_LACKING, WG_BUILT_WITHOUT_CUDA);
    return NULL;
}
