// The library with no display, from C: every layout of array, in the memory of the back end under
// test, becomes the right PNG, and a wrong call is explained.
#include <math.h>
#include <string.h>

#include "device/device.h"
#include "support/cli.h"
#include "support/files.h"

enum { WIDTH = 16, HEIGHT = 9 };

static wg_viewer *viewer;
static wg_device *device;

static int open_viewer(void **state)
{
    (void)state;
    wg_error error;
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    wg_folder_remove("warpglass-frames");
    device = wg_device_open(test_on_gpu() ? WG_BACKEND_CUDA : WG_BACKEND_CPU, 0, &error);
    viewer = wg_viewer_open("test", 0, 0);
    return device == NULL;
}

static int close_viewer(void **state)
{
    (void)state;
    wg_viewer_close(viewer);
    wg_device_close(device);
    return 0;
}

static unsigned char *on_device(const void *host, size_t bytes)
{
    wg_error error;
    wg_stream *stream = wg_stream_create(device, &error);
    unsigned char *memory = stream ? wg_device_alloc(device, bytes, &error) : NULL;
    REQUIRE_OK(memory && wg_stream_upload(stream, memory, host, bytes, &error) &&
                   wg_stream_finish(stream, 60, &error),
               error);
    wg_stream_destroy(stream);
    return memory;
}

static void show(const char *name, wg_array array)
{
    if (!wg_viewer_show(viewer, name, array, NULL))
        FAIL("%s", wg_viewer_error(viewer));
}

static wg_array first_frame(const char *name)
{
    return test_load(wg_arena_printf(&test_arena, "warpglass-frames/%s_0000.png", name));
}

// It runs from 0 to 255, so that under the grey map each value is its own brightness.
static int level(int x, int y)
{
    return x == WIDTH - 1 && y == HEIGHT - 1 ? 255 : x + y * WIDTH;
}

static void require_levels(const char *name, bool upside_down)
{
    wg_array picture = first_frame(name);
    REQUIRE(picture.width == WIDTH && picture.height == HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(test_pixel(&picture, x, y, 1),
                             level(x, upside_down ? HEIGHT - 1 - y : y));
}

static void require_colour(const wg_array *picture, int x, int red, int green, int blue)
{
    assert_int_equal(test_pixel(picture, x, 0, 0), red);
    assert_int_equal(test_pixel(picture, x, 0, 1), green);
    assert_int_equal(test_pixel(picture, x, 0, 2), blue);
}

TEST(each_layout_becomes_its_picture)
{
    struct cell {
        float other;
        int32_t count;
        double heat;
    } cells[HEIGHT][WIDTH + 3];
    float plain[HEIGHT][WIDTH];
    uint16_t volume[3][HEIGHT][WIDTH] = {0};
    memset(cells, 0x7f, sizeof cells);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            cells[y][x] = (struct cell){NAN, level(x, y) - 1000, level(x, y) * 1e200};
            plain[y][x] = (float)level(x, y) / 4;
            volume[1][y][x] = (uint16_t)level(x, y);
        }
    unsigned char *structs = on_device(cells, sizeof cells);
    const struct {
        const char *name;
        wg_array array;
    } shown[] = {
        {"host", wg_array_of(plain, WG_FLOAT32, WIDTH, HEIGHT)},
        {"plain", wg_array_of(on_device(plain, sizeof plain), WG_FLOAT32, WIDTH, HEIGHT)},
        {"volume", {on_device(volume, sizeof volume), WIDTH, HEIGHT, 3, .scalar = WG_UINT16}},
        {"count",
         {structs + offsetof(struct cell, count), WIDTH, HEIGHT, .scalar = WG_INT32,
          .pitch = sizeof cells[0], .stride = sizeof(struct cell)}},
        {"heat",
         {structs + offsetof(struct cell, heat), WIDTH, HEIGHT, .scalar = WG_FLOAT64,
          .pitch = sizeof cells[0], .stride = sizeof(struct cell), .bottom_up = true}},
    };
    for (int i = 0; i < WG_COUNT(shown); i++) {
        REQUIRE(wg_viewer_colormap(viewer, shown[i].name, "gray"));
        show(shown[i].name, shown[i].array);
    }
    REQUIRE(wg_viewer_frame(viewer) && !wg_viewer_error(viewer));
    for (int i = 0; i < WG_COUNT(shown); i++)
        require_levels(shown[i].name, shown[i].array.bottom_up);
    REQUIRE_CONTAINS(wg_viewer_status(viewer), "no display");
    REQUIRE_CONTAINS(wg_viewer_status(viewer), "PNG files to warpglass-frames");
}

TEST(channels_are_colours_and_odd_numbers_stand_out)
{
    const unsigned char planes[3][2] = {{10, 11}, {20, 21}, {30, 31}};
    const float odd[] = {-5, 0, 10, 50, NAN, INFINITY, -INFINITY};
    show("planes", (wg_array){on_device(planes, sizeof planes), 2, .scalar = WG_UINT8,
                              .channels = 3, .planar = true, .bgr = true});
    show("du/dt", wg_array_of(on_device(odd, sizeof odd), WG_FLOAT32, WG_COUNT(odd), 1));
    REQUIRE(wg_viewer_range(viewer, "du/dt", 0, 10) && wg_viewer_frame(viewer));
    wg_array picture = first_frame("planes");
    require_colour(&picture, 1, 31, 21, 11);
    picture = first_frame("du_dt");
    for (int x = 0; x < 2; x++) { // the two ends of viridis
        require_colour(&picture, x, 68, 1, 84);
        require_colour(&picture, x + 2, 253, 231, 37);
    }
    require_colour(&picture, 4, 255, 0, 255);
    require_colour(&picture, 5, 255, 190, 230);
    require_colour(&picture, 6, 0, 255, 255);
}

