// Time, pausing, resting, and kernels that are slow.
#include <string.h>

#include "base/clock.h"
#include "support/window.h"

static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 700 - TEST_PANEL_WIDTH, 480};

// Red counts the kernel's runs, green is the time in tenths of a second, and blue is `blue`.
static void write_counter(const char *blue)
{
    test_write(
        "a.cu",
        wg_arena_printf(
            &test_arena,
            "// wg: canvas size=1,1\n"
            "// wg: param level default=40 min=0 max=255\n"
            "// wg: buffer runs size=1\n"
            "// wg: pass count grid=1 block=1\n"
            "__global__ void count(uchar4 *pixels, int *runs, float time, int level)\n"
            "{ *pixels = make_uchar4(min(++*runs, 255), fminf(rintf(time * 10), 255), %s, 0); }\n",
            blue));
}

static void await_counter(int runs, int tenths, int blue)
{
    test_window_await_square(
        (wg_rgba){(unsigned char)runs, (unsigned char)tenths, (unsigned char)blue, 255}, 100);
}

static int runs_shown(void)
{
    wg_array picture = test_window_capture();
    return test_colour_at(&picture, 540, 240).r;
}

TEST(a_paused_simulation_moves_only_when_it_is_stepped)
{
    write_counter("level");
    WINDOW_OPEN("a.cu", "--size", "700x480", "--paused", "--time", "2", "--fps", "10");
    await_counter(1, 20, 40);
    test_window_type("..");
    await_counter(3, 22, 40);

    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){TEST_PANEL_END, knob.y});
    await_counter(3, 22, 255);
    write_counter("level - 5");
    await_counter(3, 22, 250);
    test_window_type(".");
    await_counter(4, 23, 250);

    test_window_key("r");
    await_counter(1, 0, 250);
    test_window_key("space");
    AWAIT(runs_shown() > 3);
    test_window_close();
}

static long wakings(void)
{
    static const char key[] = "\nvoluntary_ctxt_switches:";
    char status[4096] = {0};
    FILE *file = fopen(wg_arena_printf(&test_arena, "/proc/%d/status", test_window_pid()), "r");
    REQUIRE(file && fread(status, 1, sizeof status - 1, file) > 0 && fclose(file) == 0);
    const char *count = strstr(status, key);
    return count ? strtol(count + strlen(key), NULL, 10) : 0;
}

static bool sleeps(void)
{
    long before = wakings();
    wg_sleep(0.5);
    return wakings() == before;
}

TEST(a_still_scene_runs_once_for_each_change_and_the_window_sleeps)
{
    test_write("a.cu",
               "// wg: canvas size=1,1\n"
               "// wg: param level default=40 min=0 max=255\n"
               "// wg: pass say grid=1 block=1\n"
               "__global__ void say(uchar4 *pixels, int level)\n"
               "{ printf(\"ran %d\\n\", level); *pixels = make_uchar4(1, 2, level, 0); }\n");
    WINDOW_OPEN("a.cu", "--size", "700x480");
    await_counter(1, 2, 40);
    AWAIT(sleeps());
    test_window_click((wg_point){TEST_PANEL_WIDTH - 30, test_window_await_knob().y});
    test_window_type("7\n");
    await_counter(1, 2, 7);
    AWAIT(sleeps());
    REQUIRE_CONTAINS(test_window_stderr(), "ran 40\nran 7\n");
    REQUIRE(!strstr(test_window_stderr(), "ran 7\nran"));
    test_window_close();
}

// At level 255 one thread spins: for ever on the CPU, and for some seconds on a GPU.
static void write_spinner(void)
{
    const char *spin = test_on_gpu()
                           ? "long long t = clock64(); while (clock64() - t < 6000000000ll) {}"
                           : "for (volatile bool spin = true; spin;) {}";
    const char *blue =
        wg_arena_printf(&test_arena, "level; if (level == 255 && x + y == 0) { %s }", spin);
    test_write("a.cu", test_pattern_scene(blue));
}

TEST(a_slow_kernel_does_not_freeze_the_panel)
{
    write_spinner();
    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){TEST_PANEL_END, knob.y});
    AWAIT(test_window_await_knob().x > knob.x + 50);
    test_window_drag((wg_point){knob.x + 60, knob.y}, (wg_point){5, knob.y});
    AWAIT(test_window_await_knob().x < knob.x - 10);
    wg_array picture = test_window_capture();
    assert_int_not_equal(test_colour_at(&picture, 400, 400).b, 255);
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(a_paused_simulation_moves_only_when_it_is_stepped),
          cmocka_unit_test(a_still_scene_runs_once_for_each_change_and_the_window_sleeps),
          cmocka_unit_test(a_slow_kernel_does_not_freeze_the_panel))
