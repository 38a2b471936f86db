// Kernels that go wrong in front of a room.
#include "support/faults.h"

#include <dirent.h>
#include <signal.h>
#include <string.h>

#include "base/clock.h"
#include "support/window.h"

static const wg_rect PLACE = {130, 70, 700, 480};
static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 700 - TEST_PANEL_WIDTH, 480};
enum { BLUE = 100 + 10 * 4 }; // once the slider is at its end, and the time is 4

static int count_errors(void)
{
    int count = 0;
    for (const char *at = test_window_stderr(); (at = strstr(at, ": error: ")); at++)
        count++;
    return count;
}

// Nothing of this is on the command line, so only the recovery can bring it back.
static wg_point open_and_arrange(void)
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
    test_window_drag(knob, (wg_point){600, knob.y});
    test_window_await_pattern(CANVAS, BLUE);
    return knob;
}

static void require_place(void)
{
    wg_rect place = test_window_place();
    REQUIRE(place.x == PLACE.x && place.y == PLACE.y && place.width == PLACE.width &&
            place.height == PLACE.height);
}

// Returns the seconds from the message to a window that shows it beside its sliders.
static double await_recovery(pid_t before, int errors)
{
    AWAIT(count_errors() >= errors);
    double told = wg_now();
    if (test_on_gpu())
        test_window_follow(before);
    test_window_await_title("Error");
    test_window_await_knob();
    return wg_now() - told;
}

TEST(twenty_faults_in_a_row_are_survived)
{
    open_and_arrange();
    double slowest = 0;
    for (int round = 1; round <= 20; round++) {
        const test_fault *fault = &test_faults[round % 10 ? round % TEST_ENDLESS : TEST_ENDLESS];
        size_t known = strlen(test_window_stderr());
        pid_t before = test_window_pid();
        test_write("a.cu", test_faulty_scene(fault->statement, 0));
        double seconds = await_recovery(before, round);
        slowest = WG_MAX(slowest, seconds);
        REQUIRE_CONTAINS(test_window_stderr() + known, fault->words);
        const char *place = wg_arena_printf(&test_arena, "a.cu:%d: ", fault->line);
        AWAIT(!fault->line || strstr(test_window_stderr() + known, place));
        require_place();

        test_write("a.cu", test_faulty_scene("", round));
        test_window_await_pattern(CANVAS, BLUE + round);
        assert_int_equal(count_errors(), round);
    }
    printf("the slowest recovery took %.2f s\n", slowest);
    test_window_close();
}

TEST(a_slider_leads_out_of_a_fault_that_it_led_into)
{
    wg_point knob = open_and_arrange();
    test_write("a.cu", test_faulty_scene("assert(level > 0);", 1));
    test_window_await_pattern(CANVAS, BLUE + 1);
    pid_t before = test_window_pid();
    test_window_drag(knob, (wg_point){5, knob.y});
    await_recovery(before, 1);
    AWAIT(test_window_await_knob().x < knob.x - 10);
    test_window_drag(knob, (wg_point){600, knob.y});
    test_window_await_pattern(CANVAS, BLUE + 1);
    test_window_close();
}

TEST(a_save_during_an_endless_kernel_is_not_lost)
{
    open_and_arrange();
    pid_t before = test_window_pid();
    test_write("a.cu", test_faulty_scene(test_faults[TEST_ENDLESS].statement, 0));
    AWAIT(count_errors() == 1);
    // On a GPU this falls between the two windows.
    test_write("a.cu", test_faulty_scene("", 7));
    if (test_on_gpu())
        test_window_follow(before);
    test_window_await_pattern(CANVAS, BLUE + 7);
    test_window_close();
}

static void crash(void)
{
    pid_t before = test_window_pid();
    REQUIRE(before > 0 && kill(before, SIGABRT) == 0);
    test_window_follow(before);
    test_window_await_title("Error");
    test_window_await_knob();
}

TEST(a_crash_of_the_window_itself_loses_nothing)
{
    open_and_arrange();
    for (int round = 1; round <= 3; round++) {
        crash();
        require_place();
        REQUIRE_CONTAINS(test_window_stderr(), "the window crashed");
        test_write("a.cu", test_faulty_scene("", round));
        test_window_await_pattern(CANVAS, BLUE + round);
    }
    test_window_close();
}

TEST(a_window_that_only_crashes_is_not_started_for_ever)
{
    open_and_arrange();
    crash();
    crash();
    REQUIRE(kill(test_window_pid(), SIGABRT) == 0);
    assert_int_equal(test_window_await_exit(), 128 + SIGABRT);
}

static bool is_empty(const char *folder)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, NULL);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count == 2;
}

TEST(a_window_that_is_told_to_end_leaves_nothing_behind)
{
    wg_error error;
    REQUIRE_OK(wg_folder_make("temporary", &error), error);
    setenv("TMPDIR", wg_path_absolute(&test_arena, "temporary"), 1);
    open_and_arrange();
    unsetenv("TMPDIR");
    REQUIRE(!is_empty("temporary") && kill(test_window_pid(), SIGTERM) == 0);
    assert_int_equal(test_window_await_exit(), 128 + SIGTERM);
    REQUIRE(is_empty("temporary"));
}

TEST_MAIN(cmocka_unit_test(twenty_faults_in_a_row_are_survived),
          cmocka_unit_test(a_slider_leads_out_of_a_fault_that_it_led_into),
          cmocka_unit_test(a_save_during_an_endless_kernel_is_not_lost),
          cmocka_unit_test(a_crash_of_the_window_itself_loses_nothing),
          cmocka_unit_test(a_window_that_only_crashes_is_not_started_for_ever),
          cmocka_unit_test(a_window_that_is_told_to_end_leaves_nothing_behind))
