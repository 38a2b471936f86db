// Pictures go through each path, and what GL drew is compared with the formula that made them.
#include <dlfcn.h>
#include <string.h>

#include <GL/glew.h>

#include "support/stage.h"

enum { SCREEN_WIDTH = 96, SCREEN_HEIGHT = 64 };

static test_stage stage;
static wg_surface *surface;
static wg_error error;

// Stands in front of GL's own, to play a driver with a small limit when this is set.
static GLint buffer_texel_limit;

void glGetIntegerv(GLenum pname, GLint *params)
{
    void (*real)(GLenum, GLint *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "glGetIntegerv");
    real(pname, params);
    if (pname == GL_MAX_TEXTURE_BUFFER_SIZE && buffer_texel_limit)
        *params = buffer_texel_limit;
}

static void open_surface(wg_path path)
{
    stage = test_stage_open(SCREEN_WIDTH, SCREEN_HEIGHT);
    surface = wg_surface_create(stage.device, path, &error);
    REQUIRE_OK(surface, error);
}

static void close_surface(void)
{
    wg_surface_destroy(surface);
    test_stage_close(&stage);
}

static bool can_register(void)
{
    return test_on_gpu() && wg_window_cuda_device(stage.window) >= 0;
}

static wg_rgba pattern(int x, int y, int seed)
{
    return (wg_rgba){(unsigned char)(x * 7 + seed), (unsigned char)(y * 11),
                     (unsigned char)(x * y + seed * 3), (unsigned char)(x + y)};
}

static void map_pattern(int width, int height, int seed)
{
    wg_rgba *pixels = WG_ARENA_NEW(&test_arena, wg_rgba, width * height);
    for (int i = 0; i < width * height; i++)
        pixels[i] = pattern(i % width, i / width, seed);
    wg_array target;
    REQUIRE_OK(wg_surface_map(surface, width, height, stage.stream, &target, &error), error);
    REQUIRE_OK(
        wg_stream_upload(stage.stream, target.data, &pixels->r, wg_array_bytes(&target), &error),
        error);
}

static void show_pattern(int width, int height, int seed)
{
    map_pattern(width, height, seed);
    REQUIRE_OK(wg_surface_unmap(surface, stage.stream, true, &error), error);
}

static void draw(wg_placement placement)
{
    wg_window_clear(stage.window, 0, 0, 0);
    wg_surface_draw(surface, &placement);
    test_stage_capture(&stage);
}

static void require_pattern(int width, int height, int seed)
{
    draw((wg_placement){.screen = {0, 0, width, height}});
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            test_stage_require(&stage, x, y,
                               x < width && y < height ? pattern(x, y, seed) : (wg_rgba){0}, 0);
}

TEST(every_path_draws_every_size_exactly)
{
    static const int sizes[][2] = {{96, 64}, {37, 23}, {1, 1}, {1, 64}, {95, 1}, {37, 23}};
    open_surface(WG_PATH_PBO);
    int seed = 0;
    for (int size = 0; size < WG_COUNT(sizes); size++)
        for (wg_path path = 0; path < WG_PATH_COUNT; path++) {
            wg_surface_set_path(surface, path);
            for (int frame = 0; frame < 3; frame++) {
                show_pattern(sizes[size][0], sizes[size][1], ++seed);
                require_pattern(sizes[size][0], sizes[size][1], seed);
            }
            assert_int_equal(wg_surface_path(surface, NULL), can_register() ? path : WG_PATH_COPY);
        }
    close_surface();
}

TEST(a_fallback_gives_its_reason)
{
    const char *reason = NULL;
    open_surface(WG_PATH_PBO);
    show_pattern(5, 5, 0);
    wg_surface_path(surface, &reason);
    if (can_register())
        assert_string_equal(reason, "");
    else
        REQUIRE_CONTAINS(reason, test_on_gpu() ? wg_window_renderer(stage.window) : "cpu back end");
    wg_surface_set_path(surface, WG_PATH_COPY);
    wg_surface_path(surface, &reason);
    assert_string_equal(reason, "");
    close_surface();
}

TEST(the_last_picture_stays_while_the_next_is_mapped_and_when_that_is_dropped)
{
    for (wg_path path = 0; path < WG_PATH_COUNT; path++) {
        open_surface(path);
        require_pattern(0, 0, 0);
        show_pattern(30, 20, 1);
        map_pattern(41, 17, 2);
        require_pattern(30, 20, 1);
        REQUIRE_OK(wg_surface_unmap(surface, stage.stream, false, &error), error);
        require_pattern(30, 20, 1);
        show_pattern(41, 17, 3);
        require_pattern(41, 17, 3);
        close_surface();
    }
}

TEST(a_pixel_reads_back_with_its_alpha)
{
    open_surface(WG_PATH_PBO);
    for (wg_path path = 0; path < WG_PATH_COUNT; path++) {
        wg_surface_set_path(surface, path);
        show_pattern(301, 7, (int)path);
        wg_rgba got = wg_surface_pixel(surface, 300, 5), expected = pattern(300, 5, (int)path);
        assert_memory_equal(&got, &expected, sizeof got);
        assert_int_equal(wg_surface_pixel(surface, 301, 5).r, 0);
    }
    close_surface();
}

TEST(placement_enlarges_flips_and_clips)
{
    open_surface(WG_PATH_PBO);
    show_pattern(40, 30, 0);
    draw((wg_placement){.screen = {-6, -9, 120, 90}, .clip = {10, 5, 50, 40}, .bottom_up = true});
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            bool inside = x >= 10 && x < 60 && y >= 5 && y < 45;
            wg_rgba expected = pattern((x + 6) / 3, 29 - (y + 9) / 3, 0);
            test_stage_require(&stage, x, y, inside ? expected : (wg_rgba){0}, 0);
        }
    close_surface();
}

