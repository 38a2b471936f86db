// Without a window, a fault is a message and exit status 1.
#include "support/faults.h"

#include "support/cli.h"

TEST(each_fault_is_told_with_its_line_and_leaves_the_old_file)
{
    test_write("out.png", "old");
    for (int i = 0; i < TEST_FAULT_COUNT; i++) {
        test_fault fault = test_fault_numbered(i);
        test_write("a.cu", test_faulty_scene(fault.statement, 0));
        const char *told = CLI_FAILS(1, "render", "a.cu", "-o", "out.png", "--size", "32x16",
                                     "--timeout", i == TEST_ENDLESS ? "2" : "120");
        REQUIRE_CONTAINS(told, fault.words);
        REQUIRE_CONTAINS(told, wg_arena_printf(&test_arena, "a.cu:%d: error: ", fault.line));
        assert_string_equal(test_read("out.png"), "old");
        test_require_gpu_draws();
    }
}

TEST_MAIN(cmocka_unit_test(each_fault_is_told_with_its_line_and_leaves_the_old_file))
