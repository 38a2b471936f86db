// Whole programs that use the library: one with its own GLFW and ImGui, used as a person would, one
// with its own CUDA streams, and the example.
#include <string.h>

#include "base/process.h"
#include "support/display.h"
#include "support/window.h"

static void await_grey(unsigned char level)
{
    test_window_await_square((wg_rgba){level, level, level, 255}, 60);
}

TEST(a_program_with_its_own_imgui_is_paused_stepped_and_steered)
{
    test_window_run((const char *const[]){test_build_path("tests/embed/caller_with_imgui"), NULL},
                    "The viewer");
    await_grey(100);
    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){470, knob.y});
    AWAIT(test_window_await_knob().x > knob.x + 50);
    assert_string_equal(test_window_stderr(), "frame 0: level 100.\n");
    test_window_key("period");
    await_grey(250);
    assert_string_equal(test_window_stderr(), "frame 0: level 100.\nframe 1: level 250.\n");
    test_window_key("space");
    test_window_await_stderr("frame 5:");
    test_window_close();
    REQUIRE(!strstr(test_window_stderr(), "GLFW"));
}

// What it wrote to stdout. It must succeed with nothing on stderr.
static const char *run(const char *program, const char *argument, const char *setting)
{
    if (!test_on_gpu())
        skip();
    test_display_start();
    wg_folder_remove("out");
    wg_command command = {(const char *const[]){test_build_path(program), argument, NULL},
                          (const char *const[]){setting, NULL}, NULL, false};
    wg_process_result result = {0};
    wg_error error;
    REQUIRE_OK(wg_process_run(&command, NULL, 300, &result, &error), error);
    const char *out = wg_arena_strdup(&test_arena, wg_text_string(&result.out));
    if (result.status != 0 || result.err.length)
        FAIL("status %d\n%s%s", result.status, out, wg_text_string(&result.err));
    wg_process_result_free(&result);
    return out;
}

TEST(a_cuda_program_keeps_its_order_device_and_error)
{
    const char *const ways[][2] = {{"pbo path", NULL},
                                   {"copy path", "__GLX_VENDOR_LIBRARY_NAME=mesa"},
                                   {"no display", "DISPLAY"}};
    for (int i = 0; i < WG_COUNT(ways); i++) {
        assert_string_equal(run("tests/embed/caller_with_cuda", ways[i][0], ways[i][1]), "");
        wg_array before = test_load("out/ordered_0000.png"),
                 after = test_load("out/ordered_0001.png");
        wg_array pooled = test_load("out/pooled_0000.png");
        for (int x = 0; x < 100; x++) {
            assert_int_equal(test_pixel(&before, x, 59, 0), 50 + x);
            assert_int_equal(test_pixel(&after, x, 59, 0), x);
            assert_int_equal(test_pixel(&pooled, x, 59, 0), 33);
        }
    }
}

TEST(the_heat_example_runs_with_and_without_a_display)
{
    REQUIRE_CONTAINS(run("examples/heat", "3", NULL), "window, pbo path");
    REQUIRE_CONTAINS(run("examples/heat", "3", "DISPLAY"), "writing PNG files");
    // The hot source has hardly moved from 280 right of the middle; coolwarm ends in red and blue.
    wg_array picture = test_load("warpglass-frames/temperature_0002.png");
    assert_int_equal(test_pixel(&picture, 384 + 280, 256 + 17, 0), 180);
    assert_int_equal(test_pixel(&picture, 384 - 280, 256 - 17, 2), 192);
}

TEST(the_interop_example_runs)
{
    assert_string_equal(run("examples/interop", "3", NULL), "");
}

TEST_MAIN(cmocka_unit_test(a_program_with_its_own_imgui_is_paused_stepped_and_steered),
          cmocka_unit_test(a_cuda_program_keeps_its_order_device_and_error),
          cmocka_unit_test(the_heat_example_runs_with_and_without_a_display),
          cmocka_unit_test(the_interop_example_runs))
