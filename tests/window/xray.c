// The X-ray in the window: clicks, overlays, findings and the magnifier.
#include <math.h>
#include <string.h>

#include "support/mirror.h"
#include "support/window.h"
#include "widgets/theme.h"

// In a window of this size, a canvas of 32 x 32 has cells of 10 pixels.
#define OPEN(...) WINDOW_OPEN("a.cu", "--size", "692x720", __VA_ARGS__)
enum { CELL = 10, LEFT = TEST_PANEL_WIDTH, TOP = 200 };
static const wg_rect STAGE = {LEFT, 0, 320, 720}, PANEL_BODY = {0, 125, LEFT, 490};
static const wg_point FIRST_TRY = {180, 178};

static wg_point middle_of(int x, int y)
{
    return (wg_point){LEFT + (x + 0.5) * CELL, TOP + (y + 0.5) * CELL};
}

static wg_rgba shown_at(int x, int y)
{
    wg_array screen = test_window_capture();
    return test_colour_at(&screen, (int)middle_of(x, y).x, (int)middle_of(x, y).y);
}

// Around all of this colour in `area`; of no size where there is none.
static wg_rect extent_of(wg_rgba colour, wg_rect area)
{
    wg_array screen = test_window_capture();
    double left = INFINITY, top = INFINITY, right = 0, bottom = 0;
    for (int y = (int)area.y; y < area.y + area.height; y++)
        for (int x = (int)area.x; x < area.x + area.width; x++) {
            wg_rgba seen = test_colour_at(&screen, x, y);
            if (memcmp(&seen, &colour, 3) != 0)
                continue;
            left = fmin(left, x), right = fmax(right, x + 1);
            top = fmin(top, y), bottom = fmax(bottom, y + 1);
        }
    return right > 0 ? (wg_rect){left, top, right - left, bottom - top} : (wg_rect){0};
}

static bool outlines(wg_rgba colour, int x, int y, int width, int height)
{
    wg_rect seen = extent_of(colour, STAGE);
    return fabs(seen.x - LEFT - x * CELL) <= 2 && fabs(seen.y - TOP - y * CELL) <= 2 &&
           fabs(seen.width - width * CELL) <= 4 && fabs(seen.height - height * CELL) <= 4;
}

static void await_picture(void)
{
    AWAIT(outlines((wg_rgba){0, 0, 0, 255}, 0, 0, TEST_MIRROR_SIDE, TEST_MIRROR_SIDE));
}

TEST(a_click_outlines_the_block_and_warp_that_truly_wrote_the_pixel)
{
    test_write_mirror("", TEST_BLACK);
    OPEN("--block", "12,8");
    await_picture();
    // Thread (2, 5) of block (1, 2), in warp 1: IDs 32 to 63 lie in the block's rows 2 to 5.
    test_window_click(middle_of(17, 21));
    AWAIT(outlines(wg_theme.code, 8, 16, 12, 8));
    AWAIT(outlines(wg_theme.warning, 8, 18, 12, 4));

    test_write_mirror("// wg: title \"Saved\"\n", TEST_BLACK);
    test_window_await_title("Saved");
    AWAIT(outlines(wg_theme.code, 8, 16, 12, 8));
    test_window_key("Escape");
    AWAIT(extent_of(wg_theme.code, STAGE).width == 0);
    test_window_close();
}

static bool shows_block(int x, int y, int width, int height)
{
    return test_shows_mirror_block(shown_at(x, y), x, y, width, height);
}

TEST(an_overlay_comes_by_flag_try_or_key_and_follows_the_block_shape)
{
    test_write_mirror("// wg: try \"Narrow\" block=4,8 overlay=block\n", TEST_BLACK);
    OPEN("--overlay", "block");
    AWAIT(shows_block(2, 4, 16, 16) && shows_block(26, 20, 16, 16));
    test_window_key("shift+x");
    await_picture();
    test_window_click(FIRST_TRY);
    AWAIT(shows_block(2, 4, 4, 8) && shows_block(26, 20, 4, 8));
    test_window_type("xx");
    AWAIT(test_is_over_black(shown_at(31, 0), wg_colormap_entry(WG_COLORMAP_TURBO, 0)) &&
          test_is_over_black(shown_at(28, 7), wg_colormap_entry(WG_COLORMAP_TURBO, 255)));
    test_window_close();
}

// Red counts the runs. Green stays 0 for as long as there has been one for each frame.
static void write_simulation(void)
{
    test_write(
        "a.cu",
        "// wg: canvas size=32,32\n"
        "// wg: buffer runs size=32,32\n"
        "__global__ void count(uchar4 *pixels, int *runs, int width, int frame)\n"
        "{\n"
        "    int i = (blockIdx.y * 16 + threadIdx.y) * width + blockIdx.x * 16 + threadIdx.x;\n"
        "    int before = runs[i]++;\n"
        "    pixels[i] = make_uchar4(before % 250 + 1, before == frame ? 0 : 255, 99, 0);\n"
        "}\n");
}

static void await_runs(int runs)
{
    AWAIT(memcmp((wg_rgba[]){shown_at(1, 30)}, &(wg_rgba){(unsigned char)runs, 0, 99, 0}, 3) == 0);
}