// Near the corner the pattern is 7x, 11y and xy, so its mean over a box is its value at the centre.
TEST(shrinking_averages_and_smoothing_blends)
{
    open_surface(WG_PATH_PBO);
    show_pattern(16, 16, 0);
    draw((wg_placement){.screen = {0, 0, 4, 4}});
    test_stage_require(&stage, 2, 1, (wg_rgba){67, 61, 52, 255}, 1); // at 9.5, 5.5
    draw((wg_placement){.screen = {0, 0, 64, 64}, .smooth = true});
    test_stage_require(&stage, 23, 36, (wg_rgba){38, 95, 46, 255}, 1); // at 5.375, 8.625
    close_surface();
}

TEST(blending_follows_alpha_and_leaves_the_state_alone)
{
    open_surface(WG_PATH_PBO);
    show_pattern(96, 64, 0);
    wg_window_clear(stage.window, 1, 1, 1);
    glScissor(1, 2, 3, 4);
    wg_surface_draw(surface, &(wg_placement){.screen = {0, 0, 96, 64}, .blend = true});
    GLint box[4];
    glGetIntegerv(GL_SCISSOR_BOX, box);
    assert_memory_equal(box, ((GLint[]){1, 2, 3, 4}), sizeof box);
    assert_false(glIsEnabled(GL_BLEND) || glIsEnabled(GL_SCISSOR_TEST));
    test_stage_capture(&stage);
    // A fifth of (217, 220, 108), and four fifths of white.
    test_stage_require(&stage, 31, 20, (wg_rgba){247, 248, 226, 255}, 1);
    close_surface();
}

TEST(a_picture_too_large_for_a_buffer_texture_goes_through_a_2d_one)
{
    const char *reason = NULL;
    buffer_texel_limit = 1000;
    open_surface(WG_PATH_PBO);
    buffer_texel_limit = 0;
    show_pattern(77, 13, 1);
    require_pattern(77, 13, 1);
    assert_int_equal(wg_surface_path(surface, &reason),
                     can_register() ? WG_PATH_CLASSIC : WG_PATH_COPY);
    if (can_register())
        REQUIRE_CONTAINS(reason, "GL_MAX_TEXTURE_BUFFER_SIZE");
    show_pattern(40, 25, 2);
    require_pattern(40, 25, 2);
    assert_int_equal(wg_surface_path(surface, NULL), can_register() ? WG_PATH_PBO : WG_PATH_COPY);
    close_surface();
}

TEST(copy_works_without_persistent_mappings)
{
    open_surface(WG_PATH_COPY);
    __GLEW_ARB_buffer_storage = GL_FALSE; // until the next window loads GL again
    for (int seed = 0; seed < 3; seed++) {
        show_pattern(33, 9, seed);
        require_pattern(33, 9, seed);
    }
    close_surface();
}

TEST(impossible_sizes_are_refused)
{
    wg_array target;
    open_surface(WG_PATH_PBO);
    assert_false(wg_surface_map(surface, 0, 5, stage.stream, &target, &error));
    REQUIRE_CONTAINS(error.message, "0x5");
    assert_false(wg_surface_map(surface, 1, 16385, stage.stream, &target, &error));
    REQUIRE_CONTAINS(error.message, "16384");
    close_surface();
}

typedef struct {
    wg_surface_observer observer;
    wg_text log;
} step_log;

static void log_before(wg_surface_observer *observer, const wg_surface_step *step)
{
    wg_text_printf(&((step_log *)observer)->log, "%s(", step->name);
}

static void log_after(wg_surface_observer *observer, const wg_surface_step *step)
{
    wg_text_printf(&((step_log *)observer)->log, "%zu)", step->bus_bytes);
}

TEST(the_observer_sees_each_step_and_what_crossed_the_bus)
{
    const char *copy = test_on_gpu() ? "download(800)draw(800)" : "download(0)draw(0)";
    const char *steps[WG_PATH_COUNT] = {"map(0)unmap(0)draw(0)", "map(0)unmap(0)upload(0)draw(0)",
                                        "copy(0)draw(0)", copy};
    step_log seen = {.observer = {log_before, log_after}};
    open_surface(WG_PATH_PBO);
    wg_surface_observe(surface, &seen.observer);
    for (wg_path path = 0; path < WG_PATH_COUNT; path++) {
        wg_text_clear(&seen.log);
        wg_surface_set_path(surface, path);
        show_pattern(20, 10, 0);
        require_pattern(20, 10, 0);
        assert_string_equal(wg_text_string(&seen.log), can_register() ? steps[path] : copy);
    }
    wg_text_free(&seen.log);
    close_surface();
}

TEST_MAIN(
    cmocka_unit_test(every_path_draws_every_size_exactly),
    cmocka_unit_test(a_fallback_gives_its_reason),
    cmocka_unit_test(the_last_picture_stays_while_the_next_is_mapped_and_when_that_is_dropped),
    cmocka_unit_test(a_pixel_reads_back_with_its_alpha),
    cmocka_unit_test(placement_enlarges_flips_and_clips),
    cmocka_unit_test(shrinking_averages_and_smoothing_blends),
    cmocka_unit_test(blending_follows_alpha_and_leaves_the_state_alone),
    cmocka_unit_test(a_picture_too_large_for_a_buffer_texture_goes_through_a_2d_one),
    cmocka_unit_test(copy_works_without_persistent_mappings),
    cmocka_unit_test(impossible_sizes_are_refused),
    cmocka_unit_test(the_observer_sees_each_step_and_what_crossed_the_bus))
