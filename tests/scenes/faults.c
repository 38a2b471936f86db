// Without a window, a fault is a message and exit status 1.
#include "support/faults.h"

#include "support/cli.h"
#include "support/display.h"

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

TEST(the_search_for_the_line_gets_the_same_scene_and_settings)
{
    const char *scene = "-a %s.cu";
    test_write(scene, test_faulty_scene("if (x + y == 0 && level == 7) level = deep(level);", 0));
    const char *place = "-a %s.cu:2: error: ";
    REQUIRE_CONTAINS(
        CLI_FAILS(1, "render", "-o", "x.png", "--size=32x16", "--set", "level=7", "--", scene),
        place);
    test_display_start();
    REQUIRE_CONTAINS(CLI_FAILS(1, "--frames=2", "--size=400x100", "--set", "level=7", "--", scene),
                     place);
    REQUIRE_CONTAINS(CLI_FAILS(2, "tell-fault"), "runs this itself");
}

TEST_MAIN(cmocka_unit_test(each_fault_is_told_with_its_line_and_leaves_the_old_file),
          cmocka_unit_test(the_search_for_the_line_gets_the_same_scene_and_settings))