TEST(a_click_never_advances_a_simulation)
{
    write_simulation();
    OPEN("--paused");
    await_runs(1);
    test_window_type(".");
    await_runs(2);
    test_window_click(middle_of(20, 4));
    AWAIT(outlines(wg_theme.code, 16, 0, 16, 16));
    await_runs(2);
    test_window_type(".");
    await_runs(3);

    test_window_key("space");
    test_window_click(middle_of(4, 4));
    AWAIT(outlines(wg_theme.code, 0, 0, 16, 16));
    int runs = shown_at(1, 30).r;
    AWAIT(shown_at(1, 30).r != runs);
    assert_int_equal(shown_at(1, 30).g, 0);
    test_window_close();
}

TEST(what_the_thread_read_is_marked_in_the_input)
{
    test_write(
        "a.cu",
        "// wg: buffer a size=8 init=i\n"
        "// wg: buffer c size=8\n"
        "// wg: pass reverse grid=1 block=8\n"
        "// wg: show a c\n"
        "__global__ void reverse(const int *a, int *c) { c[threadIdx.x] = a[7 - threadIdx.x]; }\n");
    OPEN("--paused");
    wg_rect input = {LEFT, 0, 160, 720}, output = {LEFT + 160, 0, 160, 720};
    AWAIT(extent_of(wg_theme.text, output).height > 200);
    test_window_click((wg_point){output.x + 85, 197});
    AWAIT(extent_of(wg_theme.code, output).height > 0 ||
          extent_of(wg_theme.warning, output).height > 0);
    AWAIT(extent_of(wg_theme.accent, input).height > 0);
    // The one warp is c, whose first row is outlined as the clicked one. That read the last of a.
    wg_rect warp = extent_of(wg_theme.warning, output), read = extent_of(wg_theme.accent, input);
    REQUIRE_NEAR(read.y + read.height, warp.y + warp.height, 2);
    REQUIRE_NEAR(read.height, warp.height / 7, 4);
    test_window_close();
}

TEST(a_finding_is_listed_and_marked_until_it_is_mended)
{
    test_write(
        "a.cu",
        "// wg: canvas size=32,32\n"
        "// wg: try \"Look\" view=check\n"
        "__global__ void race(uchar4 *pixels, int width)\n"
        "{\n"
        "    int i = (blockIdx.y * 16 + threadIdx.y) * width + blockIdx.x * 16 + threadIdx.x;\n"
        "    pixels[i] = make_uchar4(0, 0, 0, 0);\n"
        "    if (i == 0) pixels[9 * width + 20] = make_uchar4(1, 0, 0, 0);\n"
        "}\n");
    OPEN("--paused");
    await_picture();
    test_window_click(FIRST_TRY);
    AWAIT(outlines(wg_theme.error, 20, 9, 1, 1));
    AWAIT(extent_of(wg_theme.error, PANEL_BODY).width > 0);
    test_write_mirror("", TEST_BLACK);
    AWAIT(extent_of(wg_theme.error, STAGE).width == 0 &&
          extent_of(wg_theme.accent, PANEL_BODY).width > 0);
    test_window_close();
}

TEST(the_wheel_magnifies_and_the_mouse_shows_the_pixel_under_it)
{
    const wg_rgba spot = {200, 10, 90, 255};
    test_write_mirror("", "x == 6 && y == 7 ? make_uchar4(200, 10, 90, 0) : " TEST_BLACK);
    OPEN("--paused");
    AWAIT(outlines(spot, 6, 7, 1, 1));
    // The label beside the mouse has a swatch, and shows while the mouse moves.
    wg_point at = middle_of(6, 7);
    int moves = 0;
    AWAIT((test_window_hover((wg_point){at.x + moves++ % 2, at.y}),
           extent_of(spot, STAGE).height > 2 * CELL));
    test_window_wheel(at, 5);
    test_window_await_square(spot, 3 * CELL);
    test_window_close();
}

static int white_cells(void)
{
    wg_array screen = test_window_capture();
    int count = 0;
    for (int i = 0; i < TEST_MIRROR_SIDE * TEST_MIRROR_SIDE; i++) {
        wg_point at = middle_of(i % TEST_MIRROR_SIDE, i / TEST_MIRROR_SIDE);
        count += test_colour_at(&screen, (int)at.x, (int)at.y).r == 255;
    }
    return count;
}

TEST(the_replay_fills_the_frame_in_or_says_why_it_cannot)
{
    test_write_mirror("", "make_uchar4(255, 255, 255, 0)");
    OPEN("--overlay", "replay", "--block", "8,8");
    int all = TEST_MIRROR_SIDE * TEST_MIRROR_SIDE, seen = 0;
    if (test_on_gpu()) {
        AWAIT((seen = white_cells()) > 0 && seen < all);
        assert_int_equal(seen % 64, 0);
    } else {
        AWAIT(extent_of(wg_theme.warning, STAGE).width > 0);
    }
    AWAIT(white_cells() == all);
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(a_click_outlines_the_block_and_warp_that_truly_wrote_the_pixel),
          cmocka_unit_test(an_overlay_comes_by_flag_try_or_key_and_follows_the_block_shape),
          cmocka_unit_test(a_click_never_advances_a_simulation),
          cmocka_unit_test(what_the_thread_read_is_marked_in_the_input),
          cmocka_unit_test(a_finding_is_listed_and_marked_until_it_is_mended),
          cmocka_unit_test(the_wheel_magnifies_and_the_mouse_shows_the_pixel_under_it),
          cmocka_unit_test(the_replay_fills_the_frame_in_or_says_why_it_cannot))
