// `warpglass inspect` names the thread that really wrote an element, however the kernel indexes.
#include "support/cli.h"

#define INSPECT(...) test_json(CLI_OK("inspect", "--json", __VA_ARGS__).out)
#define XY                                                                                         \
    "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"                                         \
    "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"

static int number(const cJSON *json, const char *path)
{
    const cJSON *member = test_member(json, path);
    REQUIRE(cJSON_IsNumber(member));
    return member->valueint;
}

static void require_list(const cJSON *json, const char *path, const char *expected)
{
    char *text = cJSON_PrintUnformatted(test_member(json, path));
    const char *kept = wg_arena_strdup(&test_arena, text);
    cJSON_free(text);
    assert_string_equal(kept, expected);
}

static void require_writer(const cJSON *json, const char *thread, const char *block, int id)
{
    require_list(json, "writer.thread", thread);
    require_list(json, "writer.block", block);
    assert_int_equal(number(json, "writer.thread_id"), id);
    assert_int_equal(number(json, "writer.warp"), id / 32);
    assert_int_equal(number(json, "writer.lane"), id % 32);
    assert_int_equal(cJSON_IsNumber(test_member(json, "writer.sm")), test_on_gpu());
    assert_int_equal(cJSON_IsNull(test_member(json, "writer.sm")), !test_on_gpu());
}

static void write_kernels(void)
{
    test_write("k.cu", "__global__ void transposed(uchar4 *pixels, int width, int height) {\n" XY
                       "    pixels[x * width + y] = make_uchar4(x, y, 7, 255);\n"
                       "}\n"
                       "__global__ void flipped(uchar4 *pixels, int width, int height) {\n" XY
                       "    pixels[(height - 1 - y) * width + x] = make_uchar4(x, y, 0, 255);\n"
                       "}\n"
                       "__global__ void four(unsigned *pixels, int width, int height) {\n" XY
                       "    if (x < width / 4)\n"
                       "        ((uint4 *)pixels)[y * width / 4 + x] = make_uint4(1, 2, 3, 4);\n"
                       "}\n");
}

TEST(a_transposed_kernel_is_reported_truly)
{
    write_kernels();
    const cJSON *json = INSPECT("k.cu", "--size", "48x48", "--at", "37,5");
    require_writer(json, "[5,5,0]", "[0,2,0]", 85);
    require_list(json, "value", "[5,37,7,255]");
    assert_string_equal(test_member(json, "writer.kernel")->valuestring, "transposed");
    assert_int_equal(number(json, "writer.line"), 4);
    assert_int_equal(number(json, "writes"), 1);
    require_list(json, "reads", "[]");
    json = INSPECT("k.cu", "--size", "48x48", "--at", "37,5", "--block", "8,4");
    require_writer(json, "[5,1,0]", "[0,9,0]", 13);
}

TEST(a_flipped_kernel_is_reported_truly)
{
    write_kernels();
    const cJSON *json = INSPECT("k.cu", "--kernel", "flipped", "--size", "48x32", "--at", "20,3");
    require_writer(json, "[4,12,0]", "[1,1,0]", 196);
    assert_int_equal(number(json, "writer.line"), 9);
}

TEST(four_pixels_to_a_thread_are_reported_truly)
{
    write_kernels();
    const cJSON *json = INSPECT("k.cu", "--kernel", "four", "--size", "96x16", "--at", "70,2");
    require_writer(json, "[1,2,0]", "[1,0,0]", 33);
    require_list(json, "value", "[3,0,0,0]");
    assert_int_equal(number(json, "writes"), 1);
}

TEST(a_grid_stride_loop_is_reported_truly)
{
    // Pixel 20 * 50 + 9 belongs to thread 1009 % 192 = 49 of the grid.
    const char *scene = test_source_path("tests/scenes/correct/grid_stride.cu");
    require_writer(INSPECT(scene, "--size", "50x37", "--at", "9,20"), "[49,0,0]", "[0,0,0]", 49);
    require_writer(INSPECT(scene, "--size", "50x37", "--at", "40,6"), "[20,0,0]", "[2,0,0]", 20);
}

TEST(a_block_of_three_dimensions_numbers_its_threads)
{
    test_write("cube.cu", "// wg: buffer cube size=4,4,8\n"
                          "// wg: pass fill grid=1,1,2 block=4,4,4\n"
                          "__global__ void fill(int *cube) {\n"
                          "    int z = blockIdx.z * 4 + threadIdx.z;\n"
                          "    cube[(z * 4 + threadIdx.y) * 4 + threadIdx.x] = z;\n"
                          "}\n");
    const cJSON *json = INSPECT("cube.cu", "--at", "1,2,7");
    require_writer(json, "[1,2,3]", "[0,0,1]", 57);
    require_list(json, "value", "[7]");
}

