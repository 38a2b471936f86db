// Saving files while the window is open.
#include <unistd.h>

#include "support/desktop.h"
#include "support/files.h"
#include "support/window.h"
#include "widgets/theme.h"

static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 700 - TEST_PANEL_WIDTH, 480};

static void write_by_rename(const char *path, const char *text)
{
    test_write_in_place("a.cu.tmp", text);
    REQUIRE(rename("a.cu.tmp", path) == 0);
}

static void write_after_backup(const char *path, const char *text)
{
    REQUIRE(rename(path, "a.cu~") == 0);
    test_write_in_place(path, text);
    REQUIRE(unlink("a.cu~") == 0);
}

static void write_after_deleting(const char *path, const char *text)
{
    REQUIRE(unlink(path) == 0);
    test_write_in_place(path, text);
}

static void write_after_emptying(const char *path, const char *text)
{
    test_write_in_place(path, "");
    test_write_in_place(path, text);
}

static void open_and_drag(const char *scene)
{
    test_write("a.cu", scene);
    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){TEST_PANEL_END, knob.y});
    test_window_await_pattern(CANVAS, 255);
}

TEST(every_way_of_saving_reloads_and_keeps_the_sliders)
{
    void (*const ways[])(const char *, const char *) = {test_write_in_place,  write_by_rename,
                                                        write_after_backup,   write_after_deleting,
                                                        write_after_emptying, test_write_in_place};
    open_and_drag(test_pattern_scene("level"));
    for (int i = 0; i < WG_COUNT(ways); i++) {
        ways[i]("a.cu", test_pattern_scene(wg_arena_printf(&test_arena, "level - %d", i + 1)));
        test_window_await_pattern(CANVAS, 254 - i);
    }
    test_window_close();
}

TEST(a_saved_header_reloads)
{
    test_write("less.h", "#define LESS 0\n");
    open_and_drag(wg_arena_printf(&test_arena, "#include \"less.h\"\n%s",
                                  test_pattern_scene("level - LESS")));
    write_by_rename("less.h", "#define LESS 55\n");
    test_window_await_pattern(CANVAS, 200);
    test_window_close();
}

static bool shows_error_card(void)
{
    wg_array picture = test_window_capture();
    wg_rgba inside = test_colour_at(&picture, TEST_PANEL_WIDTH + 30, 430);
    return inside.r == wg_theme.panel.r && inside.b == wg_theme.panel.b;
}

TEST(a_broken_save_is_shown_over_the_last_good_picture)
{
    open_and_drag(test_pattern_scene("level"));
    test_write_in_place("a.cu", test_pattern_scene("levle"));
    test_window_await_stderr("a.cu:7: error");
    test_window_await_title("Error");
    AWAIT(shows_error_card());
    wg_array picture = test_window_capture();
    wg_rgba corner = test_colour_at(&picture, TEST_PANEL_WIDTH + 3, 2);
    assert_int_equal(corner.r, (7 * 3 + (int)CANVAS.width) % 256);
    assert_int_equal(corner.b, 255);

    test_write_in_place("a.cu", test_pattern_scene("level / 5"));
    test_window_await_pattern(CANVAS, 51);
    test_window_close();
}

TEST(a_scene_that_is_broken_from_the_start_waits_for_a_save)
{
    test_write("a.cu", test_pattern_scene("levle"));
    WINDOW_OPEN("a.cu", "--size", "700x480", "--set", "level=3");
    AWAIT(shows_error_card());
    test_write_in_place("a.cu", test_pattern_scene("level"));
    test_window_await_pattern(CANVAS, 3);
    test_window_close();
}

TEST(the_lines_that_an_error_asks_for_are_copied_or_added_by_a_click)
{
    test_write("b.cu", "__global__ void fill(float *a, float *b, int n) { a[0] = b[0] = n; }\n");
    test_write("b.wg", "# mine\r\ntitle \"Kept\"");
    WINDOW_OPEN("b.cu", "--size", "1000x600");
    test_window_await_title("Error");
    wg_point add = test_window_await_square(wg_theme.accent, 6);
    test_window_click((wg_point){TEST_PANEL_WIDTH + 250, add.y + 10});
    AWAIT(wg_starts_with(test_desktop_clipboard(), "// wg: buffer a size=1024\n"));
    test_window_click((wg_point){add.x + 20, add.y + 10});
    test_window_await_title("Kept");
    REQUIRE_CONTAINS(test_read("b.wg"),
                     "# mine\r\ntitle \"Kept\"\r\n// wg: buffer a size=1024\r\n");
    test_window_close();
}

TEST(a_param_that_names_a_define_recompiles)
{
    open_and_drag(wg_arena_printf(&test_arena,
                                  "// wg: param BLUE min=0 max=255\n#define BLUE 40\n%s",
                                  test_pattern_scene("sizeof(char[BLUE + 1]) - 1")));
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(every_way_of_saving_reloads_and_keeps_the_sliders),
          cmocka_unit_test(a_saved_header_reloads),
          cmocka_unit_test(a_broken_save_is_shown_over_the_last_good_picture),
          cmocka_unit_test(a_scene_that_is_broken_from_the_start_waits_for_a_save),
          cmocka_unit_test(the_lines_that_an_error_asks_for_are_copied_or_added_by_a_click),
          cmocka_unit_test(a_param_that_names_a_define_recompiles))
