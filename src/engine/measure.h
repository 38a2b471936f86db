// Sizes and counts from a plan's expressions.
#pragma once

#include "scene/plan.h"

// Says whose number it is in an error: "`key` of `owner`".
typedef struct {
    const char *key, *owner;
    wg_place place;
} wg_subject;

// A whole number from `least` to INT_MAX; a fraction is dropped, as C drops it.
bool wg_measure_count(const wg_expr *expr, const wg_scope *scope, wg_subject subject, int least,
                      int *count, wg_error *error);
// Axes that are not written are 1.
bool wg_measure_extent(const wg_extent *extent, const wg_scope *scope, wg_subject subject,
                       int size[3], wg_error *error);
// `layout` at that size. Refuses more elements than an int index reaches.
bool wg_measure_array(wg_array *layout, const int size[3], wg_subject subject, wg_error *error);
