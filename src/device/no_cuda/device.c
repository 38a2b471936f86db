// Stands in for cuda/ in a build without the CUDA Toolkit.
#include "device/backend.h"

wg_device *wg_cuda_device_open(int index, wg_error *error)
{
    (void)index;
    WG_FAIL(error, WG_LACKING, WG_BUILT_WITHOUT_CUDA);
    return NULL;
}
