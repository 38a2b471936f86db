// Comparing, and marking an exercise, in the real window.
#include "support/display.h"
#include "support/window.h"
#include "widgets/theme.h"

enum { WIDTH = 1280, HEIGHT = 720 };

static bool is_colour(wg_rgba a, wg_rgba b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool shows(int x, int y, wg_rgba colour)
{
    wg_array picture = test_window_capture();
    return is_colour(test_colour_at(&picture, x, y), colour);
}

static void write_scene(const char *path, const char *directives, const char *green)
{
    test_write(path, wg_arena_printf(&test_arena,
                                     "// wg: canvas size=96,32\n%s"
                                     "__global__ void draw(uchar4 *pixels, int width, int red) {\n"
                                     "int x = blockIdx.x * 16 + threadIdx.x;\n"
                                     "int y = blockIdx.y * 16 + threadIdx.y;\n"
                                     "pixels[y * width + x] = make_uchar4(red, %s, 60, 0); }\n",
                                     directives, green));
}

TEST(the_split_can_be_dragged_and_follows_each_save)
{
    const wg_rgba own = {1, 90, 60, 255}, other = {200, 90, 60, 255}, saved = {200, 7, 60, 255};
    const int middle = (TEST_PANEL_WIDTH + WIDTH) / 2, y = 300;
    write_scene("a.cu", "", "90");
    WINDOW_OPEN("a.cu", "--size", "1280x720", "--against", "red=200");
    AWAIT(shows(middle - 60, y, own) && shows(middle + 60, y, other));
    test_window_drag((wg_point){middle, y}, (wg_point){middle - 200, y});
    AWAIT(shows(middle - 260, y, own) && shows(middle - 60, y, other));
    write_scene("a.cu", "", "7");
    AWAIT(shows(middle + 60, y, saved));
    test_window_close();
}

static bool is_tenth(int value, int from, int to)
{
    return abs(10 * value - (9 * from + to)) <= 15;
}

// A callout's background is the panel's, with a tenth of its tint.
static bool has_callout(wg_rgba tint)
{
    wg_array picture = test_window_capture();
    wg_rgba panel = wg_theme.panel;
    int rows = 0;
    for (int y = 0; y < HEIGHT; y++) {
        wg_rgba seen = test_colour_at(&picture, WG_PADDING + 3, y);
        rows += is_tenth(seen.r, panel.r, tint.r) && is_tenth(seen.g, panel.g, tint.g) &&
                is_tenth(seen.b, panel.b, tint.b);
    }
    return rows > 20;
}

TEST(one_click_marks_an_exercise_and_a_save_marks_it_again)
{
    const char *exercise = "// wg: exercise against=answer.cu tolerance=1 \"Add green.\"\n";
    write_scene("answer.cu", "", "x");
    write_scene("a.cu", exercise, "0");
    WINDOW_OPEN("a.cu", "--size", "1280x720");
    test_window_click(test_window_await_square(wg_theme.accent, 22));
    AWAIT(has_callout(wg_theme.warning));
    REQUIRE(!has_callout(wg_theme.accent));
    write_scene("a.cu", exercise, "x + 1");
    AWAIT(has_callout(wg_theme.accent));
    test_window_close();
}

TEST(every_view_draws_at_any_size_and_an_unknown_one_is_refused)
{
    write_scene("a.cu", "", "x");
    const char *views[] = {"compare", "compiler", "shapes", "timeline"};
    test_display_start();
    for (int i = 0; i < WG_COUNT(views); i++)
        CLI_OK("a.cu", "--view", views[i], "--against", "red=2", "--size",
               i % 2 ? "90x70" : "500x60", "--screenshot", "shot.png");
    REQUIRE_CONTAINS(CLI_FAILS(2, "a.cu", "--view", "nothing", "--frames", "1"), "no view called");
}

TEST_MAIN(cmocka_unit_test(the_split_can_be_dragged_and_follows_each_save),
          cmocka_unit_test(one_click_marks_an_exercise_and_a_save_marks_it_again),
          cmocka_unit_test(every_view_draws_at_any_size_and_an_unknown_one_is_refused))
