// `check --against`, with every kind of other side.
#include "support/cli.h"

#define MISMATCH(...) test_expect(CLI("check", __VA_ARGS__), 1, __FILE__, __LINE__).out

static void write_sum(const char *path, const char *directives, const char *sum)
{
    test_write(path, wg_arena_printf(&test_arena,
                                     "%s__global__ void add(int *a, int *b, int *c, int extra)\n"
                                     "{ int i = threadIdx.x; c[i] = %s; }\n",
                                     directives, sum));
}

static void write_scene(void)
{
    write_sum("sum.cu",
              "// wg: buffer a size=6 init=-i\n// wg: buffer b size=6 init=i*i\n"
              "// wg: buffer c size=6\n// wg: param extra default=0\n// wg: preset more extra=5\n"
              "// wg: pass add grid=1 block=6\n// wg: show c a b\n",
              "a[i] + b[i] + (i > 3 ? extra : 0)");
}

static void write_picture(const char *path, const char *type, const char *pixel)
{
    test_write(path, wg_arena_printf(&test_arena,
                                     "__global__ void draw(%s *pixels, int width, int height) {\n"
                                     "int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
                                     "int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
                                     "if (x < width && y < height) pixels[y * width + x] = %s; }\n",
                                     type, pixel));
}

TEST(a_setting_is_a_finding_with_the_kernel_and_the_first_element)
{
    write_scene();
    const cJSON *json = test_json(MISMATCH("sum.cu", "--against", "extra=2", "--json"));
    assert_string_equal(test_member(json, "findings.0.kind")->valuestring, "mismatch");
    assert_string_equal(test_member(json, "findings.0.kernel")->valuestring, "add");
    assert_int_equal(test_member(json, "findings.0.line")->valueint, 8);
    assert_int_equal(test_member(json, "findings.0.count")->valueint, 2);
    REQUIRE_CONTAINS(
        test_member(json, "findings.0.message")->valuestring,
        "'c' differs from extra=2 in 2 of 6 elements, first at index 4: 12 instead of 14");
    CLI_OK("check", "sum.cu", "--against", "extra=2", "--tolerance", "2");
    CLI_OK("check", "sum.cu", "--against", "extra=2", "--set", "extra=2");
    CLI_OK("check", "sum.cu", "--against", "extra=2", "--buffer", "b");
    REQUIRE_CONTAINS(MISMATCH("sum.cu", "--against", "preset=more"), "12 instead of 17");
}

TEST(an_array_is_held_against_the_buffer_that_is_written)
{
    write_scene();
    test_write("right.csv", "0,0,2,6,12,20\n");
    test_write("column.csv", "0\n0\n2\n6\n12\n20\n");
    test_write("wrong.csv", "0,0,2,6.5,12,20\n");
    CLI_OK("check", "sum.cu", "--against", "right.csv");
    CLI_OK("check", "sum.cu", "--against", "column.csv");
    REQUIRE_CONTAINS(MISMATCH("sum.cu", "--against", "wrong.csv"), "index 3: 6 instead of 6.5");
    REQUIRE_CONTAINS(MISMATCH("sum.cu", "--against", "right.csv", "--buffer", "b"),
                     "index 1: 1 instead of 0");
}

TEST(a_reference_kernel_runs_with_the_scenes_directives_and_settings)
{
    write_scene();
    write_sum("right.cu", "", "i * (i - 1) + extra * (i / 4)");
    write_sum("wrong.cu", "", "a[i] + b[5 - i]");
    CLI_OK("check", "sum.cu", "--against", "right.cu", "--set", "extra=7");
    REQUIRE_CONTAINS(MISMATCH("sum.cu", "--against", "wrong.cu"), "index 0: 0 instead of 25");
}

TEST(a_picture_gives_the_size_and_is_read_the_way_up_that_it_is_seen)
{
    test_write("p.ppm", "P3 2 2 255  0 0 9  1 0 9  0 1 9  1 1 9\n");
    write_picture("p.cu", "uchar4", "make_uchar4(x, y, 9, 0)");
    REQUIRE_CONTAINS(CLI_OK("check", "p.cu", "--against", "p.ppm").out, "all 4 pixels");
    REQUIRE_CONTAINS(MISMATCH("p.cu", "--against", "p.ppm", "--with", "canvas origin=bottom"),
                     "x=0, y=0 (index 0): (0, 0, 9) instead of (0, 1, 9)");
}

