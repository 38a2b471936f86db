// What is over a limit is refused before memory is taken, and what is at it runs.
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/cli.h"
#include "support/refusal.h"

static const char *repeated(const char *text, int count)
{
    size_t length = strlen(text);
    char *all = WG_ARENA_NEW(&test_arena, char, length *(size_t)count + 1);
    for (size_t i = 0; i < length * (size_t)count; i++)
        all[i] = text[i % length];
    return all;
}

static const char *nested_size(int depth)
{
    return wg_arena_printf(&test_arena, "buffer data size=%s4%s", repeated("(", depth),
                           repeated(")", depth));
}

TEST(what_is_too_large_is_refused_with_the_limit_and_takes_no_memory)
{
    // Sparse: whole, and yet they take no room on the disk.
    test_write("huge.pgm", "P5 16385 16384 255 ");
    REQUIRE(truncate("huge.pgm", 19 + 16385 * 16384) == 0);
    test_write("huge.cu", "");
    REQUIRE(truncate("huge.cu", 1LL << 33) == 0);
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "huge.cu"), "limit of 4 MiB");
    test_write("wide.cu", "// wg: buffer a size=1000000000\n// wg: show a\n"
                          "struct Wide { float x[4096]; };\n__global__ void k(Wide *a) {}\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "wide.cu", "-o", "x.png"), "MiB are free");
    const test_refusal cases[] = {
        {"canvas size=16385,1", "16384", 1},
        {"canvas size=1,16385", "16384", 1},
        {"canvas size=1000000,1000000", "16384", 1},
        {"texture photo file=huge.pgm", "256 megapixels", 0},
        {"buffer data file=huge.pgm", "256 megapixels", 0},
        {"buffer data size=1000000,1000000", "limit of 2147483647", 1},
        {"pass k block=1025", "1024", 1},
        {"pass k block=32,33", "1024", 1},
        {"pass k block=1,1,65", "64", 1},
        {"pass k grid=1,65536", "65535", 1},
        {"pass k shared=1000000", "shared memory", 1},
        {nested_size(65), "64", 1},
        {nested_size(8000), "64", 1},
        {nested_size(100000), "limit of 16384", 1},
        {wg_arena_printf(&test_arena, "buffer data size=%s4", repeated("-!", 8000)), "64", 1},
    };
    test_require_refusals(cases, WG_COUNT(cases));
    struct rusage children;
    REQUIRE(getrusage(RUSAGE_CHILDREN, &children) == 0);
    REQUIRE(children.ru_maxrss < 1 << 20); // KiB
}

TEST(a_kernel_cannot_hold_more_shared_memory_than_a_gpu_has)
{
    test_write("a.cu", "__global__ void k(int *pixels, int width) { __shared__ int a[12289];\n"
                       "a[pixels[0]] = 1; __syncthreads(); pixels[0] = a[width]; }\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "a.cu"), "shared");
}

TEST(what_is_at_a_limit_runs)
{
    const char *const directives[] = {"canvas size=16384,1", "canvas size=1,16384",
                                      "pass k block=32,32 shared=49152", "pass k block=1,1,64",
                                      nested_size(64)};
    for (int i = 0; i < WG_COUNT(directives); i++) {
        test_write_plain_scene(directives[i]);
        wg_array picture = RENDER("a.cu", "--size", "8x8");
        assert_int_equal(test_pixel(&picture, 0, 0, 0), 4);
    }
    const char *scene = test_read("a.cu");
    test_write("a.cu", wg_arena_printf(&test_arena, "%s%s", scene,
                                       repeated(" ", (4 << 20) - (int)strlen(scene))));
    CLI_OK("describe", "a.cu");
}

TEST_MAIN(cmocka_unit_test(what_is_too_large_is_refused_with_the_limit_and_takes_no_memory),
          cmocka_unit_test(a_kernel_cannot_hold_more_shared_memory_than_a_gpu_has),
          cmocka_unit_test(what_is_at_a_limit_runs))
