// What our own kernels do for one element. It is both C and CUDA C++, so that the two back ends
// give the same pixels. Arrays are resolved and aligned.
#pragma once

#include <math.h>
#include <string.h>

#include "device/job.h"

#ifdef __CUDACC__
#define WG_ELEMENT static __device__ __forceinline__
#else
#define WG_ELEMENT static inline
#endif

WG_ELEMENT size_t wg_element_scalar_bytes(wg_scalar scalar)
{
    switch (scalar) {
    case WG_UINT8:
    case WG_INT8:
    case WG_BOOL:
        return 1;
    case WG_FLOAT16:
    case WG_UINT16:
    case WG_INT16:
        return 2;
    case WG_FLOAT32:
    case WG_UINT32:
    case WG_INT32:
        return 4;
    default:
        return 8;
    }
}

// `row` counts through all slices: y + z * height.
WG_ELEMENT unsigned char *wg_element_at(const wg_array *array, size_t x, size_t row, int channel)
{
    size_t step = array->planar ? array->pitch * (size_t)array->height * (size_t)array->depth
                                : wg_element_scalar_bytes(array->scalar);
    return (unsigned char *)array->data + row * array->pitch + x * array->stride +
           (size_t)channel * step;
}

WG_ELEMENT unsigned char *wg_element_at_index(const wg_array *array, size_t index, int channel)
{
    size_t width = (size_t)array->width;
    if (array->pitch == width * array->stride) // spares the division
        return wg_element_at(array, index, 0, channel);
    return wg_element_at(array, index % width, index / width, channel);
}

WG_ELEMENT double wg_element_from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? (float)fraction * 0x1p-24f
                                 : (float)(fraction + 1024) * (float)(1 << exponent) * 0x1p-25f;
    return bits >> 15 ? -size : size;
}

WG_ELEMENT double wg_element_load(wg_scalar scalar, const unsigned char *at)
{
    switch (scalar) {
    case WG_FLOAT32:
        return *(const float *)at;
    case WG_FLOAT64:
        return *(const double *)at;
    case WG_FLOAT16:
        return wg_element_from_half(*(const uint16_t *)at);
    case WG_INT8:
        return *(const int8_t *)at;
    case WG_UINT16:
        return *(const uint16_t *)at;
    case WG_INT16:
        return *(const int16_t *)at;
    case WG_UINT32:
        return *(const uint32_t *)at;
    case WG_INT32:
        return *(const int32_t *)at;
    case WG_UINT64:
        return (double)*(const uint64_t *)at;
    case WG_INT64:
        return (double)*(const int64_t *)at;
    default:
        return *at;
    }
}

// Ranges: start, add each value, end.

WG_ELEMENT wg_range wg_range_start(void)
{
    wg_range range = {INFINITY, -INFINITY, 0, 0};
    return range;
}

WG_ELEMENT void wg_range_add(wg_range *range, double value)
{
    if (isfinite(value)) {
        range->min = value < range->min ? value : range->min;
        range->max = value > range->max ? value : range->max;
    } else if (isnan(value)) {
        range->nans++;
    } else {
        range->infinities++;
    }
}

WG_ELEMENT void wg_range_merge(wg_range *range, const wg_range *other)
{
    range->min = other->min < range->min ? other->min : range->min;
    range->max = other->max > range->max ? other->max : range->max;
    range->nans += other->nans;
    range->infinities += other->infinities;
}

WG_ELEMENT void wg_range_end(wg_range *range)
{
    if (range->min > range->max)
        range->min = range->max = 0;
}

// The flat index at which a bin of an envelope starts, and the one before it ends.
WG_ELEMENT size_t wg_bin_start(const wg_array *array, int bin, int bins)
{
    size_t count = (size_t)array->width * (size_t)array->height * (size_t)array->depth;
    return count * (size_t)bin / (size_t)bins;
}

// Painting: work out the scale once, the column and row of each pixel, and then its colour.

// Takes values to the levels 0 to 255. It works on halves, so that no difference overflows.
typedef struct {
    double half_min, factor;
} wg_paint_scale;

WG_ELEMENT wg_paint_scale wg_paint_scale_between(double min, double max)
{
    double half_span = max / 2 - min / 2;
    wg_paint_scale scale = {min / 2, half_span != 0 ? 255 / half_span : 0};
    return scale;
}

