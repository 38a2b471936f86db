// Each kind of view of a buffer, in the real window.
#include <math.h>

#include "support/window.h"
#include "widgets/theme.h"

enum { WIDTH = 640, HEIGHT = 480 };
static const wg_point MIDDLE = {WIDTH / 2.0, HEIGHT / 2.0};
static const wg_rgba MAGENTA = {255, 0, 255, 255};

// The directives make the data; the kernel leaves it alone.
static void open_showing(const char *type, const char *directives)
{
    test_write("a.cu", wg_arena_printf(&test_arena,
                                       "%s\n// wg: pass keep threads=1\n"
                                       "__global__ void keep(%s *a) {}\n",
                                       directives, type));
    WINDOW_OPEN("a.cu", "--no-panel", "--size", "640x480");
}

static wg_point await_grey(unsigned char level, int side)
{
    return test_window_await_square((wg_rgba){level, level, level, 255}, side);
}

typedef struct {
    int count;
    wg_rect bounds;
} pixels;

// Those within `area` whose channels all lie between those of two colours.
static pixels find_between(wg_rect area, wg_rgba low, wg_rgba high)
{
    wg_array picture = test_window_capture();
    int count = 0, left = WIDTH, top = HEIGHT, right = 0, bottom = 0;
    for (int y = (int)area.y; y < area.y + area.height && y < picture.height; y++)
        for (int x = (int)area.x; x < area.x + area.width && x < picture.width; x++) {
            wg_rgba c = test_colour_at(&picture, x, y);
            if (c.r < low.r || c.g < low.g || c.b < low.b || c.r > high.r || c.g > high.g ||
                c.b > high.b)
                continue;
            count++;
            left = WG_MIN(left, x), right = WG_MAX(right, x + 1);
            top = WG_MIN(top, y), bottom = WG_MAX(bottom, y + 1);
        }
    return (pixels){count, {left, top, right - left, bottom - top}};
}

static pixels find_colour(wg_rgba colour)
{
    return find_between((wg_rect){0, 0, WIDTH, HEIGHT}, colour, colour);
}

// Clear of the heading, the legend and the compass.
static pixels find_bright(void)
{
    return find_between((wg_rect){110, 60, 500, 340}, (wg_rgba){0, 130, 130, 0},
                        (wg_rgba){255, 255, 255, 0});
}

TEST(a_picture_has_each_element_in_its_place_and_colour)
{
    open_showing("float", "// wg: buffer a size=3,2 init=\"i < 3 ? 10 + 2 * i : (i - 4) / 0.f\"\n"
                          "// wg: show a as=image");
    // The ends of viridis, and its middle within what rounding to 256 levels does.
    wg_point low = test_window_await_square((wg_rgba){68, 1, 84, 255}, 60);
    wg_point high = test_window_await_square((wg_rgba){253, 231, 37, 255}, 60);
    wg_point minus = test_window_await_square((wg_rgba){0, 255, 255, 255}, 60);
    wg_point nan = test_window_await_square(MAGENTA, 60);
    wg_point plus = test_window_await_square((wg_rgba){255, 190, 230, 255}, 60);
    wg_rect between = {WIDTH / 2.0 - 50, low.y - 20, 100, 20};
    assert_int_equal(
        find_between(between, (wg_rgba){31, 143, 138, 0}, (wg_rgba){35, 147, 142, 0}).count, 2000);
    REQUIRE(low.x < high.x && minus.x < nan.x && nan.x < plus.x && minus.y > low.y + 100);

    // The last of the legend's maps is grey.
    test_window_click((wg_point){180, HEIGHT - 32});
    AWAIT(find_colour(wg_theme.card).count > 10000);
    test_window_click((wg_point){180, HEIGHT - 65});
    REQUIRE_NEAR(await_grey(255, 60).x, high.x, 1);
    test_window_close();
}

TEST(the_slider_of_a_volume_picks_the_slice)
{
    open_showing("int", "// wg: buffer a size=100,100,5 init=50*z+10\n"
                        "// wg: show a colormap=gray min=0 max=255");
    await_grey(110, 200);
    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){WIDTH - 5, knob.y});
    await_grey(210, 200);
    test_window_close();
}

