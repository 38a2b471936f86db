#include "support/lecture.h"

#include <string.h>

#include "base/clock.h"
#include "support/faults.h"

static const wg_rect PLACE = {130, 70, 700, 480};
static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 700 - TEST_PANEL_WIDTH, 480};
enum { BLUE = 100 + 10 * 4 }; // once the slider is at its end, and the time is 4

void test_lecture_await_picture(int offset)
{
    test_window_await_pattern(CANVAS, BLUE + offset);
}

int test_lecture_errors(void)
{
    int count = 0;
    for (const char *at = test_window_stderr(); (at = strstr(at, ": error: ")); at++)
        count++;
    return count;
}

wg_point test_lecture_begin(void)
{
    test_write("a.cu", test_faulty_scene("", 0));
    WINDOW_OPEN("a.cu", "--size", "640x400", "--time", "3", "--fps", "1", "--paused", "--timeout",
                "2");
    test_window_resize((int)PLACE.width, (int)PLACE.height);
    test_window_move((int)PLACE.x, (int)PLACE.y);
    test_window_await_pattern(CANVAS, 40 + 10 * 3);
    test_window_key("period");
    test_window_await_pattern(CANVAS, 40 + 10 * 4);
    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){TEST_PANEL_END, knob.y});
    test_lecture_await_picture(0);
    return knob;
}

void test_lecture_require_place(void)
{
    wg_rect place = test_window_place();
    REQUIRE(place.x == PLACE.x && place.y == PLACE.y && place.width == PLACE.width &&
            place.height == PLACE.height);
}

double test_lecture_await_recovery(pid_t before, int errors)
{
    AWAIT(test_lecture_errors() >= errors);
    double told = wg_now();
    if (test_on_gpu())
        test_window_follow(before);
    test_window_await_title("Error");
    test_window_await_knob();
    return wg_now() - told;
}
