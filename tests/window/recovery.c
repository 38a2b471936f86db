// Ways into and out of a fault, and a window that crashes.
#include <dirent.h>
#include <signal.h>

#include "support/environment.h"
#include "support/faults.h"
#include "support/lecture.h"

TEST(a_slider_leads_out_of_a_fault_that_it_led_into)
{
    wg_point knob = test_lecture_begin();
    test_write("a.cu", test_faulty_scene("assert(level > 0);", 1));
    test_lecture_await_picture(1);
    pid_t before = test_window_pid();
    test_window_drag(knob, (wg_point){5, knob.y});
    test_lecture_await_recovery(before, 1);
    AWAIT(test_window_await_knob().x < knob.x - 10);
    test_window_drag(knob, (wg_point){TEST_PANEL_END, knob.y});
    test_lecture_await_picture(1);
    test_window_close();
}

TEST(a_save_during_an_endless_kernel_is_not_lost)
{
    test_lecture_begin();
    pid_t before = test_window_pid();
    test_write("a.cu", test_faulty_scene(test_fault_numbered(TEST_ENDLESS).statement, 0));
    AWAIT(test_lecture_errors() == 1);
    // On a GPU this falls between the two windows.
    test_write("a.cu", test_faulty_scene("", 7));
    if (test_on_gpu())
        test_window_follow(before);
    test_lecture_await_picture(7);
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
    test_lecture_begin();
    for (int round = 1; round <= 3; round++) {
        crash();
        test_lecture_require_place();
        REQUIRE_CONTAINS(test_window_stderr(), "the window crashed");
        test_write("a.cu", test_faulty_scene("", round));
        test_lecture_await_picture(round);
    }
    test_window_close();
}

TEST(a_window_that_only_crashes_is_not_started_for_ever)
{
    test_lecture_begin();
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
    test_environment_set("TMPDIR", wg_path_absolute(&test_arena, "temporary"));
    test_lecture_begin();
    REQUIRE(!is_empty("temporary") && kill(test_window_pid(), SIGTERM) == 0);
    assert_int_equal(test_window_await_exit(), 128 + SIGTERM);
    REQUIRE(is_empty("temporary"));
}

TEST_MAIN(TEST_IN_ENVIRONMENT(a_slider_leads_out_of_a_fault_that_it_led_into),
          TEST_IN_ENVIRONMENT(a_save_during_an_endless_kernel_is_not_lost),
          TEST_IN_ENVIRONMENT(a_crash_of_the_window_itself_loses_nothing),
          TEST_IN_ENVIRONMENT(a_window_that_only_crashes_is_not_started_for_ever),
          TEST_IN_ENVIRONMENT(a_window_that_is_told_to_end_leaves_nothing_behind))
