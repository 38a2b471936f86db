#include "present/interop.h"

const wg_interop *wg_interop_of(const wg_device *device)
{
    (void)device;
    return NULL;
}

int wg_interop_gl_device(void)
{
    return -1;
}
