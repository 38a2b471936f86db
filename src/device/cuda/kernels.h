// What kernels.cu and its caller agree on. Both C and CUDA C++.
#pragma once

#include "device/job.h"

enum {
    WG_CUDA_BLOCK = 256,    // threads; also the entries of a colour map
    WG_CUDA_PAINT_ROWS = 16 // that one thread paints
};

typedef struct {
    unsigned char *to;
    size_t bytes;
    unsigned period;
    unsigned char pattern[WG_PATTERN_LIMIT];
} wg_fill_job;

typedef struct {
    wg_array array;
    int channel, bins;
    wg_range *ranges;
} wg_envelope_job;

typedef struct {
    wg_array array, to;
    int origin[3];
} wg_gather_job;
