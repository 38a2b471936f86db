#include "app/difference.h"

#include <math.h>

#include "support/test.h"

#define ROW(type, kind, ...)                                                                       \
    (wg_array)                                                                                     \
    {                                                                                              \
        .data = (type[]){__VA_ARGS__}, .width = WG_COUNT(((type[]){__VA_ARGS__})), .scalar = kind  \
    }
#define FLOATS(...) ROW(float, WG_FLOAT32, __VA_ARGS__)

static wg_difference between(wg_array got, wg_array expected, double tolerance)
{
    return wg_difference_find(&(wg_arrays){got, expected, 1, tolerance}, NULL);
}

TEST(a_tolerance_is_the_widest_gap_that_passes)
{
    wg_difference d = between(FLOATS(1, 2.5F, 3, 5), FLOATS(1, 2, 4, 3), 0.5);
    REQUIRE(d.count == 2 && d.total == 4 && d.first == 2 && d.largest == 2);
    assert_string_equal(d.got, "3");
    assert_string_equal(d.expected, "4");
}

TEST(no_tolerance_lets_a_nan_or_an_infinity_pass)
{
    REQUIRE(between(FLOATS(NAN, 1, INFINITY, -INFINITY), FLOATS(1, NAN, 1, INFINITY), 1e30).count ==
            4);
    REQUIRE(between(FLOATS(NAN, INFINITY, -0.0F), FLOATS(-NAN, INFINITY, 0), 0).count == 0);
}

TEST(by_default_only_rounding_passes)
{
    REQUIRE(between(FLOATS(1000.001F, 1e-6F), FLOATS(1000, 0), -1).count == 0);
    REQUIRE(between(FLOATS(1000.001F), FLOATS(1000), 0).count == 1);
    // A large neighbour does not hide a mistake, and nor does a small scale.
    REQUIRE(between(FLOATS(1e12F, 1.001F), FLOATS(1e12F, 1), -1).count == 1);
    REQUIRE(between(FLOATS(2e-9F), FLOATS(1e-9F), -1).count == 1);
    REQUIRE(between(ROW(int, WG_INT32, 10000001), ROW(double, WG_FLOAT64, 1e7), -1).count == 1);
}

TEST(a_decimal_in_a_file_equals_its_float)
{
    REQUIRE(between(FLOATS(0.1F), ROW(double, WG_FLOAT64, 0.1), 0).count == 0);
}

TEST(the_last_digit_of_a_wide_integer_counts)
{
    wg_difference d = between(ROW(int64_t, WG_INT64, 9007199254740993),
                              ROW(int64_t, WG_INT64, 9007199254740992), -1);
    REQUIRE(d.count == 1 && d.largest == 1);
    assert_string_equal(d.got, "9007199254740993");
}

TEST(colours_are_matched_by_meaning_whatever_their_layout)
{
    unsigned char planes[] = {1, 4, 7, 10, 2, 5, 8, 11, 3, 6, 9, 12};
    unsigned char bgra[] = {3, 2, 1, 0, 6, 5, 4, 99, 9, 8, 7, 0, 15, 11, 10, 0};
    wg_array got = {
        .data = planes, .width = 2, .height = 2, .scalar = WG_UINT8, .channels = 3, .planar = true};
    wg_array expected = wg_array_rgba8(bgra, 2, 2);
    expected.bgr = true;
    float gaps[4] = {0};
    wg_difference d = wg_difference_find(&(wg_arrays){got, expected, 3, -1}, gaps);
    REQUIRE(d.count == 1 && d.at[0] == 1 && d.at[1] == 1 && gaps[1] == 0 && gaps[3] == 3);
    assert_string_equal(d.expected, "(10, 11, 15)");
}

TEST_MAIN(cmocka_unit_test(a_tolerance_is_the_widest_gap_that_passes),
          cmocka_unit_test(no_tolerance_lets_a_nan_or_an_infinity_pass),
          cmocka_unit_test(by_default_only_rounding_passes),
          cmocka_unit_test(a_decimal_in_a_file_equals_its_float),
          cmocka_unit_test(the_last_digit_of_a_wide_integer_counts),
          cmocka_unit_test(colours_are_matched_by_meaning_whatever_their_layout))
