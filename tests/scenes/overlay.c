// `render --overlay`.
#include "app/overlay.h"
#include "support/cli.h"
#include "support/mirror.h"

static wg_rgba colour_at(const wg_array *picture, int x, int y)
{
    return (wg_rgba){(unsigned char)test_pixel(picture, x, y, 0),
                     (unsigned char)test_pixel(picture, x, y, 1),
                     (unsigned char)test_pixel(picture, x, y, 2), 255};
}

// A block's rim is drawn darker, so these look at its middle.
static void require_blocks(const wg_array *picture, int width, int height)
{
    for (int y = height / 2; y < TEST_MIRROR_SIDE; y += height)
        for (int x = width / 2; x < TEST_MIRROR_SIDE; x += width)
            REQUIRE(test_shows_mirror_block(colour_at(picture, x, y), x, y, width, height));
}

TEST(blocks_are_where_their_threads_wrote_and_follow_the_shape)
{
    test_write_mirror("", TEST_BLACK);
    wg_array picture = RENDER("a.cu", "--overlay", "block");
    require_blocks(&picture, 16, 16);
    picture = RENDER("a.cu", "--overlay", "block", "--block", "4,8");
    require_blocks(&picture, 4, 8);
}

TEST(lanes_run_through_the_map_and_the_legend_is_printed)
{
    test_write_mirror("", TEST_BLACK);
    test_result result =
        CLI_OK("render", "a.cu", "--overlay", "LANE", "--block", "8,8", "-o", "out.png");
    REQUIRE_CONTAINS(result.err, "turbo from 0 (first) to 31 (last)");
    wg_array picture = test_load("out.png");
    for (int y = 0; y < TEST_MIRROR_SIDE; y++)
        for (int x = 0; x < TEST_MIRROR_SIDE; x++) {
            int lane = ((31 - x) % 8 + y % 8 * 8) % 32;
            REQUIRE(
                test_is_over_black(colour_at(&picture, x, y),
                                   wg_colormap_entry(WG_COLORMAP_TURBO, (lane * 255 + 15) / 31)));
        }
}

TEST(each_frame_of_a_simulation_is_measured_and_runs_once)
{
    test_write("a.cu",
               "// wg: canvas size=4,1\n"
               "// wg: buffer runs size=1\n"
               "// wg: pass walk grid=1 block=1\n"
               "__global__ void walk(uchar4 *pixels, int *runs)\n"
               "{ printf(\"run %d\\n\", *runs); pixels[(*runs)++] = make_uchar4(0, 0, 0, 0); }\n");
    test_result result =
        CLI_OK("render", "a.cu", "--overlay", "warp", "--frames", "3", "-o", "f_%d.png");
    REQUIRE_CONTAINS(result.err, "run 0\nrun 1\nrun 2\n");
    for (int frame = 0; frame < 3; frame++) {
        wg_array picture = test_load(wg_arena_printf(&test_arena, "f_%d.png", frame));
        for (int x = 0; x < 4; x++)
            assert_int_equal(test_pixel(&picture, x, 0, 0) > 0, x == frame);
    }
}

TEST(a_scene_with_no_canvas_is_pictured_by_the_buffer_that_it_writes)
{
    test_write("a.cu", "// wg: buffer a size=8 init=i\n"
                       "// wg: buffer c size=16\n"
                       "// wg: pass halve grid=2 block=8\n"
                       "// wg: show a c colormap=gray min=0 max=1\n"
                       "__global__ void halve(int *a, int *c)\n"
                       "{ c[blockIdx.x * 8 + threadIdx.x] = a[threadIdx.x] / 8; }\n");
    wg_array picture = RENDER("a.cu", "--overlay", "block");
    assert_int_equal(picture.width, 16);
    REQUIRE(test_is_over_black(colour_at(&picture, 4, 0), wg_overlay_colour(0)));
    picture = RENDER("a.cu", "--overlay", "block", "--buffer", "c", "--size", "160x10");
    REQUIRE(test_is_over_black(colour_at(&picture, 120, 5), wg_overlay_colour(1)));
}

static int white_pixels(const char *path)
{
    wg_array picture = test_load(path);
    int count = 0;
    for (int i = 0; i < TEST_MIRROR_SIDE * TEST_MIRROR_SIDE; i++)
        count += test_pixel(&picture, i % TEST_MIRROR_SIDE, i / TEST_MIRROR_SIDE, 0) == 255;
    return count;
}

TEST(a_replay_fills_in_whole_blocks_and_takes_a_gpu)
{
    test_write_mirror("", "make_uchar4(255, 255, 255, 0)");
    if (!test_on_gpu()) {
        REQUIRE_CONTAINS(CLI_FAILS(3, "render", "a.cu", "--overlay", "replay", "-o", "r.png"),
                         "'replay' cannot be measured");
        REQUIRE_CONTAINS(CLI_FAILS(3, "render", "a.cu", "--overlay", "sm", "-o", "r.png"),
                         "'sm' cannot be measured");
        REQUIRE(!wg_file_exists("r.png"));
        return;
    }
    CLI_OK("render", "a.cu", "--overlay", "replay", "--block", "8,8", "--frames", "4", "-o",
           "r_%d.png");
    for (int frame = 0; frame < 4; frame++)
        assert_int_equal(white_pixels(wg_arena_printf(&test_arena, "r_%d.png", frame)),
                         (frame + 1) * 4 * 64);
}

TEST(a_wrong_name_or_output_is_bad_usage)
{
    test_write_mirror("", TEST_BLACK);
    REQUIRE_CONTAINS(CLI_FAILS(2, "render", "a.cu", "--overlay", "wrap", "-o", "out.png"),
                     "did you mean 'warp'");
    REQUIRE_CONTAINS(
        CLI_FAILS(2, "render", "a.cu", "--overlay", "warp", "--buffer", "pixels", "-o", "-"),
        "--overlay is for pictures");
}

TEST_MAIN(cmocka_unit_test(blocks_are_where_their_threads_wrote_and_follow_the_shape),
          cmocka_unit_test(lanes_run_through_the_map_and_the_legend_is_printed),
          cmocka_unit_test(each_frame_of_a_simulation_is_measured_and_runs_once),
          cmocka_unit_test(a_scene_with_no_canvas_is_pictured_by_the_buffer_that_it_writes),
          cmocka_unit_test(a_replay_fills_in_whole_blocks_and_takes_a_gpu),
          cmocka_unit_test(a_wrong_name_or_output_is_bad_usage))