TEST(an_array_may_be_freed_once_shown_and_is_written_at_the_close)
{
    unsigned char *bytes = WG_NEW(unsigned char, 2);
    bytes[1] = 77;
    show("bytes", wg_array_of(bytes, WG_UINT8, 2, 1));
    bytes[1] = 1;
    free(bytes);
    wg_viewer_close(viewer);
    viewer = NULL;
    wg_array picture = first_frame("bytes");
    require_colour(&picture, 1, 77, 77, 77);
}

TEST(only_a_recording_that_was_asked_for_is_endless)
{
    unsigned char bytes[64] = {0};
    wg_viewer_pause(viewer);
    for (int frame = 0; frame < 1002; frame++) {
        if (frame == 1001)
            REQUIRE(wg_viewer_record(viewer, "asked/for"));
        if (frame >= 998)
            show("a", wg_array_of(bytes, WG_UINT8, frame - 997, 2));
        REQUIRE(wg_viewer_frame(viewer));
    }
    REQUIRE(test_load("warpglass-frames/a_0999.png").width == 2);
    REQUIRE(!wg_file_exists("warpglass-frames/a_1000.png"));
    REQUIRE(test_load("asked/for/a_1001.png").width == 4);
}

TEST(a_picture_that_cannot_be_written_stops_only_the_recording)
{
    float value = 1;
    test_write("warpglass-frames", "a file in the folder's place");
    show("a", wg_array_of(&value, WG_FLOAT32, 1, 1));
    REQUIRE(wg_viewer_frame(viewer));
    REQUIRE_CONTAINS(wg_viewer_error(viewer),
                     "the recording stopped at warpglass-frames/a_0000.png");
    REQUIRE(!strstr(wg_viewer_status(viewer), "PNG"));
}

#define REFUSED(call, part) (REQUIRE(!(call)), REQUIRE_CONTAINS(wg_viewer_error(viewer), part))

TEST(wrong_calls_are_explained)
{
    float data[8] = {0};
    const struct {
        wg_array array;
        const char *cause;
    } wrong[] = {
        {{.width = 4}, "cannot show 'a': its data is NULL"},
        {{data, .width = 0}, "its size is 0 x 0 x 0"},
        {{data, 4, .height = -2}, "its size is 4 x -2"},
        {{data, 4, .scalar = (wg_scalar)99}, "99 is no wg_scalar"},
        {{data, 4, .channels = 1000}, "1000 channels"},
        {{data, 4, 2, .pitch = 4}, "its pitch is 4, but a row takes 16 bytes"},
        {{data, 4, .stride = 1}, "its stride is 1 bytes, but an element takes 4"},
        {{data, 2, 2, .pitch = 9}, "multiples of 4"},
        {{data, INT32_MAX, INT32_MAX, .depth = INT32_MAX}, "larger than any memory"},
        {{data, 4, .stride = SIZE_MAX / 2 + 1}, "larger than any memory"},
    };
    for (int i = 0; i < WG_COUNT(wrong); i++)
        REFUSED(wg_viewer_show(viewer, "a", wrong[i].array, NULL), wrong[i].cause);
    wg_array fine = wg_array_of(data, WG_FLOAT32, 4, 2);
    REFUSED(wg_viewer_show(viewer, NULL, fine, NULL), "needs a name");
    REFUSED(wg_viewer_colormap(viewer, "a", "infernal"), "did you mean 'inferno'");
    REFUSED(wg_viewer_kind(viewer, "a", "histogram"), "choose from auto, table, plot");
    REFUSED(wg_viewer_range(viewer, "a", 0, INFINITY), "infinite");
    REFUSED(wg_viewer_slider(viewer, "rate", data, 2, 1), "'rate' runs from 2 to 1");
    REFUSED(wg_viewer_slider_int(viewer, "count", NULL, 0, 1), "NULL");
    show("a", fine);
    REQUIRE(wg_viewer_frame(viewer) && first_frame("a").width == 4);
}

TEST(only_our_own_symbols_are_exported)
{
    wg_text listing = TEST_TOOL("nm", "--dynamic", "--defined-only", "--format=just-symbols",
                                test_build_path("libwarpglass.so"));
    const char *header = test_read(test_source_path("include/warpglass.h"));
    REQUIRE_CONTAINS(listing.data, "wg_viewer_open\n");
    for (char *name = strtok(listing.data, "\n"); name; name = strtok(NULL, "\n")) {
        REQUIRE(wg_starts_with(name, "wg_"));
        REQUIRE_CONTAINS(header, wg_arena_printf(&test_arena, "%s(", name));
    }
}

#define WITH_VIEWER(test) cmocka_unit_test_setup_teardown(test, open_viewer, close_viewer)

TEST_MAIN(WITH_VIEWER(each_layout_becomes_its_picture),
          WITH_VIEWER(channels_are_colours_and_odd_numbers_stand_out),
          WITH_VIEWER(an_array_may_be_freed_once_shown_and_is_written_at_the_close),
          WITH_VIEWER(only_a_recording_that_was_asked_for_is_endless),
          WITH_VIEWER(a_picture_that_cannot_be_written_stops_only_the_recording),
          WITH_VIEWER(wrong_calls_are_explained),
          cmocka_unit_test(only_our_own_symbols_are_exported))
