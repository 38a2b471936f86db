// What `warpglass check` prints, and the kinds of memory and mistakes that the corpus leaves out.
#include <string.h>

#include "support/cli.h"

static const char *corpus(const char *name)
{
    return test_source_path(wg_arena_printf(&test_arena, "tests/scenes/%s.cu", name));
}

#define FINDS(...) test_expect(CLI("check", __VA_ARGS__), 1, __FILE__, __LINE__).out

// `body` is line 4 of a kernel that one block of 32 threads runs.
static const char *kernel_with(const char *declarations, const char *body)
{
    test_write("k.cu", wg_arena_printf(&test_arena,
                                       "// wg: buffer a size=64 init=i\n"
                                       "// wg: pass k grid=1 block=32\n"
                                       "%s __global__ void k(float *a) { int t = threadIdx.x;\n"
                                       "%s\n}\n",
                                       declarations, body));
    return "k.cu";
}

TEST(a_finding_has_its_line_a_count_and_a_thread)
{
    test_write("edge.cu", test_read(corpus("bugs/off_by_one")));
    const char *text = FINDS("edge.cu");
    REQUIRE_CONTAINS(text, "edge.cu:8: error: thread 100 of block 0 writes squares[100], past");
    REQUIRE_CONTAINS(text, "    8 | squares[i] = i * i;");
    REQUIRE_CONTAINS(text, "\n1 finding on the");

    const cJSON *json = test_json(FINDS(corpus("bugs/no_bounds_check"), "--json"));
    assert_string_equal(test_member(json, "findings.0.kernel")->valuestring, "twice");
    assert_int_equal(test_member(json, "findings.0.count")->valueint, 1024 - 1000);
    assert_int_equal(test_member(json, "findings.0.block.0")->valueint, 3);
    assert_in_range(test_member(json, "findings.0.thread.0")->valueint, 1000 - 768, 255);

    json = test_json(FINDS(corpus("bugs/grid_rounded_down"), "--size", "50x37", "--json"));
    assert_int_equal(test_member(json, "findings.0.count")->valueint, 50 * 37 - 48 * 32);
}

TEST(a_mistake_in_a_header_is_reported_there)
{
    test_write("put.h", "__device__ void put(float *a, int i)\n{\n    a[i] = 1;\n}\n");
    test_write("k.cu", "#include \"put.h\"\n"
                       "// wg: buffer a size=31\n"
                       "// wg: pass k grid=1 block=32\n"
                       "__global__ void k(float *a) { put(a, threadIdx.x); }\n");
    REQUIRE_CONTAINS(FINDS("./k.cu"), "put.h:3: error: thread 31 of block 0 writes a[31]");
}

TEST(every_frame_is_checked)
{
    test_write("k.cu", "// wg: buffer a size=3\n"
                       "// wg: pass k grid=1 block=1\n"
                       "__global__ void k(int *a, int frame) { a[frame % 5] = 1; }\n");
    CLI_OK("check", "k.cu", "--frames", "3");
    const cJSON *json = test_json(FINDS("k.cu", "--frames", "7", "--json"));
    assert_int_equal(test_member(json, "findings.0.count")->valueint, 2);
}

