// The other side of a comparison: NVRTC as a program with nothing of ours would call it.
#pragma once

#include "device/device.h"

// Fills an empty `cubin`.
bool wg_bare_compile(const wg_device *device, const char *text, wg_text *cubin, wg_error *error);
