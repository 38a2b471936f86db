// The mouse, the keys and the window's own life.
#include <math.h>

#include "media/media.h"
#include "support/desktop.h"
#include "support/display.h"
#include "support/window.h"
#include "widgets/theme.h"

static const wg_rect CANVAS = {TEST_PANEL_WIDTH, 0, 700 - TEST_PANEL_WIDTH, 480};

static void open_pattern(void)
{
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
}

TEST(a_slider_is_dragged_typed_and_reset)
{
    open_pattern();
    wg_point knob = test_window_await_knob();
    test_window_drag(knob, (wg_point){TEST_PANEL_END, knob.y});
    test_window_await_pattern(CANVAS, 255);

    wg_point number = {TEST_PANEL_WIDTH - 30, knob.y};
    test_window_click(number);
    test_window_type("77\n");
    test_window_await_pattern(CANVAS, 77);
    test_window_click(number);
    test_window_type("-5\n");
    test_window_await_pattern(CANVAS, 0);

    test_window_click((wg_point){WG_PADDING / 2.0, knob.y});
    test_window_await_pattern(CANVAS, 40);
    test_window_close();
}

TEST(the_canvas_follows_resizing_minimising_and_the_panel)
{
    open_pattern();
    test_window_resize(777, 333);
    test_window_await_pattern((wg_rect){TEST_PANEL_WIDTH, 0, 777 - TEST_PANEL_WIDTH, 333}, 40);
    test_window_key("ctrl+minus");
    test_window_key("ctrl+minus");
    double panel = TEST_PANEL_WIDTH * 0.75;
    test_window_await_pattern((wg_rect){panel, 0, 777 - panel, 333}, 40);
    test_window_key("Tab");
    test_window_await_pattern((wg_rect){0, 0, 777, 333}, 40);
    test_window_resize(1, 1);
    test_window_await_pattern((wg_rect){0, 0, 1, 1}, 40);

    test_window_minimise(true);
    test_window_resize(301, 199);
    test_write("a.cu", test_pattern_scene("level + 1"));
    test_window_minimise(false);
    test_window_await_pattern((wg_rect){0, 0, 301, 199}, 41);
    test_window_close();
    test_window_forget_preferences();
}

TEST(a_dense_monitor_gets_every_pixel_and_a_panel_twice_the_size)
{
    test_display_start();
    test_desktop_set_density(192);
    test_write("a.cu", test_pattern_scene("level"));
    WINDOW_OPEN("a.cu", "--size", "1301x701");
    test_desktop_set_density(96);
    const wg_rect canvas = {2 * TEST_PANEL_WIDTH, 0, 1301 - 2 * TEST_PANEL_WIDTH, 701};
    test_window_await_pattern(canvas, 40);
    wg_point knob = test_window_await_square(wg_theme.text, 16);
    test_window_drag(knob, (wg_point){900, knob.y});
    test_window_await_pattern(canvas, 255);
    test_window_close();
}

TEST(the_picker_leads_to_a_neighbour_of_the_open_file)
{
    test_write("b.cu", test_pattern_scene("level + 3"));
    open_pattern();
    test_window_key("o");
    test_window_click((wg_point){TEST_PANEL_WIDTH + 120, 100});
    test_window_await_pattern(CANVAS, 43);
    test_window_close();
}

TEST(a_try_starts_from_the_defaults)
{
    test_write("a.cu", wg_arena_printf(&test_arena,
                                       "// wg: try \"Raise it\" level=200\n"
                                       "#define LESS 0\n// wg: param LESS\n%s",
                                       test_pattern_scene("level - LESS")));
    WINDOW_OPEN("a.cu", "--size", "700x480", "--set", "LESS=5");
    test_window_await_pattern(CANVAS, 35);
    test_window_click((wg_point){200, 185});
    test_window_await_pattern(CANVAS, 200);
    test_window_close();
}

TEST(tries_under_a_long_text_are_reached_by_number_or_key)
{
    const char *text = "// wg: title \"Long\"\n";
    for (int i = 0; i < 30; i++)
        text = wg_arena_printf(&test_arena, "%s// A paragraph.\n//\n", text);
    test_write("a.cu", wg_arena_printf(&test_arena,
                                       "%s\n// wg: try \"One\" level=101\n"
                                       "// wg: try \"Two\" level=102\n%s",
                                       text, test_pattern_scene("level")));
    WINDOW_OPEN("a.cu", "--size", "700x480");
    test_window_await_pattern(CANVAS, 40);
    test_window_click((wg_point){130, test_window_await_knob().y - 70});
    test_window_await_pattern(CANVAS, 102);
    test_window_type("1");
    test_window_await_pattern(CANVAS, 101);
    test_window_close();
}