TEST(values_appear_in_the_cells_of_a_large_picture_once_they_fit)
{
    open_showing("int", "// wg: buffer a size=1500,1500 init=\"x < 750 ? 1 : 8888\"\n"
                        "// wg: show a colormap=gray min=-1e9 max=3e9");
    await_grey(64, 200);
    assert_int_equal(find_bright().count, 0);
    test_window_wheel(MIDDLE, 21);
    // Four eights take far more ink than a one. The mouse's own cell and tooltip lie lower.
    wg_rect left = {30, 60, 280, 130}, right = {330, 60, 280, 130};
    wg_rgba least = {150, 150, 150, 0}, most = {255, 255, 255, 0};
    AWAIT(find_between(left, least, most).count > 20 &&
          find_between(right, least, most).count > 3 * find_between(left, least, most).count);
    test_window_close();
}

TEST(a_click_on_the_count_finds_one_nan_among_millions)
{
    open_showing("float", "// wg: buffer a size=1000,1000,3 init=\"i == 2345678 ? 0.f / 0 : x\"\n"
                          "// wg: show a");
    test_window_click(test_window_await_square(MAGENTA, 10));
    // The top of the cell, above its "NaN".
    wg_point found = test_window_await_square(MAGENTA, 20);
    REQUIRE_NEAR(found.x, MIDDLE.x, 32);
    REQUIRE_NEAR(found.y, MIDDLE.y, 64);
    test_window_close();
}

TEST(a_plot_of_a_million_shows_a_spike_of_one)
{
    open_showing("float", "// wg: buffer a size=1000000 init=\"i == 750000\"\n// wg: show a");
    wg_rect upper = {90, 60, WIDTH, 60}; // past the axis's numbers
    wg_rgba least = {30, 60, 50, 0}, most = {100, 220, 200, 0};
    AWAIT(find_between(upper, least, most).count > 20);
    wg_rect line =
        find_between((wg_rect){0, 380, WIDTH, 50}, (wg_rgba){80, 190, 170, 0}, most).bounds;
    pixels spike =
        find_between((wg_rect){line.x, 80, line.width, 100}, (wg_rgba){40, 100, 90, 0}, most);
    REQUIRE(line.width > 500 && spike.bounds.width <= 3);
    REQUIRE_NEAR(spike.bounds.x, line.x + 0.75 * line.width, 3);
    test_window_close();
}

static void write_sum(const char *body)
{
    test_write("sum.cu", wg_arena_printf(&test_arena,
                                         "// wg: buffer a size=6 init=-i\n"
                                         "// wg: buffer b size=6 init=i*i\n"
                                         "// wg: buffer c size=6\n"
                                         "// wg: pass add grid=6 block=1\n"
                                         "// wg: show a b c\n"
                                         "__global__ void add(int *a, int *b, int *c)\n"
                                         "{ int i = blockIdx.x; c[i] = %s; }\n",
                                         body));
}

TEST(tables_get_their_signs_only_while_the_sum_is_right)
{
    write_sum("a[i] + b[i]");
    WINDOW_OPEN("sum.cu", "--no-panel", "--size", "640x480");
    AWAIT(find_colour(wg_theme.accent).count > 1000);
    wg_rect signs = find_colour(wg_theme.accent).bounds;
    REQUIRE(signs.height <= 34 && fabs(signs.width - (WIDTH / 3.0 + 32)) < 8);
    write_sum("a[i] + b[i] + (i == 4)");
    AWAIT(find_colour(wg_theme.accent).count == 0 && find_colour(wg_theme.panel).count > 50000);
    assert_string_equal(test_window_stderr(), "");
    test_window_close();
}

TEST(a_drag_orbits_the_points)
{
    open_showing("float3", "// wg: buffer a size=200 init=\"make_float3(i / 100.f - 1, 0, 0)\"\n"
                           "// wg: show a as=points");
    AWAIT(find_bright().bounds.width > 200);
    // The view starts half a radian round, and a drag over its 404 pixels of height is half a turn.
    double quarter = (M_PI / 2 - 0.5) / M_PI * 404;
    test_window_drag((wg_point){500, 100}, (wg_point){500 - quarter, 100});
    AWAIT(find_bright().bounds.width < 30 && find_bright().bounds.height > 100);
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(a_picture_has_each_element_in_its_place_and_colour),
          cmocka_unit_test(the_slider_of_a_volume_picks_the_slice),
          cmocka_unit_test(values_appear_in_the_cells_of_a_large_picture_once_they_fit),
          cmocka_unit_test(a_click_on_the_count_finds_one_nan_among_millions),
          cmocka_unit_test(a_plot_of_a_million_shows_a_spike_of_one),
          cmocka_unit_test(tables_get_their_signs_only_while_the_sum_is_right),
          cmocka_unit_test(a_drag_orbits_the_points))
