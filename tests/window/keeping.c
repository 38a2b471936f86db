// What a user takes from the window: presets, its size, exports, the command and a copy to edit.
#include <string.h>
#include <sys/stat.h>

#include "base/process.h"
#include "support/desktop.h"
#include "support/window.h"
#include "widgets/theme.h"

static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 700 - TEST_PANEL_WIDTH, 480};
enum { ROW_PITCH = WG_ROW_HEIGHT + WG_GAP };

static void open_at_level_77(void)
{
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
    test_window_click((wg_point){TEST_PANEL_WIDTH - 30, test_window_await_knob().y});
    test_window_type("77\n");
    test_window_await_pattern(CANVAS, 77);
}

static bool holds(const char *path, const char *part)
{
    return wg_file_exists(path) && strstr(test_read(path), part);
}

TEST(a_preset_is_saved_switched_to_and_deleted)
{
    test_write("a.wg", "# mine\r\n");
    open_at_level_77();
    double y = test_window_await_knob().y;
    test_window_click((wg_point){TEST_PANEL_WIDTH - 40, y - 30});
    test_window_type("deep blue\n");
    AWAIT(holds("a.wg", "preset"));
    assert_string_equal(test_read("a.wg"), "# mine\r\npreset deep_blue level=77\r\n");
    test_window_close();

    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
    test_window_click((wg_point){200, y});
    test_window_await_pattern(CANVAS, 77);
    test_window_click((wg_point){TEST_PANEL_WIDTH - WG_PADDING - 14, y});
    AWAIT(!holds("a.wg", "preset"));
    assert_string_equal(test_read("a.wg"), "# mine\r\n");
    test_window_await_pattern(CANVAS, 77);
    test_window_close();
    remove("a.wg");
}

TEST(size_and_scale_are_remembered_but_flags_are_not)
{
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
    test_window_resize(640, 400);
    test_window_key("ctrl+minus");
    test_window_key("ctrl+minus");
    const wg_rect smaller = {TEST_PANEL_WIDTH * 0.75, 0, 640 - TEST_PANEL_WIDTH * 0.75, 400};
    test_window_await_pattern(smaller, 40);
    test_window_close();

    WINDOW_OPEN("a.cu", "--size", "700x480", "--ui-scale", "1");
    test_window_await_pattern(CANVAS, 40);
    test_window_close();
    WINDOW_OPEN("a.cu");
    test_window_await_pattern(smaller, 40);
    test_window_close();
    test_window_forget_preferences();
}

static void require_pattern(const char *path, wg_rect canvas, int blue)
{
    AWAIT(wg_file_exists(path));
    wg_array picture = test_load(path);
    REQUIRE(picture.width == canvas.width && picture.height == canvas.height);
    REQUIRE(test_shows_pattern(&picture, (wg_rect){0, 0, canvas.width, canvas.height}, blue));
}

TEST(the_picture_is_saved_under_a_new_name)
{
    test_write("a.png", "precious");
    open_at_level_77();
    test_window_key("ctrl+s");
    require_pattern("a-2.png", CANVAS, 77);
    assert_string_equal(test_read("a.png"), "precious");
    test_window_close();
}

// Red counts the kernel's runs, green tells the time and blue the mouse.
static const char moving[] =
    "// wg: canvas size=10,10\n"
    "// wg: pass k grid=1 block=100\n"
    "__global__ void k(uchar4 *pixels, float time, int frame, float4 mouse)\n"
    "{ pixels[threadIdx.x] = make_uchar4(frame, rintf(time * 10), (int)mouse.x, 0); }\n";

TEST(the_copied_command_renders_what_is_on_screen)
{
    test_write("it's here.cu", moving);
    WINDOW_OPEN("it's here.cu", "--size", "400x400", "--no-panel", "--paused", "--time", "2",
                "--fps", "10");
    test_window_await_square((wg_rgba){0, 20, 0, 255}, 100);
    test_window_click((wg_point){300, 200});
    test_window_type("...");
    test_window_await_square((wg_rgba){3, 23, 7, 255}, 100);
    test_window_key("ctrl+c");
    AWAIT(wg_starts_with(test_desktop_clipboard(), "warpglass render"));
    const char *script = wg_arena_printf(&test_arena, "\"$0\"/%s", test_desktop_clipboard());
    test_window_close();

    const char *argv[] = {"sh", "-c", script, test_build_path("."), NULL};
    wg_process_result result;
    wg_error error;
    REQUIRE_OK(wg_process_run(&(wg_command){.argv = argv}, NULL, 300, &result, &error), error);
    assert_string_equal(result.err.data, "");
    wg_process_result_free(&result);
    wg_array picture = test_load("it's here.png");
    wg_rgba pixel = test_colour_at(&picture, 5, 5);
    REQUIRE(pixel.r == 3 && pixel.g == 23 && pixel.b == 7);
}

