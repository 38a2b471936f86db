// Runs of counted frames, judged by what --screenshot saves.
#include "support/display.h"
#include "support/window.h"

#define SHOT(...)                                                                                  \
    (test_display_start(), CLI_OK("--screenshot", "shot.png", __VA_ARGS__), test_load("shot.png"))

TEST(every_path_draws_the_same_pixels_at_an_odd_size)
{
    test_write("a.cu", test_pattern_scene("level"));
    const char *paths[] = {"pbo", "classic", "image", "copy"};
    for (int i = 0; i < WG_COUNT(paths); i++) {
        wg_array shot = SHOT("a.cu", "--no-panel", "--size", "333x217", "--path", paths[i]);
        REQUIRE(shot.width == 333 && shot.height == 217);
        REQUIRE(test_shows_pattern(&shot, (wg_rect){0, 0, 333, 217}, 40));
    }
}

TEST(the_canvas_takes_what_the_panel_leaves_at_any_scale)
{
    test_write("a.cu", test_pattern_scene("level"));
    wg_array shot = SHOT("a.cu", "--size", "701x403", "--set", "level=9");
    REQUIRE(
        test_shows_pattern(&shot, (wg_rect){TEST_PANEL_WIDTH, 0, 701 - TEST_PANEL_WIDTH, 403}, 9));
    shot = SHOT("a.cu", "--size", "1000x500", "--ui-scale", "1.5");
    double panel = TEST_PANEL_WIDTH * 1.5;
    REQUIRE(test_shows_pattern(&shot, (wg_rect){panel, 0, 1000 - panel, 500}, 40));
}

TEST(fullscreen_takes_the_whole_display)
{
    test_write("a.cu", test_pattern_scene("level"));
    wg_array shot = SHOT("a.cu", "--fullscreen", "--no-panel");
    REQUIRE(test_shows_pattern(&shot, (wg_rect){0, 0, 1920, 1080}, 40));
}

TEST(frame_k_is_at_exactly_time_plus_k_over_fps)
{
    test_write("a.cu",
               "// wg: canvas size=1,1\n"
               "// wg: buffer runs size=1\n"
               "// wg: pass stamp threads=1\n"
               "__global__ void stamp(uchar4 *pixels, int *runs, float time, int frame)\n"
               "{ if (threadIdx.x == 0) *pixels = make_uchar4(time * 8, frame, ++*runs, 0); }\n");
    wg_array shot =
        SHOT("a.cu", "--no-panel", "--size", "64x64", "--frames", "7", "--time", "3", "--fps", "4");
    wg_rgba pixel = test_colour_at(&shot, 32, 32);
    assert_int_equal(pixel.r, 8 * (3 + 6 / 4.0));
    assert_int_equal(pixel.g, 6);
    assert_int_equal(pixel.b, 7);
}

TEST(a_fixed_canvas_is_letterboxed_with_square_pixels_either_way_up)
{
    test_write("a.cu", test_pattern_scene("level"));
    for (int flipped = 0; flipped < 2; flipped++) {
        wg_array shot = SHOT("a.cu", "--no-panel", "--size", "200x80", "--with",
                             flipped ? "canvas size=8,8 origin=bottom" : "canvas size=8,8");
        for (int y = 0; y < 80; y++)
            for (int x = 0; x < 80; x++) {
                wg_rgba pixel = test_colour_at(&shot, 60 + x, y);
                assert_int_equal(pixel.r, 7 * (x / 10) + 8);
                assert_int_equal(pixel.g, 5 * (flipped ? 7 - y / 10 : y / 10) + 8);
            }
        REQUIRE(test_colour_at(&shot, 59, 40).b != 40 && test_colour_at(&shot, 140, 40).b != 40);
    }
}

TEST(a_broken_scene_ends_the_run_with_its_line)
{
    test_display_start();
    test_write("a.cu", test_pattern_scene("nonsense"));
    REQUIRE_CONTAINS(CLI_FAILS(1, "a.cu", "--screenshot", "none.png"), "a.cu:7:");
    REQUIRE(!wg_file_exists("none.png"));
}

TEST(any_text_and_any_size_of_window_can_be_drawn)
{
    test_write("a.cu", test_pattern_scene("level"));
    const char *sizes[] = {"1x1", "40x600", "700x30"};
    for (int i = 0; i < WG_COUNT(sizes); i++)
        CLI_OK("a.cu", "--frames", "2", "--size", sizes[i], "--with",
               "title \"%s%n ##x `odd 旋转图像 😀\"", "--with", "param level group=%n### \"%s\"");
    REQUIRE(!wg_file_exists("imgui.ini"));
}

TEST_MAIN(cmocka_unit_test(every_path_draws_the_same_pixels_at_an_odd_size),
          cmocka_unit_test(the_canvas_takes_what_the_panel_leaves_at_any_scale),
          cmocka_unit_test(fullscreen_takes_the_whole_display),
          cmocka_unit_test(frame_k_is_at_exactly_time_plus_k_over_fps),
          cmocka_unit_test(a_fixed_canvas_is_letterboxed_with_square_pixels_either_way_up),
          cmocka_unit_test(a_broken_scene_ends_the_run_with_its_line),
          cmocka_unit_test(any_text_and_any_size_of_window_can_be_drawn))
