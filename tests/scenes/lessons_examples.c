// The programs that go with the course, built by nvcc with nothing of ours and run on the GPU.
#include <string.h>

#include "support/files.h"

static void build(const char *source)
{
    if (!test_on_gpu())
        skip();
    TEST_TOOL("nvcc", "-arch=native", "-o", "program", test_source_path(source));
}

TEST(vector_add_gets_every_sum)
{
    build("examples/vector_add.cu");
    assert_string_equal(TEST_TOOL("./program").data,
                        "1000000 of 1000000 sums are right; the last is 2999998\n");
}

// A quarter turn lays the L on its back, with its foot up at the right.
TEST(texture_rotate_turns_anticlockwise)
{
    build("examples/texture_rotate.cu");
    const char *picture = TEST_TOOL("./program", "90").data;
    assert_int_equal(strlen(picture), 24 * 49);
    for (int y = 0; y < 24; y++)
        for (int x = 0; x < 24; x++) {
            bool back = y >= 14 && y < 18 && x >= 4 && x < 20;
            bool foot = y >= 6 && y < 18 && x >= 16 && x < 20;
            assert_int_equal(picture[49 * y + 2 * x], back || foot ? '#' : '.');
        }
}

TEST(the_second_lesson_is_a_whole_program)
{
    build("kernels/lessons/02-host.cu");
    REQUIRE_CONTAINS(TEST_TOOL("./program").data, "0.479426 + -0.08382");
}

TEST_MAIN(cmocka_unit_test(vector_add_gets_every_sum),
          cmocka_unit_test(texture_rotate_turns_anticlockwise),
          cmocka_unit_test(the_second_lesson_is_a_whole_program))
