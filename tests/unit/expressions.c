// Expressions against the C compiler's own arithmetic, and the parameter registry.
#include <math.h>
#include <string.h>

#include "param/param.h"
#include "support/random.h"
#include "support/test.h"

static bool look_up(const wg_scope *scope, const char *name, wg_number *value)
{
    (void)scope;
    *value = strcmp(name, "n") == 0 ? wg_integer(7) : wg_real(0.5);
    return strcmp(name, "n") == 0 || strcmp(name, "mouse.x") == 0;
}

static bool evaluate(const char *text, wg_number *value, wg_error *error)
{
    const wg_expr *expr = wg_expr_parse(&test_arena, text, (wg_place){"a.cu", 4}, error);
    return expr && wg_expr_eval(expr, &(wg_scope){look_up}, value, error);
}

static void check(const char *text, double expected, bool is_integer)
{
    wg_number value;
    wg_error error;
    REQUIRE_OK(evaluate(text, &value, &error), error);
    if (value.real != expected || value.is_integer != is_integer)
        FAIL("%s is %.17g, not %.17g", text, value.real, expected);
}

#define AS_IN_C(...)                                                                               \
    check(#__VA_ARGS__, (__VA_ARGS__), _Generic((__VA_ARGS__), int : true, default : false))

TEST(arithmetic_is_that_of_c)
{
    const int n = 7;
    const struct {
        double x;
    } mouse = {0.5};
    // NOLINTBEGIN(bugprone-integer-division): it is what is being tested
    AS_IN_C((n + 15) / 16);
    AS_IN_C(-n / 2 + -n % 4);
    // NOLINTEND(bugprone-integer-division)
    AS_IN_C(n / 2.0 + mouse.x);
    AS_IN_C(1 + 2 * 3 - 4 - 5);
    AS_IN_C((1 << n) | 0x10 | 010);
    AS_IN_C(n > 3 && !(n == 8) ? 1 : 2.5);
    AS_IN_C((int)(mouse.x * 5) + ~n);
    AS_IN_C(ceil(n / 2.0) + sqrt(n) + pow(2, n));
    check("n == 7 || 1 / 0", 1, true);
    check("n < 0 ? 1 / 0 : min(n, 3)", 3, true);
}

TEST(what_c_leaves_undefined_is_an_error)
{
    static const char *const cases[][2] = {{"1 / (n - 7)", "zero"},
                                           {"n % 0", "zero"},
                                           {"1.0 / 0", "zero"},
                                           {"9223372036854775807 + 1", "overflow"},
                                           {"1e999", "too large"},
                                           {"sqrt(-1)", "number"},
                                           {"m + 1", "'m'"},
                                           {"sqr(2)", "did you mean 'sqrt'"},
                                           {"(1 + 2", "')'"},
                                           {"1 2", "operator"},
                                           {"", "ends"}};
    for (int i = 0; i < WG_COUNT(cases); i++) {
        wg_number value;
        wg_error error;
        assert_false(evaluate(cases[i][0], &value, &error));
        REQUIRE_CONTAINS(error.message, cases[i][1]);
        assert_int_equal(error.line, 4);
    }
}

TEST(nesting_stops_at_64)
{
    for (int depth = 64; depth <= 65; depth++) {
        char text[2 * 65 + 2] = "";
        memset(text, '(', (size_t)depth);
        text[depth] = '1';
        memset(text + depth + 1, ')', (size_t)depth);
        wg_number value;
        wg_error error;
        assert_int_equal(evaluate(text, &value, &error), depth == 64);
    }
}

typedef struct {
    const char *text;
    int64_t value;
    int precedence; // of its outermost operator
} tree;

// Brackets go only where C's precedence needs them.
static tree grow(int depth, uint32_t *seed)
{
    static const struct {
        const char *sign;
        int precedence;
    } operators[] = {{"*", 6}, {"/", 6},  {"%", 6}, {"+", 5},  {"-", 5},
                     {"<", 4}, {"==", 3}, {"&", 2}, {"&&", 1}, {"||", 0}};
    if (depth == 0 || test_random(seed) % 5 == 0) {
        int leaf = (int)(test_random(seed) % 19) - 9;
        return (tree){leaf == 7 ? "n" : wg_arena_printf(&test_arena, "%d", leaf), leaf, 9};
    }
    tree a = grow(depth - 1, seed), b = grow(depth - 1, seed);
    uint32_t pick = test_random(seed) % WG_COUNT(operators);
    pick = !b.value && (pick == 1 || pick == 2) ? 3 : pick;
    int64_t x = a.value, y = b.value, divisor = y ? y : 1;
    const int64_t results[] = {x * y, x / divisor, x % divisor, x + y,  x - y,
                               x < y, x == y,      x & y,       x && y, x || y};
    int precedence = operators[pick].precedence;
    bool left = a.precedence < precedence, right = b.precedence <= precedence;
    return (tree){wg_arena_printf(&test_arena, "%s%s%s %s %s%s%s", left ? "(" : "", a.text,
                                  left ? ")" : "", operators[pick].sign, right ? "(" : "", b.text,
                                  right ? ")" : ""),
                  results[pick], precedence};
}

TEST(random_trees_come_back_with_their_value)
{
    for (uint32_t round = 0, seed = 5; round < 3000; round++) {
        tree grown = grow(4, &seed);
        check(grown.text, (double)grown.value, true);
    }
}

TEST(a_refused_value_changes_nothing)
{
    static const char *const cases[][2] = {{"1,2", "takes 3"},         {"1,2,x", "numbers"},
                                           {"0,0,256", "cannot hold"}, {"0,0,1.5", "cannot hold"},
                                           {"1,1,201", "max is 200"},  {"nan", "cannot hold"},
                                           {"#12345", "#rrggbb"}};
    double values[] = {4, 5, 6};
    wg_param tint = {.name = "tint",
                     .type = "uchar3",
                     .scalar = WG_UINT8,
                     .count = 3,
                     .values = values,
                     .max = 200,
                     .has_max = true};
    wg_error error;
    for (int i = 0; i < WG_COUNT(cases); i++) {
        assert_false(wg_param_set_text(&tint, cases[i][0], &error));
        REQUIRE_CONTAINS(error.message, cases[i][1]);
        assert_true(values[0] == 4 && values[1] == 5 && values[2] == 6);
    }
    REQUIRE_OK(wg_param_set_text(&tint, "#0a10c8", &error), error);
    assert_true(values[0] == 10 && values[1] == 16 && values[2] == 200);
}

TEST(values_read_back_exactly)
{
    for (uint32_t round = 0, seed = 9; round < 2000; round++) {
        double written =
                   ldexp(test_random(&seed) / 3.0 - 7e8, (int)(test_random(&seed) % 100) - 70),
               read = 0;
        wg_param param = {.name = "p",
                          .scalar = round % 2 ? WG_FLOAT32 : WG_FLOAT64,
                          .count = 1,
                          .values = &read};
        wg_text text = {0};
        wg_error error;
        wg_param_format(&param, &written, &text);
        REQUIRE_OK(wg_param_set_text(&param, text.data, &error), error);
        assert_true(round % 2 ? (float)read == (float)written : read == written);
        wg_text_free(&text);
    }
}

TEST_MAIN(cmocka_unit_test(arithmetic_is_that_of_c),
          cmocka_unit_test(what_c_leaves_undefined_is_an_error),
          cmocka_unit_test(nesting_stops_at_64),
          cmocka_unit_test(random_trees_come_back_with_their_value),
          cmocka_unit_test(a_refused_value_changes_nothing),
          cmocka_unit_test(values_read_back_exactly))