TEST(paths_are_switched_while_running)
{
    open_pattern();
    wg_point number = {TEST_PANEL_WIDTH - 30, test_window_await_knob().y};
    for (int i = 1; i <= 4; i++) {
        test_window_key("p");
        test_window_click(number);
        test_window_type(wg_arena_printf(&test_arena, "%d\n", i));
        test_window_await_pattern(CANVAS, i);
    }
    test_window_close();
}

// The whole canvas takes the colour of a float3 param, times 100.
static void open_flat(const char *directive)
{
    test_write(
        "a.cu",
        "// wg: canvas size=1,1\n"
        "__global__ void flat(uchar4 *pixels, float3 v)\n"
        "{ *pixels = make_uchar4(rintf(v.x * 100), rintf(v.y * 100), rintf(v.z * 100), 0); }\n");
    WINDOW_OPEN("a.cu", "--size", "400x400", "--no-panel", "--with", directive);
}

static void await_flat(double x, double y, double z)
{
    wg_rgba colour = {(unsigned char)lround(x * 100), (unsigned char)lround(y * 100),
                      (unsigned char)lround(z * 100), 255};
    test_window_await_square(colour, 100);
}

TEST(the_picture_pans_and_zooms_about_the_mouse)
{
    open_flat("param v widget=pan_zoom default=1,1,2");
    await_flat(1, 1, 2);
    // Half the height, 200 pixels, is 2 units.
    test_window_drag((wg_point){200, 200}, (wg_point){150, 230});
    await_flat(1.5, 1.3, 2);
    test_window_wheel((wg_point){300, 200}, 1);
    await_flat(1.5 + 0.5 * (2 - 1.7), 1.3, 1.7);
    test_window_close();
}

TEST(the_camera_orbits)
{
    open_flat("param v widget=orbit default=1,0,2");
    await_flat(1, 0, 2);
    test_window_drag((wg_point){200, 200}, (wg_point){100, 250});
    await_flat(1 + M_PI / 4, M_PI / 8, 2);
    test_window_close();
}

TEST(a_point_and_a_basis_vector_are_dragged_on_the_canvas)
{
    test_write(
        "a.cu",
        "// wg: canvas size=1,1\n"
        "// wg: param at widget=point default=0.1,0.9\n"
        "// wg: param m widget=matrix default=1,0,0,1\n"
        "__global__ void flat(uchar4 *pixels, float2 at, float4 m)\n"
        "{ *pixels = make_uchar4(rintf(at.x * 100), rintf(m.x * 100), rintf(m.z * 100), 0); }\n");
    WINDOW_OPEN("a.cu", "--size", "772x400");
    await_flat(0.1, 1, 0);
    double left = TEST_PANEL_WIDTH;
    test_window_drag((wg_point){left + 40, 360}, (wg_point){left + 100, 360});
    await_flat(0.25, 1, 0);
    // The vector is drawn at half its length: 100 pixels to the unit.
    test_window_drag((wg_point){left + 300, 200}, (wg_point){left + 260, 120});
    await_flat(0.25, 0.6, 0.8);
    test_window_close();
}

TEST(a_dropped_scene_opens_and_a_dropped_picture_becomes_its_texture)
{
    open_pattern();
    test_write("b.cu", "// wg: title \"Dropped\"\n"
                       "// wg: canvas size=1,1\n"
                       "__global__ void show(float4 *pixels, cudaTextureObject_t photo)\n"
                       "{ *pixels = tex2D<float4>(photo, 0.5f, 0.5f); }\n");
    test_window_drop("b.cu");
    test_window_await_title("Dropped");
    for (unsigned char green = 100; green <= 101; green++) {
        wg_rgba colour = {200, green, 50, 255};
        wg_array picture = wg_array_rgba8(&colour.r, 1, 1);
        wg_error error;
        REQUIRE_OK(wg_png_write("mine.png", &picture, &error), error);
        // The second time it is only saved.
        if (green == 100)
            test_window_drop("mine.png");
        test_window_await_square(colour, 100);
    }
    test_window_close();
}

TEST_MAIN(cmocka_unit_test(a_slider_is_dragged_typed_and_reset),
          cmocka_unit_test(the_canvas_follows_resizing_minimising_and_the_panel),
          cmocka_unit_test(a_dense_monitor_gets_every_pixel_and_a_panel_twice_the_size),
          cmocka_unit_test(the_picker_leads_to_a_neighbour_of_the_open_file),
          cmocka_unit_test(a_try_starts_from_the_defaults),
          cmocka_unit_test(tries_under_a_long_text_are_reached_by_number_or_key),
          cmocka_unit_test(paths_are_switched_while_running),
          cmocka_unit_test(the_picture_pans_and_zooms_about_the_mouse),
          cmocka_unit_test(the_camera_orbits),
          cmocka_unit_test(a_point_and_a_basis_vector_are_dragged_on_the_canvas),
          cmocka_unit_test(a_dropped_scene_opens_and_a_dropped_picture_becomes_its_texture))
