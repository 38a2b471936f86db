// CSV, NPY and raw files.
#include <float.h>
#include <math.h>
#include <string.h>

#include "media/media.h"
#include "support/files.h"

static const char *csv(const char *text)
{
    test_write("a.csv", text);
    return test_array_text(test_media_read("a.csv"));
}

TEST(csv_as_people_save_it)
{
    static const char *const spellings[] = {
        "1.5,-2\n3,4000.25\n",
        "\xEF\xBB\xBF 1.5, -2\r\n+3, 4.00025e3",
        "1,5;-2\r3;4000,25\r",
        "1,5;\u22122\n3;4.000,25\n",
        "1,5\t-2\n3\t4\u00A0000,25\n",
        "  1.5   -2\n  3 \t 4000.25\n",
        "\"1.5\",\"-2\"\n\"3\",\"4,000.25\"\n",
        "\"1,5\",-2\n3,\"4000,25\"\n",
        "Heat, in degrees, for run 2\n\n\"a\nb\",\"c \"\"d\"\"\"\n1.5,-2\n,\n\n3,4000.25\n,\n",
        "sep=;\nx1;x2\n1.5;-2;\n3;4000.25;\n",
        "# made by savetxt\n1.5|-2\n3|4000.25\n",
        ",,\n,a,b\n,1.5,-2\n,3,4000.25\n",
        ",a,b\n0,1.5,-2\nlast,3,4000.25\n",
        "P1 P2\n1.5 -2\n3 4000.25\n",
    };
    for (int i = 0; i < WG_COUNT(spellings); i++)
        assert_string_equal(csv(spellings[i]), "2x2x1x1: 1.5 -2 3 4000.25");
    assert_string_equal(csv("value\n1\nNA\n-inf\nTRUE\n"), "4x1x1x1: 1 nan -inf 1");
    assert_string_equal(csv("sep=;\n1,5\n2\n"), "2x1x1x1: 1.5 2");
    assert_string_equal(csv("decimal=,\n1,125;2.000\n"), "2x1x1x1: 1.125 2000");
    assert_string_equal(csv("decimal=.\n1,125;2.000\n"), "2x1x1x1: 1125 2");
    TEST_WRITE_BYTES("wide.csv", "\xFF\xFE"
                                 "7\0\t\0"
                                 "8\0\r\0\n\0");
    assert_string_equal(test_array_text(test_media_read("wide.csv")), "2x1x1x1: 7 8");
}

