#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/array.h"
#include "base/process.h"
#include "support/test.h"

static const char *decoded(const char *bytes, size_t length)
{
    wg_text text = {0};
    wg_text_add_bytes(&text, bytes, length);
    const char *result = wg_text_decode(&text) ? wg_arena_strdup(&test_arena, text.data) : NULL;
    wg_text_free(&text);
    return result;
}

TEST(encodings_become_utf8)
{
    assert_string_equal(decoded("\xEF\xBB\xBFx\r\ny\rz", 9), "x\ny\nz");
    assert_string_equal(decoded("\xFF\xFEx\0\x2D\x4E", 6), "x\xE4\xB8\xAD");
    assert_string_equal(decoded("\0x\0y", 4), "xy");
    assert_string_equal(decoded("// \xD6\xD0", 5), "// \xE4\xB8\xAD");
    assert_string_equal(decoded("caf\xE9\n", 5), "caf\xC3\xA9\n");
    assert_null(decoded("\177ELF\0\0", 6));
}

TEST(numbers_are_written_short_and_exact)
{
    wg_text text = {0};
    wg_text_add_number(&text, 0.1f, true);
    wg_text_add(&text, " ");
    wg_text_add_number(&text, 0.1 + 0.2, false);
    wg_text_add(&text, " ");
    wg_text_add_number(&text, 16777216, true);
    assert_string_equal(text.data, "0.1 0.30000000000000004 16777216");
    wg_text_free(&text);
}

TEST(a_mistyped_name_finds_its_neighbour)
{
    const char *const names[] = {"buffer", "texture", "param"};
    assert_string_equal(wg_name_hint("textrue", names, 3).text, "; did you mean 'texture'?");
    assert_string_equal(wg_name_hint("zzz", names, 3).text, "; choose from buffer, texture, param");
}

TEST(scalars_saturate_and_halves_round)
{
    unsigned char bytes[8];
    wg_scalar_store(WG_INT8, bytes, -300);
    assert_int_equal(bytes[0], 0x80);
    wg_scalar_store(WG_FLOAT16, bytes, 1.0 / 3);
    assert_int_equal(bytes[0] | bytes[1] << 8, 0x3555);
    REQUIRE_NEAR(wg_scalar_load(WG_FLOAT16, bytes), 1365.0 / 4096, 0);
    wg_scalar_store(WG_FLOAT16, bytes, 0x1p-24);
    assert_int_equal(bytes[0] | bytes[1] << 8, 1);
}

TEST(offsets_follow_pitch_and_planes)
{
    wg_array padded = {.width = 3, .height = 2, .channels = 2, .pitch = 32};
    assert_int_equal(wg_array_offset(&padded, 4, 1), 32 + 8 + 4);
    wg_array planar = {.width = 3, .height = 2, .scalar = WG_UINT8, .channels = 3, .planar = true};
    assert_int_equal(wg_array_offset(&planar, 4, 2), 12 + 4);
    assert_int_equal(wg_array_bytes(&planar), 18);
}

TEST(an_abandoned_output_leaves_the_old_file)
{
    wg_error error;
    wg_output output;
    test_write("kept.txt", "old");
    REQUIRE_OK(wg_output_open(&output, "kept.txt", &error), error);
    fputs("new", output.stream);
    wg_output_abandon(&output);
    assert_string_equal(test_read("kept.txt"), "old");
    assert_false(wg_file_write("/dev/full", "x", 1, &error));
    REQUIRE_CONTAINS(error.message, "No space left");
}

TEST(a_child_gets_its_text_untouched)
{
    wg_error error;
    wg_process_result result;
    wg_command command = {.argv = (const char *[]){"cat", "-", "$(no such)", NULL}};
    REQUIRE_OK(wg_process_run(&command, "%s `x`", 60, &result, &error), error);
    assert_string_equal(result.out.data, "%s `x`");
    REQUIRE_CONTAINS(result.err.data, "$(no such)");
    assert_int_equal(result.status, 1);
    wg_process_result_free(&result);
}

TEST_MAIN(cmocka_unit_test(encodings_become_utf8),
          cmocka_unit_test(numbers_are_written_short_and_exact),
          cmocka_unit_test(a_mistyped_name_finds_its_neighbour),
          cmocka_unit_test(scalars_saturate_and_halves_round),
          cmocka_unit_test(offsets_follow_pitch_and_planes),
          cmocka_unit_test(an_abandoned_output_leaves_the_old_file),
          cmocka_unit_test(a_child_gets_its_text_untouched))
