// What our own kernels are given. Both C and CUDA C++.
#pragma once

#include "device/device.h"

enum { WG_PATTERN_LIMIT = 32 }; // bytes, for wg_stream_fill

// A wg_stream_paint with its defaults worked out.
typedef struct {
    wg_array array, rgba8; // resolved
    wg_region region;
    bool as_colour;
    wg_palette palette;
    const wg_range *range; // in device memory; NULL where it is not needed
    wg_rgba map[256];
} wg_paint_job;
