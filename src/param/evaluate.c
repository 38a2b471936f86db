// Runs an expression's steps. Every operand is worked out, and carries its own failure, so that
// `n > 0 ? 1 / n : 0.0` has C's type as well as C's value.
#include <math.h>

#include "param/steps.h"

typedef struct {
    wg_number number;
    const char *failure; // or NULL
} operand;

static const char overflows[] = "overflows";
static const char divides_by_zero[] = "divides by zero";
static const char needs_integers[] = "uses %, ~, a shift or a bit operator on a fraction";

static operand integer(int64_t value)
{
    return (operand){wg_integer(value), NULL};
}

static operand failed_integer(const char *failure)
{
    return (operand){wg_integer(0), failure};
}

static operand real(double value)
{
    return (operand){wg_real(value), isnan(value)   ? "is not a number"
                                     : isinf(value) ? overflows
                                                    : NULL};
}

static operand unary(const wg_step *step, wg_number a)
{
    switch (step->op) {
    case WG_OP_NOT:
        return integer(a.real == 0);
    case WG_OP_COMPLEMENT:
        return a.is_integer ? integer(~a.integer) : failed_integer(needs_integers);
    case WG_OP_TO_REAL:
        return real(a.real);
    case WG_OP_TO_INTEGER:
        return a.is_integer            ? integer(a.integer)
               : fabs(a.real) < 0x1p63 ? integer((int64_t)a.real)
                                       : failed_integer(overflows);
    case WG_OP_CALL:
        return real(step->function(a.real));
    default:
        if (step->op == WG_OP_ABS && a.real >= 0)
            return (operand){a, NULL};
        return !a.is_integer            ? real(-a.real)
               : a.integer == INT64_MIN ? failed_integer(overflows)
                                        : integer(-a.integer);
    }
}

static operand divide_integers(wg_op op, int64_t a, int64_t b)
{
    if (b == 0 || (a == INT64_MIN && b == -1))
        return failed_integer(b == 0 ? divides_by_zero : overflows);
    return integer(op == WG_OP_DIVIDE ? a / b : a % b);
}

static operand shift(wg_op op, int64_t a, int64_t b)
{
    int64_t result;
    if (b < 0 || b > 62)
        return failed_integer("shifts by less than 0 or more than 62 bits");
    if (op == WG_OP_SHIFT_RIGHT)
        return integer(a >> b);
    return __builtin_mul_overflow(a, INT64_C(1) << b, &result) ? failed_integer(overflows)
                                                               : integer(result);
}

static operand on_integers(wg_op op, int64_t a, int64_t b)
{
    int64_t result;
    switch (op) {
    case WG_OP_ADD:
        return __builtin_add_overflow(a, b, &result) ? failed_integer(overflows) : integer(result);
    case WG_OP_SUBTRACT:
        return __builtin_sub_overflow(a, b, &result) ? failed_integer(overflows) : integer(result);
    case WG_OP_MULTIPLY:
        return __builtin_mul_overflow(a, b, &result) ? failed_integer(overflows) : integer(result);
    case WG_OP_DIVIDE:
    case WG_OP_REMAINDER:
        return divide_integers(op, a, b);
    case WG_OP_MIN:
        return integer(WG_MIN(a, b));
    case WG_OP_MAX:
        return integer(WG_MAX(a, b));
    case WG_OP_BIT_AND:
        return integer(a & b);
    case WG_OP_BIT_XOR:
        return integer(a ^ b);
    case WG_OP_BIT_OR:
        return integer(a | b);
    default:
        return shift(op, a, b);
    }
}

static operand on_reals(wg_op op, double a, double b)
{
    switch (op) {
    case WG_OP_ADD:
        return real(a + b);
    case WG_OP_SUBTRACT:
        return real(a - b);
    case WG_OP_MULTIPLY:
        return real(a * b);
    case WG_OP_DIVIDE:
    case WG_OP_FMOD:
        return b == 0 ? (operand){wg_real(0), divides_by_zero}
                      : real(op == WG_OP_DIVIDE ? a / b : fmod(a, b));
    case WG_OP_POWER:
        return real(pow(a, b));
    case WG_OP_ATAN2:
        return real(atan2(a, b));
    case WG_OP_MIN:
        return real(fmin(a, b));
    case WG_OP_MAX:
        return real(fmax(a, b));
    default:
        return failed_integer(needs_integers);
    }
}

static operand compare(wg_op op, wg_number a, wg_number b)
{
    bool exact = a.is_integer && b.is_integer;
    bool less = exact ? a.integer < b.integer : a.real < b.real;
    bool greater = exact ? a.integer > b.integer : a.real > b.real;
    return integer(op == WG_OP_LESS            ? less
                   : op == WG_OP_LESS_EQUAL    ? !greater
                   : op == WG_OP_GREATER       ? greater
                   : op == WG_OP_GREATER_EQUAL ? !less
                                               : (op == WG_OP_EQUAL) == (!less && !greater));
}

static operand binary(wg_op op, wg_number a, wg_number b)
{
    if (op == WG_OP_AND || op == WG_OP_OR)
        return integer(op == WG_OP_AND ? a.real != 0 && b.real != 0 : a.real != 0 || b.real != 0);
    if (op >= WG_OP_LESS && op <= WG_OP_NOT_EQUAL)
        return compare(op, a, b);
    bool always_real = op == WG_OP_POWER || op == WG_OP_FMOD || op == WG_OP_ATAN2;
    return a.is_integer && b.is_integer && !always_real ? on_integers(op, a.integer, b.integer)
                                                        : on_reals(op, a.real, b.real);
}

static operand after(operand first, operand result)
{
    return (operand){result.number, first.failure ? first.failure : result.failure};
}

static operand choose(operand condition, operand yes, operand no)
{
    operand chosen = condition.number.real != 0 ? yes : no;
    if (!yes.number.is_integer || !no.number.is_integer)
        chosen.number = wg_real(chosen.number.real);
    return after(condition, chosen);
}

static operand apply(const wg_step *step, const operand *in)
{
    if (step->op == WG_OP_CHOOSE)
        return choose(in[0], in[1], in[2]);
    if (step->op < WG_OP_ADD)
        return after(in[0], unary(step, in[0].number));
    operand result = binary(step->op, in[0].number, in[1].number);
    bool decided = step->op == (in[0].number.real != 0 ? WG_OP_OR : WG_OP_AND);
    return after(in[0], decided ? result : after(in[1], result));
}

bool wg_expr_eval(const wg_expr *expr, const wg_scope *scope, wg_number *value, wg_error *error)
{
    operand stack[WG_EXPR_STACK];
    int top = 0;
    stack[0] = integer(0);
    WG_EACH (const wg_step, step, expr->steps) {
        wg_number number = step->number;
        if (step->op == WG_OP_NAME && !(scope && scope->lookup(scope, step->name, &number)))
            return WG_FAIL_AT(error, expr->place, "in '%.200s': '%s' has no value here", expr->text,
                              step->name);
        if (step->op == WG_OP_NUMBER || step->op == WG_OP_NAME) {
            stack[top++] = number.is_integer ? integer(number.integer) : real(number.real);
            continue;
        }
        top -= step->op == WG_OP_CHOOSE ? 2 : step->op >= WG_OP_ADD;
        // NOLINTNEXTLINE(clang-analyzer-core.*): the parser emits operands before their operator
        stack[top - 1] = apply(step, &stack[top - 1]);
    }
    if (stack[0].failure)
        return WG_FAIL_AT(error, expr->place, "'%.200s' %s", expr->text, stack[0].failure);
    *value = stack[0].number;
    return true;
}
