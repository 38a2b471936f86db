#include "support/stage.h"

#include <GL/glew.h>

#include "support/display.h"

test_stage test_stage_open(int width, int height)
{
    test_display_ensure();
    wg_error error;
    test_stage stage = {0};
    wg_window_options options = {.width = width, .height = height, .hidden = true};
    stage.window = wg_window_open(&options, &error);
    REQUIRE_OK(stage.window, error);
    stage.device = test_on_gpu()
                       ? wg_device_open(WG_BACKEND_CUDA,
                                        WG_MAX(wg_window_cuda_device(stage.window), 0), &error)
                       : wg_device_open(WG_BACKEND_CPU, 0, &error);
    REQUIRE_OK(stage.device, error);
    stage.stream = wg_stream_create(stage.device, &error);
    REQUIRE_OK(stage.stream, error);
    return stage;
}

void test_stage_close(test_stage *stage)
{
    free(stage->screen.data);
    wg_stream_destroy(stage->stream);
    wg_device_close(stage->device);
    wg_window_close(stage->window);
    *stage = (test_stage){0};
}

void test_stage_capture(test_stage *stage)
{
    wg_error error;
    free(stage->screen.data);
    REQUIRE_OK(wg_window_capture(stage->window, &stage->screen, &error), error);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

wg_rgba test_stage_pixel(const test_stage *stage, int x, int y)
{
    const wg_rgba *pixels = stage->screen.data;
    return pixels[y * stage->screen.width + x];
}

void test_stage_require(const test_stage *stage, int x, int y, wg_rgba expected, int tolerance)
{
    wg_rgba got = test_stage_pixel(stage, x, y);
    if (abs(got.r - expected.r) > tolerance || abs(got.g - expected.g) > tolerance ||
        abs(got.b - expected.b) > tolerance)
        FAIL("pixel %d, %d is %d %d %d, expected %d %d %d", x, y, got.r, got.g, got.b, expected.r,
             expected.g, expected.b);
}
