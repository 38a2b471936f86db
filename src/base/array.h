// Arithmetic on wg_array, the one descriptor of canvases, buffers, textures and files.
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "warpglass.h"

enum { WG_CANVAS_SIDE_LIMIT = 16384 };

size_t wg_scalar_size(wg_scalar scalar);
const char *wg_scalar_name(wg_scalar scalar); // as CUDA C spells it: "unsigned char"
bool wg_scalar_is_float(wg_scalar scalar);
bool wg_scalar_is_wide_integer(wg_scalar scalar); // too wide for a double to hold
// `at` need not be aligned. Storing to an integer truncates and saturates, and NaN becomes 0.
double wg_scalar_load(wg_scalar scalar, const unsigned char *at);
void wg_scalar_store(wg_scalar scalar, unsigned char *at, double value);

// The same array with every default spelled out. Its `stride` and `pitch` are those of one channel
// when it is planar. The functions below take an array either way.
wg_array wg_array_resolve(wg_array array);
size_t wg_array_count(const wg_array *array); // elements
size_t wg_array_bytes(const wg_array *array); // padding included
bool wg_array_is_packed(const wg_array *array);
// Whether the two differ in nothing but `data`.
bool wg_array_same_layout(const wg_array *a, const wg_array *b);
// Of one channel, in memory order, of the element with flat index x + (y + z * height) * width.
size_t wg_array_offset(const wg_array *array, size_t index, int channel);
// These two need `data` in host memory.
double wg_array_get(const wg_array *array, size_t index, int channel);
void wg_array_put(const wg_array *array, size_t index, int channel, double value);

void wg_sort_doubles(double *values, int count); // smallest first; none may be NaN

// Gives `array` zeroed host memory, to be released with free(array->data).
bool wg_array_alloc(wg_array *array, wg_error *error);

static inline wg_array wg_array_rgba8(unsigned char *data, int width, int height)
{
    wg_array array = {.width = width, .height = height, .scalar = WG_UINT8, .channels = 4};
    array.data = data;
    return array;
}
