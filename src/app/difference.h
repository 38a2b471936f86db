// How two arrays in host memory differ.
#pragma once

#include "base/array.h"

typedef struct {
    size_t count, total; // of elements
    double largest;      // the widest gap, tolerated or not; infinite where only one is NaN
    size_t first;        // the flat index of the first that differs, if one does
    int at[3];
    char got[160], expected[160]; // that element on each side: "3", "(0.5, 1, 0)"
} wg_difference;

// Two arrays of one size. Their scalars and layouts may differ.
typedef struct {
    wg_array got, expected;
    int channels; // how many of an element's count
    // The widest gap that passes. Where it is negative, integers must be equal and floating-point
    // numbers may differ by rounding, which is one part in 100,000. NaN equals only NaN.
    double tolerance;
} wg_arrays;

// `gaps` may be NULL. Otherwise it starts as zeros, and gets the gap of each element that differs.
wg_difference wg_difference_find(const wg_arrays *arrays, float *gaps);
// Appends "3" or "(0.5, 1, 0)".
void wg_element_format(const wg_array *array, size_t index, int channels, wg_text *out);
