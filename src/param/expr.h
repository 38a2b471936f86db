// C arithmetic, comparisons, logic and ?: over numbers and names, with C's integer division. Also
// casts, min, max and the common functions of <math.h>.
#pragma once

#include <stdint.h>

#include "base/error.h"

typedef struct {
    bool is_integer;
    int64_t integer; // set when is_integer
    double real;     // always set
} wg_number;

static inline wg_number wg_integer(int64_t value)
{
    return (wg_number){true, value, (double)value};
}

static inline wg_number wg_real(double value)
{
    return (wg_number){false, 0, value};
}

// Gives names their values. Embed it as the first member of the struct that holds them.
// A name is whole: "angle", "mouse.x", "ns::N", "sizeof(float4)".
typedef struct wg_scope wg_scope;
struct wg_scope {
    bool (*lookup)(const wg_scope *scope, const char *name, wg_number *value);
};

typedef struct wg_expr wg_expr;

// The result lives in `arena`. Its errors, now and when evaluated, name `place`.
const wg_expr *wg_expr_parse(wg_arena *arena, const char *text, wg_place place, wg_error *error);
// Division by zero, overflow, NaN and an unknown name are errors. `scope` may be NULL.
bool wg_expr_eval(const wg_expr *expr, const wg_scope *scope, wg_number *value, wg_error *error);
const char *wg_expr_text(const wg_expr *expr);
const wg_strings *wg_expr_names(const wg_expr *expr); // each name that it uses, once