WG_ELEMENT wg_paint_scale wg_paint_scale_of_colours(wg_scalar scalar)
{
    double values = ldexp(1.0, 8 * (int)wg_element_scalar_bytes(scalar));
    if (scalar == WG_UINT8 || scalar == WG_UINT16 || scalar == WG_UINT32 || scalar == WG_UINT64)
        return wg_paint_scale_between(0, values - 1);
    if (scalar == WG_INT8 || scalar == WG_INT16 || scalar == WG_INT32 || scalar == WG_INT64)
        return wg_paint_scale_between(-values / 2, values / 2 - 1);
    return wg_paint_scale_between(0, 1);
}

// It reads the job's range, so call it when the job runs and not when it is queued.
WG_ELEMENT wg_paint_scale wg_paint_scale_of(const wg_paint_job *job)
{
    const wg_palette *palette = &job->palette;
    if (job->as_colour)
        return wg_paint_scale_of_colours(job->array.scalar);
    double min = palette->has_min ? palette->min : job->range->min;
    double max = palette->has_max ? palette->max : job->range->max;
    // Only two written limits can turn a map round.
    if (min > max && !palette->has_min)
        min = max;
    if (min > max && !palette->has_max)
        max = min;
    return wg_paint_scale_between(min, max);
}

WG_ELEMENT unsigned char wg_paint_level(wg_paint_scale scale, double value)
{
    // The little extra rounds a tie up although `factor` was itself rounded.
    double level = (value * 0.5 - scale.half_min) * scale.factor + (0.5 + 1e-9);
    return (unsigned char)(level >= 255 ? 255 : level > 0 ? (int)level : 0);
}

// The element under the centre of a pixel, along one axis, or -1 beyond the array.
WG_ELEMENT int wg_paint_nearest(int pixel, int pixels, double start, double span, int elements)
{
    double at = start + (pixel + 0.5) * span / pixels;
    return at >= 0 && at < elements ? (int)at : -1;
}

WG_ELEMENT int wg_paint_column(const wg_paint_job *job, int x)
{
    return wg_paint_nearest(x, job->rgba8.width, job->region.x, job->region.width,
                            job->array.width);
}

WG_ELEMENT int wg_paint_row(const wg_paint_job *job, int y)
{
    return wg_paint_nearest(y, job->rgba8.height, job->region.y, job->region.height,
                            job->array.height);
}

WG_ELEMENT wg_rgba wg_paint_not_finite(double value)
{
    return isnan(value) ? WG_NAN_COLOUR
           : value > 0  ? WG_PLUS_INFINITY_COLOUR
                        : WG_MINUS_INFINITY_COLOUR;
}

// `array` and `map` are the job's, or copies that are quicker to read. Beyond the array a pixel is
// transparent black; everywhere else it is opaque.
WG_ELEMENT wg_rgba wg_paint_pixel(const wg_paint_job *job, const wg_array *array,
                                  const wg_rgba *map, wg_paint_scale scale, int column, int row)
{
    wg_rgba colour = {0, 0, 0, 0};
    if (column < 0 || row < 0)
        return colour;
    size_t x = (size_t)column, y = (size_t)row + (size_t)job->region.z * (size_t)array->height;
    double first = wg_element_load(array->scalar, wg_element_at(array, x, y, 0));
    if (!isfinite(first))
        return wg_paint_not_finite(first);
    if (!job->as_colour)
        return map[wg_paint_level(scale, first)];

    double second = wg_element_load(array->scalar, wg_element_at(array, x, y, 1));
    double third = wg_element_load(array->scalar, wg_element_at(array, x, y, 2));
    if (!isfinite(second) || !isfinite(third))
        return wg_paint_not_finite(isfinite(second) ? third : second);
    colour.r = wg_paint_level(scale, array->bgr ? third : first);
    colour.g = wg_paint_level(scale, second);
    colour.b = wg_paint_level(scale, array->bgr ? first : third);
    colour.a = 255;
    return colour;
}

// Gathering: copies the element of `to` that has flat index `index`.
WG_ELEMENT void wg_gather_element(const wg_array *array, const int origin[3], const wg_array *to,
                                  size_t index)
{
    size_t x = index % (size_t)to->width, row = index / (size_t)to->width;
    size_t y = row % (size_t)to->height + (size_t)origin[1];
    size_t z = row / (size_t)to->height + (size_t)origin[2];
    for (int channel = 0; channel < to->channels; channel++)
        memcpy(wg_element_at(to, x, row, channel),
               wg_element_at(array, x + (size_t)origin[0], y + z * (size_t)array->height, channel),
               wg_element_scalar_bytes(array->scalar));
}