TEST(what_render_writes_matches_its_own_scene)
{
    write_picture("f.cu", "float3", "make_float3(x / 9.0f, y / 7.0f, 0.1f)");
    const char *files[] = {"f.png", "f.npy", "f.csv"};
    for (int i = 0; i < WG_COUNT(files); i++) {
        CLI_OK("render", "f.cu", "--size", "9x7", "--buffer", "pixels", "-o", files[i]);
        CLI_OK("check", "f.cu", "--against", files[i], "--tolerance", "0");
    }
}

TEST(canvases_of_two_types_and_blocks_of_two_shapes_can_be_compared)
{
    write_picture("bytes.cu", "uchar4", "make_uchar4(255, 0, threadIdx.x < 16 ? 0 : 255, 0)");
    write_picture("floats.cu", "float3", "make_float3(1, 0, 0)");
    CLI_OK("check", "bytes.cu", "--size", "20x3", "--against", "floats.cu");
    REQUIRE_CONTAINS(MISMATCH("bytes.cu", "--size", "20x3", "--against", "block=32,2"),
                     "12 of 60 pixels, first at x=16, y=0");
}

TEST(a_simulation_is_compared_after_exactly_its_frames)
{
    test_write("s.cu", "// wg: buffer sum size=1\n// wg: pass step grid=1 block=1\n"
                       "__global__ void step(int *sum, int frame) { *sum += frame + 1; }\n");
    test_write("ten.csv", "10\n");
    CLI_OK("check", "s.cu", "--frames", "4", "--against", "ten.csv");
    REQUIRE_CONTAINS(MISMATCH("s.cu", "--against", "ten.csv"), "1 instead of 10");
}

TEST(a_struct_of_mixed_types_is_compared_by_field)
{
    test_write("m.cu", "// wg: buffer p size=4\n// wg: pass fill grid=1 block=4\n"
                       "struct Body { char tag; float mass; };\n"
                       "__global__ void fill(Body *p, float heavy)\n"
                       "{ p[threadIdx.x].tag = 1; p[threadIdx.x].mass = threadIdx.x * heavy; }\n");
    REQUIRE_CONTAINS(
        MISMATCH("m.cu", "--against", "heavy=1.5"),
        "'p.mass' differs from heavy=1.5 in 3 of 4 elements, first at index 1: 1 instead "
        "of 1.5");
}

TEST(what_cannot_be_compared_is_an_error_and_never_a_pass)
{
    write_scene();
    test_write("short.csv", "0,0,2\n");
    write_sum("broken.cu", "", "nonsense");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", "sum.cu", "--against", "short.csv"),
                     "'c' has 6 values, but short.csv has 3");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", "sum.cu", "--against", "none.png"),
                     "no file 'none.png'");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", "sum.cu", "--against", "broken.cu"), "broken.cu:2:");
    test_result misspelt = CLI("check", "sum.cu", "--against", "extar=2");
    REQUIRE(misspelt.status != 0);
    REQUIRE_CONTAINS(misspelt.err, "did you mean 'extra'");

    test_write("m.cu", "// wg: buffer m size=3,2\n// wg: pass k grid=1 block=1\n"
                       "__global__ void k(float *m) { m[0] = 0; }\n");
    test_write("turned.csv", "0,0\n0,0\n0,0\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "check", "m.cu", "--against", "turned.csv"), "3 x 2 values");
}

TEST_MAIN(cmocka_unit_test(a_setting_is_a_finding_with_the_kernel_and_the_first_element),
          cmocka_unit_test(an_array_is_held_against_the_buffer_that_is_written),
          cmocka_unit_test(a_reference_kernel_runs_with_the_scenes_directives_and_settings),
          cmocka_unit_test(a_picture_gives_the_size_and_is_read_the_way_up_that_it_is_seen),
          cmocka_unit_test(what_render_writes_matches_its_own_scene),
          cmocka_unit_test(canvases_of_two_types_and_blocks_of_two_shapes_can_be_compared),
          cmocka_unit_test(a_simulation_is_compared_after_exactly_its_frames),
          cmocka_unit_test(a_struct_of_mixed_types_is_compared_by_field),
          cmocka_unit_test(what_cannot_be_compared_is_an_error_and_never_a_pass))