TEST(it_lists_reads_and_shared_memory_at_each_barrier)
{
    test_write("sum.cu", "// wg: buffer in size=8 init=i*10\n"
                         "// wg: buffer out size=2\n"
                         "// wg: pass sum grid=2 block=4\n"
                         "__global__ void sum(const float *in, float *out) {\n"
                         "    __shared__ float part[4];\n"
                         "    int t = threadIdx.x;\n"
                         "    part[t] = in[blockIdx.x * 4 + 3 - t];\n"
                         "    __syncthreads();\n"
                         "    if (t < 2) part[t] += part[t + 2];\n"
                         "    __syncthreads();\n"
                         "    if (t == 1) out[blockIdx.x] = part[0] + part[1];\n"
                         "}\n");
    const cJSON *json = INSPECT("sum.cu", "--buffer", "out", "--at", "1");
    require_list(json, "value", "[220]");
    require_list(json, "reads", "[{\"buffer\":\"in\",\"index\":6,\"line\":7}]");
    require_list(json, "barriers",
                 "[{\"line\":8,\"shared\":{\"part\":[70,60,50,40]}},"
                 "{\"line\":10,\"shared\":{\"part\":[120,100,50,40]}}]");
    const char *text = CLI_OK("inspect", "sum.cu", "--buffer", "out", "--at", "1").out;
    REQUIRE_CONTAINS(text, "out[1] = 220\nWritten once, by sum at sum.cu:11\n");
    REQUIRE_CONTAINS(text, "x + y*Dx + z*Dx*Dy = 1 + 0*4 + 0*4*1 = 1\n");
    REQUIRE_CONTAINS(text, "in[6]\n");
    REQUIRE_CONTAINS(text, "at barrier 2, line 10\n    part[4]\n      120 100 50 40\n");
}

TEST(dynamic_shared_memory_goes_by_its_name)
{
    const cJSON *json = INSPECT(test_source_path("tests/scenes/correct/tree_reduction.cu"),
                                "--buffer", "out", "--at", "1");
    assert_int_equal(cJSON_GetArraySize(test_member(json, "barriers")), 9);
    assert_int_equal(number(json, "barriers.0.shared.partial.255"), 511);
    assert_int_equal(number(json, "barriers.8.shared.partial.0"), (256 + 511) * 128);
}

TEST(a_filtered_fetch_reads_four_texels)
{
    test_write("t.cu", "// wg: buffer source size=4,4 type=float init=i\n"
                       "// wg: texture map from=source coords=texel address=clamp\n"
                       "// wg: buffer out size=1\n"
                       "// wg: pass fetch grid=1 block=1\n"
                       "__global__ void fetch(float *out, cudaTextureObject_t map) {\n"
                       "    *out = tex2D<float>(map, 2.0f, 3.0f);\n"
                       "}\n");
    const char *text = CLI_OK("inspect", "t.cu", "--buffer", "out", "--at", "0").out;
    REQUIRE_CONTAINS(text, "out[0] = 11.5\n");
    REQUIRE_CONTAINS(text, "line 6     map[9..10, 13..14]  (4 texels)\n");
}

TEST(it_looks_at_the_last_frame_and_counts_writes)
{
    test_write("count.cu", "// wg: buffer n size=4\n"
                           "// wg: pass step grid=1 block=3 repeat=2\n"
                           "__global__ void step(int *n) { n[threadIdx.x] += 1; }\n");
    const cJSON *json = INSPECT("count.cu", "--at", "2", "--frames", "5");
    require_list(json, "value", "[10]");
    assert_int_equal(number(json, "writes"), 2);
    require_list(INSPECT("count.cu", "--at", "2"), "value", "[2]");

    json = INSPECT("count.cu", "--at", "3");
    assert_true(cJSON_IsNull(test_member(json, "writer")));
    assert_int_equal(number(json, "writes"), 0);
    REQUIRE_CONTAINS(CLI_OK("inspect", "count.cu", "--at", "3").out, "No thread wrote it");
}

TEST(memory_from_new_survives_an_inspection)
{
    test_write("heap.cu", "// wg: buffer kept size=1\n"
                          "// wg: buffer out size=1\n"
                          "// wg: pass make grid=1 block=1 when=start\n"
                          "// wg: pass use grid=1 block=1\n"
                          "__global__ void make(int **kept) { *kept = new int(40); }\n"
                          "__global__ void use(int **kept, int *out) { *out = **kept + 2; }\n");
    require_list(INSPECT("heap.cu", "--buffer", "out", "--at", "0", "--frames", "2"), "value",
                 "[42]");
}

TEST(a_bad_request_is_bad_usage)
{
    write_kernels();
    REQUIRE_CONTAINS(CLI_FAILS(2, "inspect", "k.cu"), "--at");
    REQUIRE_CONTAINS(CLI_FAILS(2, "inspect", "k.cu", "--size", "16x16", "--at", "16,0"), "outside");
    REQUIRE_CONTAINS(CLI_FAILS(2, "inspect", "k.cu", "--at", "0", "--buffer", "pixel"), "'pixels'");
}

TEST_MAIN(cmocka_unit_test(a_transposed_kernel_is_reported_truly),
          cmocka_unit_test(a_flipped_kernel_is_reported_truly),
          cmocka_unit_test(four_pixels_to_a_thread_are_reported_truly),
          cmocka_unit_test(a_grid_stride_loop_is_reported_truly),
          cmocka_unit_test(a_block_of_three_dimensions_numbers_its_threads),
          cmocka_unit_test(it_lists_reads_and_shared_memory_at_each_barrier),
          cmocka_unit_test(dynamic_shared_memory_goes_by_its_name),
          cmocka_unit_test(a_filtered_fetch_reads_four_texels),
          cmocka_unit_test(it_looks_at_the_last_frame_and_counts_writes),
          cmocka_unit_test(memory_from_new_survives_an_inspection),
          cmocka_unit_test(a_bad_request_is_bad_usage))
