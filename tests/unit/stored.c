// Writing presets and preferences.
#include <string.h>

#include "app/preferences.h"
#include "app/presets.h"
#include "support/files.h"

static wg_setting pairs[] = {{"level", "7"}, {"photo", "/my photos/a.png"}};
static const wg_settings settings = {pairs, WG_COUNT(pairs), 0};
#define PAIRS " level=7 photo=\"/my photos/a.png\""

static const char *saved_into(const char *before, const char *name, const wg_settings *values)
{
    wg_error error;
    test_write("a.wg", before);
    REQUIRE_OK(wg_presets_write("a.wg", name, values, &error), error);
    return test_read("a.wg");
}

TEST(a_new_preset_follows_the_other_lines_with_their_line_ends)
{
    assert_string_equal(saved_into("", "a", &settings), "preset a" PAIRS "\n");
    assert_string_equal(saved_into("\xEF\xBB\xBF# mine\r\npreset ab x=1", "a", &settings),
                        "\xEF\xBB\xBF# mine\r\npreset ab x=1\r\npreset a" PAIRS "\r\n");
    assert_string_equal(saved_into("// preset a x=1\n", "a", &settings),
                        "// preset a x=1\npreset a" PAIRS "\n");
}

TEST(an_old_preset_is_rewritten_in_place_and_keeps_its_comment)
{
    const char *before =
        "\xEF\xBB\xBF// wg: PRESET a x = 1, 2 c= #ff0000 y=\"p # q\" \"Help\" // for the talk\r\n"
        "preset A x=2\n"
        "  preset a z=3\n"
        "canvas size=4,4";
    assert_string_equal(saved_into(before, "a", &settings),
                        "\xEF\xBB\xBF// wg: preset a" PAIRS " \"Help\" // for the talk\r\n"
                        "preset A x=2\ncanvas size=4,4");
    assert_string_equal(saved_into(before, "a", NULL), "\xEF\xBB\xBFpreset A x=2\ncanvas size=4,4");
}

TEST(the_encoding_is_kept)
{
    // The name is U+4E2D, which GBK spells D6 D0.
    assert_string_equal(saved_into("# \xCE\xC4\n", "\xE4\xB8\xAD", &settings),
                        "# \xCE\xC4\npreset \xD6\xD0" PAIRS "\n");
    static const char utf16[] = "\xFF\xFE#\0\r\0\n\0p\0r\0e\0s\0e\0t\0 \0a\0\r\0\n\0";
    wg_error error;
    wg_text text = {0};
    test_write_bytes("a.wg", utf16, 8);
    REQUIRE_OK(wg_presets_write("a.wg", "a", &(wg_settings){0}, &error), error);
    REQUIRE_OK(wg_file_read("a.wg", 100, &text, &error), error);
    assert_int_equal(text.length, sizeof utf16 - 1);
    assert_memory_equal(text.data, utf16, text.length);
    wg_text_free(&text);
}

TEST(what_cannot_be_saved_leaves_the_file_alone)
{
    static const char latin1[] = "# caf\xE9\n";
    const char *const names[] = {"", "a=b", "two words", "line\nbreak", "\xE4\xB8\xAD"};
    test_write("a.wg", latin1);
    wg_error error;
    for (int i = 0; i < WG_COUNT(names); i++)
        assert_false(wg_presets_write("a.wg", names[i], &settings, &error));
    REQUIRE_CONTAINS(error.message, "ISO-8859-1");
    assert_false(wg_presets_write("a.wg", "a", NULL, &error));
    assert_string_equal(test_read("a.wg"), latin1);
}

static const char *write_preferences(const char *text)
{
    wg_error error;
    const char *path =
        wg_path_join(&test_arena, wg_config_folder(&test_arena, &error), "window.conf");
    test_write(path, text);
    return path;
}

TEST(the_preferences_of_the_first_release_are_read)
{
    write_preferences(test_read(test_source_path("tests/stored/window-1.conf")));
    wg_preferences stored = wg_preferences_read();
    assert_true(stored.width == 900 && stored.height == 500 && stored.ui_scale == 1.25);
}

TEST(preferences_pass_over_nonsense_and_keep_what_they_do_not_know)
{
    const char *path =
        write_preferences("version 7\nwidth 3\nheight 600\nui_scale nan\ntheme light\n");
    wg_preferences stored = wg_preferences_read();
    assert_true(stored.width == 0 && stored.height == 0 && stored.ui_scale == 0);
    wg_error error;
    REQUIRE_OK(wg_preferences_write((wg_preferences){.ui_scale = 1.5}, &error), error);
    assert_string_equal(test_read(path),
                        "version 7\nwidth 3\nheight 600\nui_scale 1.5\ntheme light\n");
}

TEST_MAIN(cmocka_unit_test(a_new_preset_follows_the_other_lines_with_their_line_ends),
          cmocka_unit_test(an_old_preset_is_rewritten_in_place_and_keeps_its_comment),
          cmocka_unit_test(the_encoding_is_kept),
          cmocka_unit_test(what_cannot_be_saved_leaves_the_file_alone),
          cmocka_unit_test(the_preferences_of_the_first_release_are_read),
          cmocka_unit_test(preferences_pass_over_nonsense_and_keep_what_they_do_not_know))
