// The numbers that views write in cells and tooltips.
#include <math.h>

#include "support/test.h"
#include "widgets/cells.h"

static const char *described(wg_array values)
{
    wg_cells cells = {.box = {.width = 1, .height = 1}, .values = wg_array_resolve(values)};
    wg_text text = {0};
    wg_cells_describe(&cells, 0, 0, &text);
    const char *copy = wg_arena_strdup(&test_arena, text.data);
    wg_text_free(&text);
    return copy;
}

TEST(a_cell_rounds_fractions_but_not_whole_numbers)
{
    assert_string_equal(wg_numeral_of(3.14159, 3).text, "3.14");
    assert_string_equal(wg_numeral_of(1234567, 3).text, "1234567");
    assert_string_equal(wg_numeral_of(1234.6, 3).text, "1235");
    assert_string_equal(wg_numeral_of(-2.5e-9, 3).text, "-2.5e-09");
    assert_string_equal(wg_numeral_of(-NAN, 3).text, "NaN");
    assert_string_equal(wg_numeral_of(-INFINITY, 3).text, "-inf");
}

TEST(a_tooltip_is_exact)
{
    float vector[] = {0.1f, -2, INFINITY};
    uint64_t most = UINT64_MAX;
    int64_t odd = -9007199254740993;
    assert_string_equal(described((wg_array){vector, 1, .channels = 3}), "(0.1, -2, inf)");
    assert_string_equal(described((wg_array){&most, 1, .scalar = WG_UINT64}),
                        "18446744073709551615");
    assert_string_equal(described((wg_array){&odd, 1, .scalar = WG_INT64}), "-9007199254740993");
}

TEST_MAIN(cmocka_unit_test(a_cell_rounds_fractions_but_not_whole_numbers),
          cmocka_unit_test(a_tooltip_is_exact))
