// Kernels that go wrong in front of a room.
#include "support/faults.h"

#include <string.h>

#include "support/lecture.h"

TEST(twenty_faults_in_a_row_are_survived)
{
    test_lecture_begin();
    double slowest = 0;
    for (int round = 1; round <= 20; round++) {
        test_fault fault = test_fault_numbered(round % 10 ? round % TEST_ENDLESS : TEST_ENDLESS);
        size_t known = strlen(test_window_stderr());
        pid_t before = test_window_pid();
        test_write("a.cu", test_faulty_scene(fault.statement, 0));
        double seconds = test_lecture_await_recovery(before, round);
        slowest = WG_MAX(slowest, seconds);
        REQUIRE_CONTAINS(test_window_stderr() + known, fault.words);
        const char *place = wg_arena_printf(&test_arena, "a.cu:%d: ", fault.line);
        AWAIT(strstr(test_window_stderr() + known, place));
        test_lecture_require_place();

        test_write("a.cu", test_faulty_scene("", round));
        test_lecture_await_picture(round);
        assert_int_equal(test_lecture_errors(), round);
    }
    printf("the slowest recovery took %.2f s\n", slowest);
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(twenty_faults_in_a_row_are_survived))
