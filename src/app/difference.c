#include "app/difference.h"

#include <float.h>
#include <stdio.h>

#include "device/element.h"

static const double ROUNDING = 1e-5;

typedef struct {
    wg_array got, expected; // resolved
    int channels;
    double tolerance;
    double rounding, least_size; // numbers near zero are judged as if they were of that size
} judge;

// A double would lose the last digits of a 64-bit integer.
static long double exact_value(wg_scalar scalar, const unsigned char *at)
{
    if (!wg_scalar_is_wide_integer(scalar))
        return wg_element_load(scalar, at);
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    return scalar == WG_INT64 ? (long double)(int64_t)bits : (long double)bits;
}

static const unsigned char *scalar_at(const wg_array *array, size_t x, size_t row, int channel)
{
    return wg_element_at(array, x, row, array->bgr && channel < 3 ? 2 - channel : channel);
}

static double gap_at(const judge *j, size_t x, size_t row, int channel, bool *differs)
{
    const unsigned char *a = scalar_at(&j->got, x, row, channel);
    const unsigned char *b = scalar_at(&j->expected, x, row, channel);
    double got = wg_element_load(j->got.scalar, a),
           expected = wg_element_load(j->expected.scalar, b);
    // A file's 0.1 stands for the float nearest to it.
    if (j->got.scalar == WG_FLOAT32 && fabs(expected) <= FLT_MAX)
        expected = (float)expected;
    if (!isfinite(got) || !isfinite(expected)) {
        bool same = got == expected || (isnan(got) && isnan(expected));
        *differs |= !same;
        return same ? 0 : HUGE_VAL;
    }
    double gap = fabs(got - expected);
    if (wg_scalar_is_wide_integer(j->got.scalar))
        gap = (double)fabsl(exact_value(j->got.scalar, a) - exact_value(j->expected.scalar, b));
    *differs |= gap > j->tolerance + j->rounding * WG_MAX(fabs(expected), j->least_size);
    return gap;
}

// The largest finite magnitude, or 1 if that is less.
static double size_up_to_one(const wg_array *array, int channels)
{
    double size = 0;
    for (size_t i = 0, count = wg_array_count(array); i < count && size < 1; i++)
        for (int c = 0; c < channels; c++) {
            double value = fabs(wg_element_load(array->scalar, wg_element_at_index(array, i, c)));
            size = isfinite(value) ? WG_MAX(size, value) : size;
        }
    return WG_MIN(size, 1);
}

static void compare_row(const judge *j, size_t row, wg_difference *found, float *gaps)
{
    size_t width = (size_t)j->got.width;
    for (size_t x = 0; x < width; x++) {
        bool differs = false;
        double widest = 0;
        for (int c = 0; c < j->channels; c++) {
            double gap = gap_at(j, x, row, c, &differs);
            widest = WG_MAX(widest, gap);
        }
        found->largest = WG_MAX(found->largest, widest);
        if (differs && found->count++ == 0)
            found->first = row * width + x;
        if (differs && gaps)
            gaps[row * width + x] = widest > FLT_MAX ? INFINITY : fmaxf((float)widest, FLT_MIN);
    }
}

void wg_element_format(const wg_array *array, size_t index, int channels, wg_text *out)
{
    wg_array a = wg_array_resolve(*array);
    for (int c = 0; c < channels; c++) {
        size_t width = (size_t)a.width;
        long double value = exact_value(a.scalar, scalar_at(&a, index % width, index / width, c));
        wg_text_add(out, c ? ", " : channels > 1 ? "(" : "");
        if (wg_scalar_is_float(a.scalar))
            wg_text_add_number(out, (double)value, a.scalar != WG_FLOAT64);
        else
            wg_text_printf(out, "%.0Lf", value);
    }
    wg_text_add(out, channels > 1 ? ")" : "");
}

static void describe_first(const judge *j, wg_difference *found)
{
    size_t row = found->first / (size_t)j->got.width;
    found->at[0] = (int)(found->first % (size_t)j->got.width);
    found->at[1] = (int)(row % (size_t)j->got.height);
    found->at[2] = (int)(row / (size_t)j->got.height);
    wg_text text = {0};
    wg_element_format(&j->got, found->first, j->channels, &text);
    snprintf(found->got, sizeof found->got, "%s", text.data);
    wg_text_clear(&text);
    wg_element_format(&j->expected, found->first, j->channels, &text);
    snprintf(found->expected, sizeof found->expected, "%s", text.data);
    wg_text_free(&text);
}

wg_difference wg_difference_find(const wg_arrays *arrays, float *gaps)
{
    judge j = {wg_array_resolve(arrays->got),
               wg_array_resolve(arrays->expected),
               arrays->channels,
               fmax(arrays->tolerance, 0),
               0,
               0};
    if (arrays->tolerance < 0 && wg_scalar_is_float(j.got.scalar)) {
        j.rounding = ROUNDING;
        j.least_size = size_up_to_one(&j.expected, j.channels);
    }
    bool rows_alike =
        wg_array_same_layout(&j.got, &j.expected) && wg_array_is_packed(&j.got) && !j.got.planar;
    wg_difference found = {.total = wg_array_count(&j.got)};
    for (size_t row = 0; row < (size_t)j.got.height * (size_t)j.got.depth; row++)
        if (!rows_alike || memcmp(wg_element_at(&j.got, 0, row, 0),
                                  wg_element_at(&j.expected, 0, row, 0), j.got.pitch) != 0)
            compare_row(&j, row, &found, gaps);
    if (found.count)
        describe_first(&j, &found);
    return found;
}
