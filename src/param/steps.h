// An expression as the parser leaves it for the evaluator: steps on a stack, operands first.
#pragma once

#include "param/expr.h"

typedef enum {
    WG_OP_NUMBER,
    WG_OP_NAME,
    WG_OP_CALL,
    WG_OP_CHOOSE,
    // One operand.
    WG_OP_NEGATE,
    WG_OP_NOT,
    WG_OP_COMPLEMENT,
    WG_OP_TO_INTEGER,
    WG_OP_TO_REAL,
    WG_OP_ABS,
    // Two operands.
    WG_OP_ADD,
    WG_OP_SUBTRACT,
    WG_OP_MULTIPLY,
    WG_OP_DIVIDE,
    WG_OP_POWER,
    WG_OP_FMOD,
    WG_OP_ATAN2,
    WG_OP_MIN,
    WG_OP_MAX,
    WG_OP_AND,
    WG_OP_OR,
    // Two operands, compared.
    WG_OP_LESS,
    WG_OP_LESS_EQUAL,
    WG_OP_GREATER,
    WG_OP_GREATER_EQUAL,
    WG_OP_EQUAL,
    WG_OP_NOT_EQUAL,
    // Two integers.
    WG_OP_REMAINDER,
    WG_OP_SHIFT_LEFT,
    WG_OP_SHIFT_RIGHT,
    WG_OP_BIT_AND,
    WG_OP_BIT_XOR,
    WG_OP_BIT_OR,
} wg_op;

typedef struct {
    wg_op op;
    wg_number number;           // WG_OP_NUMBER
    const char *name;           // WG_OP_NAME
    double (*function)(double); // WG_OP_CALL
} wg_step;

struct wg_expr {
    const char *text;
    wg_place place;
    WG_LIST(wg_step) steps;
    wg_strings names;
};

enum {
    WG_EXPR_NESTING_LIMIT = 64,
    WG_EXPR_LENGTH_LIMIT = 16384,
    // A level of nesting leaves at most one operand waiting for each precedence, and two for ?:.
    WG_EXPR_STACK = (WG_EXPR_NESTING_LIMIT + 2) * 13,
};