TEST(a_doubtful_csv_names_its_line)
{
    static const char *const cases[][2] = {
        {"1,2\n\n3\n", "a.csv:3: error: this row has 1 value"},
        {"1,2\n3,x\n", "a.csv:2: error: 'x' in column 2 is not a number"},
        {"1,2o\n3,4\n", "a.csv:1: error: '2o' in column 2"},
        {"1,,3\n4,5,6\n", "a.csv:1: error: column 2 is empty"},
        {"#DIV/0!,2\n3,4\n", "a.csv:1: error: '#DIV/0!'"},
        {"1,5;2\n3.5;4\n", "a.csv:2: error: '3.5' has another decimal mark"},
        {"1\t2\n1,234\t4\n", "a.csv:2: error: the mark in '1,234' may be"},
        {"1;2\n5.000;4\n", "a.csv:2: error: the mark in '5.000' may be"},
        {",2\n3,4\n", "a.csv:1: error: column 1 is empty"},
        {"1,2\n#NAME?,4\n", "a.csv:2: error: '#NAME?'"},
        {"1,1e999\n", "'1e999'"},
        {"a,b\n", "a.csv: error: the file has no row of numbers"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        test_write("a.csv", cases[i][0]);
        REQUIRE_CONTAINS(test_media_refusal("a.csv"), cases[i][1]);
    }
}

static void write_npy(const char *type, const char *fortran, const char *shape, const char *values)
{
    const char *header = wg_arena_printf(
        &test_arena, "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type, fortran, shape);
    wg_text file = {0};
    wg_text_printf(&file, "\x93NUMPY\1%c%c%c%s%s", 0, (int)strlen(header), 0, header, values);
    test_write_bytes("a.npy", file.data, file.length);
    wg_text_free(&file);
}

TEST(npy_in_every_order)
{
    static const char *const cases[][5] = {
        {"|u1", "False", "(2, 3)", "\1\2\3\4\5\6", "3x2x1x1: 1 2 3 4 5 6"},
        {"|u1", "True", "(2, 3)", "\1\2\3\4\5\6", "3x2x1x1: 1 3 5 2 4 6"},
        {"|u1", "True", "(2, 1, 2, 2)", "\1\2\3\4\5\6\7\10", "2x1x2x2: 1 5 3 7 2 6 4 8"},
        {"<i2", "False", "(2,)", "\1\2\xFE\xFF", "2x1x1x1: 513 -2"},
        {">i2", "False", "(2L,)", "\1\2\xFF\xFE", "2x1x1x1: 258 -2"},
        {">f4", "False", "()", "\x40\x49\x0F\xDB", "1x1x1x1: 3.141593"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        write_npy(cases[i][0], cases[i][1], cases[i][2], cases[i][3]);
        assert_string_equal(test_array_text(test_media_read("a.npy")), cases[i][4]);
    }
}

TEST(a_bad_npy_names_the_cause)
{
    static const char *const cases[][3] = {{"<c8", "(1,)", "'<c8' is not read"},
                                           {"<f4", "(0, 3)", "has 0 elements"},
                                           {"<f4", "(1, 1, 1, 1, 1)", "more than 4 dimensions"},
                                           {"<f8", "(2000000000, 2000000000, 8)", "cut off"}};
    for (int i = 0; i < WG_COUNT(cases); i++) {
        write_npy(cases[i][0], "False", cases[i][1], "12345678");
        REQUIRE_CONTAINS(test_media_refusal("a.npy"), cases[i][2]);
    }
}

TEST(what_is_written_reads_back_exactly)
{
    const wg_array arrays[] = {
        {(float[]){0.1f, -0.0f, FLT_MAX, FLT_TRUE_MIN, INFINITY, NAN}, 3, .height = 2},
        {(double[]){0.1, 1.0 / 3, DBL_MAX, DBL_TRUE_MIN}, 4, .scalar = WG_FLOAT64},
        {(double[]){0x1p60, 1e15 + 2, -0.0}, 3, .scalar = WG_FLOAT64},
        {(int64_t[]){INT64_MIN, INT64_MAX, 1}, 3, .scalar = WG_INT64},
        {(uint64_t[]){UINT64_MAX, 0}, 2, .scalar = WG_UINT64},
        {(unsigned[]){1, 2, 3, 4, 5, 6, 7, UINT32_MAX}, 2, 2, .scalar = WG_UINT32, .channels = 2},
        {(short[]){1, 2, 3, 4, 5, -6}, 2, .scalar = WG_INT16, .channels = 3, .planar = true},
    };
    for (int i = 0; i < 2 * WG_COUNT(arrays); i++) {
        const wg_array *array = &arrays[i / 2];
        const char *path = i % 2 ? "a.npy" : "a.csv";
        wg_error error;
        REQUIRE_OK((i % 2 ? wg_npy_write : wg_csv_write)(path, array, &error), error);
        wg_array back = test_media_convert(test_media_read(path), false, *array);
        assert_true(wg_array_same_layout(&back, array));
        assert_memory_equal(back.data, array->data, wg_array_bytes(array));
    }
}

TEST(written_files_have_the_usual_form)
{
    wg_array array = {(float[]){0.1f, 2, 9, 3, 4, 9}, 1, 2, .channels = 2, .pitch = 12};
    wg_error error;
    REQUIRE_OK(wg_csv_write("a.csv", &array, &error), error);
    assert_string_equal(test_read("a.csv"), "0.1,2\n3,4\n");
    REQUIRE_OK(wg_npy_write("a.npy", &array, &error), error);
    wg_text file = {0};
    REQUIRE_OK(wg_file_read("a.npy", 1000, &file, &error), error);
    assert_int_equal(file.length, 128 + 16);
    assert_memory_equal(file.data, "\x93NUMPY\1\0\x76\0", 10);
    REQUIRE_CONTAINS(file.data + 10,
                     "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 1, 2), }");
    wg_text_free(&file);
}

TEST(numbers_that_do_not_fit_are_refused)
{
    static const struct {
        double value;
        wg_array to;
        const char *cause;
    } cases[] = {{256, {.scalar = WG_UINT8}, "value 2 of row 1 is 256, which 'unsigned char'"},
                 {1.5, {.scalar = WG_INT32}, "1.5"},
                 {NAN, {.scalar = WG_INT32}, "nan"},
                 {1e39, {.scalar = WG_FLOAT32}, "1e+39"},
                 {1, {.channels = 3}, "rows of 2 values cannot fill elements of 3"}};
    for (int i = 0; i < WG_COUNT(cases); i++) {
        wg_array from = {(double[]){0, cases[i].value}, 2, .scalar = WG_FLOAT64}, to = cases[i].to;
        wg_error error;
        assert_false(wg_media_convert(&from, false, &to, &error));
        REQUIRE_CONTAINS(error.message, cases[i].cause);
    }
}

TEST(a_raw_file_must_have_the_right_size)
{
    test_write("a.raw", "\1\1\2\1");
    wg_array array = {.width = 1, .depth = 2, .scalar = WG_UINT16};
    wg_error error;
    REQUIRE_OK(wg_media_read_raw("a.raw", &array, &error), error);
    assert_string_equal(test_array_text(array), "1x1x2x1: 257 258");
    free(array.data);
    array.depth = 3;
    assert_false(wg_media_read_raw("a.raw", &array, &error));
    REQUIRE_CONTAINS(error.message, "has 4 bytes, but 1 x 1 x 3 elements of 2 bytes need 6");
}

TEST_MAIN(cmocka_unit_test(csv_as_people_save_it), cmocka_unit_test(a_doubtful_csv_names_its_line),
          cmocka_unit_test(npy_in_every_order), cmocka_unit_test(a_bad_npy_names_the_cause),
          cmocka_unit_test(what_is_written_reads_back_exactly),
          cmocka_unit_test(written_files_have_the_usual_form),
          cmocka_unit_test(numbers_that_do_not_fit_are_refused),
          cmocka_unit_test(a_raw_file_must_have_the_right_size))
