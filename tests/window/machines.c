// The window on machines where programs like it usually fail.
#include <math.h>
#include <signal.h>
#include <string.h>

#include "support/display.h"
#include "support/environment.h"
#include "support/stage.h"
#include "support/window.h"

static const wg_rect CANVAS = {0, 0, 333, 201};

// As on a hybrid laptop, GL is then not on the CUDA device.
static void draw_in_software(void)
{
    if (!test_on_gpu())
        skip();
    test_display_start();
    test_environment_set("__GLX_VENDOR_LIBRARY_NAME", "mesa");
}

TEST(copy_takes_over_when_registering_really_fails)
{
    draw_in_software();
    test_stage stage = test_stage_open(8, 8);
    REQUIRE_CONTAINS(wg_window_renderer(stage.window), "llvmpipe");
    for (wg_path path = 0; path < WG_PATH_COPY; path++) {
        wg_error error;
        wg_array target;
        wg_surface *surface = wg_surface_create(stage.device, path, &error);
        assert_int_equal(wg_surface_path(surface, NULL), path);
        REQUIRE_OK(wg_surface_map(surface, 8, 8, stage.stream, &target, &error) &&
                       wg_stream_fill(stage.stream, target.data, (unsigned char[]){9, 80, 200, 0},
                                      4, 64, &error) &&
                       wg_surface_unmap(surface, stage.stream, true, &error),
                   error);
        const char *reason;
        assert_int_equal(wg_surface_path(surface, &reason), WG_PATH_COPY);
        REQUIRE_CONTAINS(reason, "llvmpipe");
        REQUIRE_CONTAINS(reason, "cudaGraphicsGLRegister");
        assert_int_equal(wg_surface_pixel(surface, 7, 7).b, 200);
        wg_surface_destroy(surface);
    }
    test_stage_close(&stage);
}

TEST(that_fallback_neither_hangs_nor_warns_at_every_frame)
{
    draw_in_software();
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "300x200", "--no-panel", "--path", "pbo");
    for (int more = 0; more < 4; more++) {
        test_window_resize((int)CANVAS.width + more, (int)CANVAS.height);
        test_window_await_pattern((wg_rect){0, 0, CANVAS.width + more, CANVAS.height}, 40);
    }
    test_window_await_title("(cuda)");
    const char *first = strstr(test_window_stderr(), "Register");
    REQUIRE(!first || !strstr(first + 1, "Register"));
    test_window_close();
}

TEST(a_window_asked_for_cuda_never_opens_on_the_cpu)
{
    test_display_start();
    test_environment_set("CUDA_VISIBLE_DEVICES", "");
    REQUIRE_CONTAINS(CLI_FAILS(3, "plasma", "--backend", "cuda"), "error: ");
}

TEST(a_dense_wayland_monitor_is_filled_and_the_mouse_is_where_it_points)
{
    test_display_start();
    test_mock_wayland();
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "150x100", "--no-panel");
    test_window_await_pattern((wg_rect){0, 0, 300, 200}, 40);
    test_write("a.cu",
               "__global__ void k(uchar4 *pixels, int w, int h, float4 mouse) {\n"
               "    int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;\n"
               "    bool near = fabsf(x - mouse.x) < 5 && fabsf(y - mouse.y) < 5;\n"
               "    if (x < w && y < h) pixels[y * w + x] = make_uchar4(near * 255, 1, 2, 0);\n"
               "}\n");
    test_window_await_square((wg_rgba){0, 1, 2, 255}, 8);
    test_window_click((wg_point){220, 130});
    wg_point at;
    AWAIT((at = test_window_await_square((wg_rgba){255, 1, 2, 255}, 8),
           hypot(at.x - 220, at.y - 130) < 3));
    test_window_close();
}

TEST(a_hidden_window_is_never_swapped)
{
    test_display_start();
    test_mock_wayland();
    REQUIRE_CONTAINS(CLI_OK("bench", "memory", "--frames", "5").out, "5 frames");
}

TEST(a_gpu_that_has_stopped_drawing_is_named_with_its_remedy)
{
    test_display_start();
    test_mock_stuck_gpu();
    const cJSON *report = test_json(CLI_OK("doctor", "--json").out);
    REQUIRE_CONTAINS(test_member(report, "checks.copy path.finding")->valuestring,
                     "stopped drawing");
    REQUIRE_CONTAINS(test_member(report, "checks.copy path.remedy")->valuestring, "--backend cpu");

    test_write("a.cu", "");
    WINDOW_OPEN("a.cu", "--size", "200x100", "--timeout", "1");
    pid_t pid = test_window_pid();
    test_window_await_stderr("stopped drawing");
    REQUIRE(kill(pid, SIGTERM) == 0);
    assert_int_equal(test_window_await_exit(), 128 + SIGTERM);
}

TEST_MAIN(TEST_IN_ENVIRONMENT(copy_takes_over_when_registering_really_fails),
          TEST_IN_ENVIRONMENT(that_fallback_neither_hangs_nor_warns_at_every_frame),
          TEST_IN_ENVIRONMENT(a_window_asked_for_cuda_never_opens_on_the_cpu),
          TEST_IN_ENVIRONMENT(a_dense_wayland_monitor_is_filled_and_the_mouse_is_where_it_points),
          TEST_IN_ENVIRONMENT(a_hidden_window_is_never_swapped),
          TEST_IN_ENVIRONMENT(a_gpu_that_has_stopped_drawing_is_named_with_its_remedy))