TEST(a_simulation_is_saved_as_it_stands)
{
    test_write("sum.cu", "// wg: canvas size=1,2 origin=bottom\n"
                         "// wg: param level default=40\n"
                         "// wg: buffer sum size=1\n"
                         "// wg: pass k grid=1 block=1\n"
                         "__global__ void k(uchar4 *pixels, int *sum, int level)\n"
                         "{ pixels[0] = make_uchar4(*sum += level, 1, 2, 0); pixels[1] = "
                         "make_uchar4(0, 0, 0, 0); }\n");
    WINDOW_OPEN("sum.cu", "--size", "700x480", "--paused");
    test_window_await_square((wg_rgba){40, 1, 2, 255}, 100);
    test_window_type(".");
    test_window_await_square((wg_rgba){80, 1, 2, 255}, 100);
    test_window_click((wg_point){TEST_PANEL_WIDTH - 30, test_window_await_knob().y});
    test_window_type("5\n");
    test_window_await_square((wg_rgba){45, 1, 2, 255}, 100);
    test_window_key("ctrl+s");
    AWAIT(wg_file_exists("sum.png"));
    wg_array picture = test_load("sum.png");
    assert_int_equal(test_pixel(&picture, 0, 1, 0), 45);
    test_window_close();
}

static wg_point await_export_button(void)
{
    return test_window_await_square(wg_theme.accent, 20);
}

static int blue_shown(void)
{
    wg_array picture = test_window_capture();
    return test_colour_at(&picture, 500, 400).b;
}

TEST(frames_are_exported_at_any_size_while_the_window_stays_live)
{
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "700x640", "--set", "level=77");
    test_window_key("ctrl+e");
    double button = await_export_button().y, file = button - 34, size = file - 2 * ROW_PITCH;
    test_window_click((wg_point){250, size});
    test_window_type("33x21\n");
    test_window_click((wg_point){250, file});
    test_window_type("f_%d.png\n");
    AWAIT(await_export_button().y > button);
    test_window_click((wg_point){TEST_PANEL_WIDTH - 30, file});
    test_window_type("80000\n");
    wg_point start = await_export_button();
    test_window_click(start);
    require_pattern("f_2.png", (wg_rect){0, 0, 33, 21}, 77);

    test_write("a.cu", test_pattern_scene("level + 1"));
    AWAIT(blue_shown() == 78);
    test_window_click((wg_point){TEST_PANEL_WIDTH - 30, start.y});
    await_export_button();
    test_window_close();
}

TEST(a_built_in_scene_is_edited_as_a_copy_that_the_window_follows)
{
    test_write("plasma.cu", "precious");
    test_write("my editor", "#!/bin/sh\necho \"$1 $2\" > edited\n");
    REQUIRE(chmod("my editor", 0700) == 0);
    setenv("VISUAL", "'./my editor' --flag", 1);
    WINDOW_OPEN("plasma", "--size", "700x480", "--paused");
    test_window_key("e");
    AWAIT(holds("edited", "/plasma-2.cu\n"));
    REQUIRE_CONTAINS(test_read("edited"), "--flag /");
    assert_string_equal(test_read("plasma.cu"), "precious");
    assert_string_equal(test_read("plasma-2.cu"),
                        test_read(test_source_path("kernels/gallery/plasma.cu")));
    test_write("plasma-2.cu", test_pattern_scene("level"));
    test_window_await_pattern(CANVAS, 40);
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(a_preset_is_saved_switched_to_and_deleted),
          cmocka_unit_test(size_and_scale_are_remembered_but_flags_are_not),
          cmocka_unit_test(the_picture_is_saved_under_a_new_name),
          cmocka_unit_test(the_copied_command_renders_what_is_on_screen),
          cmocka_unit_test(a_simulation_is_saved_as_it_stands),
          cmocka_unit_test(frames_are_exported_at_any_size_while_the_window_stays_live),
          cmocka_unit_test(a_built_in_scene_is_edited_as_a_copy_that_the_window_follows))