TEST(all_kinds_of_bad_access_end_only_their_thread)
{
    static const struct {
        const char *declarations, *body, *expected;
    } cases[] = {
        {"", "float *p = t == 5 ? (float *)(size_t)a[0] : a + 32; p[t] = 1;", "null pointer"},
        {"", "a[t == 5 ? 1L << 36 : t] = 1;", "far from every buffer"},
        {"", "if (t == 5) *(float2 *)(a + t) = make_float2(1, 2);", "not a multiple of 8"},
        {"", "__shared__ float s[32]; s[t - (t == 5) * 6] = t; __syncthreads(); a[t] = s[31 - t];",
         "s[-1], before"},
        {"__device__ float kept[32];", "kept[t == 5 ? 32 : t] += a[t];", "kept, past the end"},
        {"", "memset(a + (t == 5 ? 63 : t * 2), 0, (size_t)a[t * 2] % 2 + 8);", "past the end"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        const char *text = FINDS(kernel_with(cases[i].declarations, cases[i].body));
        REQUIRE_CONTAINS(text, "k.cu:4: error: thread 5 of block 0 ");
        REQUIRE_CONTAINS(text, cases[i].expected);
        REQUIRE_CONTAINS(text, "\n1 finding on the");
    }
}

TEST(the_cpu_knows_the_bounds_of_the_heap)
{
    if (test_on_gpu())
        skip();
    const char *scene = kernel_with("", "int *p = new int[31]; p[t] = t; a[t] = p[0]; delete[] p;");
    REQUIRE_CONTAINS(FINDS(scene), "k.cu:4: error: thread 31 of block 0 writes");
}

TEST(what_was_not_checked_gets_a_note)
{
    REQUIRE_CONTAINS(CLI_OK("check", corpus("correct/volatile_last_warp")).err, "not checked");
    REQUIRE_CONTAINS(CLI_OK("check", corpus("correct/last_block")).err, "not checked");
    assert_null(strstr(CLI_OK("check", corpus("correct/atomic_mix")).err, "not checked"));
}

TEST(what_kernels_print_stays_out_of_the_json)
{
    test_result result =
        CLI_OK("check", kernel_with("", "if (!t) printf(\"hello\\n\");"), "--json");
    assert_int_equal(cJSON_GetArraySize(test_member(test_json(result.out), "findings")), 0);
    REQUIRE_CONTAINS(result.err, "hello\n");
}

TEST(a_refused_launch_behind_a_running_one_is_an_error)
{
    test_write("k.cu", "// wg: buffer a size=64\n"
                       "// wg: pass k grid=2000 block=64\n"
                       "// wg: pass k as=wide grid=1 block=33,33\n"
                       "__global__ void k(int *a) { atomicAdd(&a[threadIdx.x], 1); }\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", "k.cu"), "k.cu:3: error: a block of 33 x 33");
}

TEST(a_difference_is_a_mismatch)
{
    test_write("k.cu", "// wg: buffer a size=4\n"
                       "// wg: pass k grid=1 block=4\n"
                       "__global__ void k(float *a) { a[threadIdx.x] = threadIdx.x * 2; }\n");
    test_write("right.csv", "0,2,4,6\n");
    test_write("wrong.csv", "0,2,4.25,6.5\n");
    CLI_OK("check", "k.cu", "--against", "right.csv");
    const cJSON *json = test_json(FINDS("k.cu", "--against", "wrong.csv", "--json"));
    assert_string_equal(test_member(json, "findings.0.kind")->valuestring, "mismatch");
    assert_int_equal(test_member(json, "findings.0.count")->valueint, 2);
    assert_int_equal(test_member(json, "findings.0.line")->valueint, 3);
    REQUIRE_CONTAINS(FINDS("k.cu", "--against", "wrong.csv", "--tolerance", "0.3"),
                     "[mismatch in k]");
    CLI_OK("check", "k.cu", "--against", "wrong.csv", "--tolerance", "0.5");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", "k.cu", "--against", "none.csv"), "none.csv");
    REQUIRE_CONTAINS(CLI_FAILS(2, "check", "k.cu", "--tolerance", "1"), "--against");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", corpus("bugs/off_by_one"), "--against", "right.csv"),
                     "not compared");
}

TEST_MAIN(cmocka_unit_test(a_finding_has_its_line_a_count_and_a_thread),
          cmocka_unit_test(a_mistake_in_a_header_is_reported_there),
          cmocka_unit_test(every_frame_is_checked),
          cmocka_unit_test(a_refused_launch_behind_a_running_one_is_an_error),
          cmocka_unit_test(all_kinds_of_bad_access_end_only_their_thread),
          cmocka_unit_test(the_cpu_knows_the_bounds_of_the_heap),
          cmocka_unit_test(what_was_not_checked_gets_a_note),
          cmocka_unit_test(what_kernels_print_stays_out_of_the_json),
          cmocka_unit_test(a_difference_is_a_mismatch))
