// Memory, streams and our own kernels, against plain loops on the host.
#include <math.h>
#include <string.h>

#include "support/lab.h"

static test_lab lab;
static WG_LIST(unsigned char *) allocations;

#define MUST(call) REQUIRE_OK(call, lab.error)

static int open_lab(void **state)
{
    (void)state;
    test_lab_open(&lab);
    return 0;
}

static int close_lab(void **state)
{
    (void)state;
    WG_EACH (unsigned char *, memory, allocations)
        wg_device_release(lab.device, *memory);
    allocations.count = 0;
    test_lab_close(&lab);
    return 0;
}

// A copy of `host`, or zeros for NULL.
static void *on_device(const void *host, size_t bytes)
{
    unsigned char *memory = wg_device_alloc(lab.device, bytes, &lab.error);
    MUST(memory);
    WG_ARENA_PUSH(&test_arena, allocations, memory);
    MUST(!host || wg_stream_upload(lab.stream, memory, host, bytes, &lab.error));
    return memory;
}

static void *on_host(const void *memory, size_t bytes)
{
    unsigned char *host = WG_ARENA_NEW(&test_arena, unsigned char, bytes);
    MUST(wg_stream_download(lab.stream, host, memory, bytes, &lab.error));
    MUST(wg_stream_finish(lab.stream, 60, &lab.error));
    return host;
}

static wg_array array_on_device(wg_array array)
{
    array.data = on_device(array.data, wg_array_bytes(&array));
    return array;
}

// Whole numbers from 0 to 100, which every scalar but bool holds exactly.
static wg_array scattered(wg_array array)
{
    array.data = WG_ARENA_NEW(&test_arena, unsigned char, wg_array_bytes(&array));
    memset(array.data, 0x7B, wg_array_bytes(&array)); // padding that must not be read
    for (size_t i = 0; i < wg_array_count(&array); i++)
        for (int c = 0; c < WG_MAX(array.channels, 1); c++)
            wg_array_put(&array, i, c, (double)((i * 37 + (size_t)c * 11) % 101));
    return array;
}

static const wg_rgba *painted(wg_array host, wg_region region, wg_palette palette, int width,
                              int height)
{
    wg_array array = array_on_device(host),
             out = array_on_device(wg_array_rgba8(NULL, width, height));
    wg_range *range = on_device(NULL, sizeof *range);
    MUST(wg_stream_range(lab.stream, &array, range, &lab.error));
    MUST(wg_stream_paint(lab.stream, &array, region, &palette, range, &out, &lab.error));
    return on_host(out.data, wg_array_bytes(&out));
}

static void require_colour(wg_rgba got, wg_rgba expected)
{
    assert_memory_equal(&got, &expected, sizeof got);
}

TEST(memory_starts_as_zeros_and_copies_keep_their_order)
{
    unsigned char bytes[1000], zeros[1000] = {0};
    unsigned char *a = on_device(NULL, 1000), *b = on_device(NULL, 1000);
    assert_memory_equal(on_host(a, 1000), zeros, 1000);
    memset(bytes, 7, sizeof bytes);
    MUST(wg_stream_upload(lab.stream, a, bytes, 1000, &lab.error));
    memset(bytes, 9, sizeof bytes);
    MUST(wg_stream_copy(lab.stream, b + 1, a, 998, &lab.error));
    MUST(wg_stream_upload(lab.stream, a, bytes, 1000, &lab.error));
    const unsigned char *got = on_host(b, 1000);
    for (int i = 0; i < 1000; i++)
        assert_int_equal(got[i], i == 0 || i == 999 ? 0 : 7);
}

TEST(more_memory_than_is_free_is_refused)
{
    assert_null(wg_device_alloc(lab.device, SIZE_MAX - 100, &lab.error));
    REQUIRE_CONTAINS(lab.error.message, "MiB are free");
    assert_false(wg_device_is_lost(lab.device));
}

TEST(patterns_of_any_length_fill_exactly_their_span)
{
    enum { COUNT = 40001 };
    const unsigned char pattern[] = "abcdefghijklmnopqrstuvwxyz012345";
    const size_t lengths[] = {1, 3, 4, 12, 31, 32};
    for (int k = 0; k < 2 * WG_COUNT(lengths); k++) {
        size_t length = lengths[k / 2], start = (size_t)k % 2, bytes = start + length * COUNT + 1;
        unsigned char *memory = on_device(NULL, bytes);
        MUST(wg_stream_fill(lab.stream, memory + start, pattern, length, COUNT, &lab.error));
        const unsigned char *got = on_host(memory, bytes);
        for (size_t i = 0; i < bytes; i++)
            REQUIRE(got[i] == (i < start || i == bytes - 1 ? 0 : pattern[(i - start) % length]));
    }
}

TEST(events_time_what_lies_between_them)
{
    wg_event *from = wg_event_create(lab.device, &lab.error),
             *to = wg_event_create(lab.device, &lab.error);
    double seconds = -1;
    assert_false(wg_event_seconds(from, to, &seconds));
    wg_event_record(from, lab.stream);
    MUST(wg_stream_fill(lab.stream, on_device(NULL, 3 << 18), (const unsigned char *)"abc", 3,
                        1 << 18, &lab.error));
    wg_event_record(to, lab.stream);
    MUST(wg_stream_finish(lab.stream, 60, &lab.error));
    REQUIRE(wg_event_seconds(from, to, &seconds) && seconds > 0);
    wg_event_destroy(from);
    wg_event_destroy(to);
}

TEST(a_range_counts_what_is_not_finite_apart)
{
    enum { COUNT = 1200007 };
    float *values = WG_ARENA_NEW(&test_arena, float, COUNT);
    for (int i = 0; i < COUNT; i++)
        values[i] = i % 1000 == 5 ? NAN : -2 - (float)(i % 7);
    values[3] = INFINITY, values[4] = -INFINITY, values[COUNT - 1] = -99, values[0] = -1;
    wg_array array = array_on_device((wg_array){.data = values, .width = COUNT});
    wg_range *range = on_device(NULL, sizeof *range);
    MUST(wg_stream_range(lab.stream, &array, range, &lab.error));
    assert_memory_equal(on_host(range, sizeof *range), (&(wg_range){-99, -1, 1201, 2}),
                        sizeof *range);

    array.data = (float *)array.data + 3, array.width = 3;
    MUST(wg_stream_range(lab.stream, &array, range, &lab.error));
    assert_memory_equal(on_host(range, sizeof *range), (&(wg_range){0, 0, 1, 2}), sizeof *range);
}

TEST(an_envelope_holds_the_range_of_each_run)
{
    enum { BINS = 50 };
    wg_array host = scattered(
        (wg_array){.width = 33, .height = 7, .scalar = WG_INT16, .channels = 2, .pitch = 200});
    wg_array array = array_on_device(host);
    wg_range *ranges = on_device(NULL, BINS * sizeof *ranges);
    MUST(wg_stream_envelope(lab.stream, &array, 1, BINS, ranges, &lab.error));
    const wg_range *got = on_host(ranges, BINS * sizeof *ranges);
    for (size_t bin = 0; bin < BINS; bin++) {
        double min = INFINITY, max = -INFINITY;
        for (size_t i = bin * 231 / BINS; i < (bin + 1) * 231 / BINS; i++)
            min = fmin(min, wg_array_get(&host, i, 1)), max = fmax(max, wg_array_get(&host, i, 1));
        REQUIRE(got[bin].min == min && got[bin].max == max);
    }
}

TEST(every_scalar_goes_through_the_map)
{
    for (wg_scalar scalar = WG_FLOAT32; scalar < WG_BOOL; scalar++) {
        wg_array host =
            scattered((wg_array){.width = 301, .height = 19, .scalar = scalar, .pitch = 2560});
        const wg_rgba *got = painted(host, (wg_region){0}, (wg_palette){0}, 301, 19);
        for (size_t i = 0; i < wg_array_count(&host); i++) {
            int entry = (int)round(255 * wg_array_get(&host, i, 0) / 100);
            require_colour(got[i], wg_colormap_entry(WG_COLORMAP_VIRIDIS, entry));
        }
    }
}

TEST(written_limits_clamp_and_odd_values_stand_out)
{
    float values[] = {-5, 1, 1.5f, 9, NAN, INFINITY, -INFINITY};
    wg_palette palette = {WG_COLORMAP_GRAY, true, true, 1, 2};
    const wg_rgba expected[] = {{0, 0, 0, 255},          {0, 0, 0, 255}, {128, 128, 128, 255},
                                {255, 255, 255, 255},    WG_NAN_COLOUR,  WG_PLUS_INFINITY_COLOUR,
                                WG_MINUS_INFINITY_COLOUR};
    assert_memory_equal(
        painted((wg_array){.data = values, .width = 7}, (wg_region){0}, palette, 7, 1), expected,
        sizeof expected);
}

TEST(colours_follow_their_layout)
{
    float floats[] = {0.2f, 1.5f, -1, 0};
    uint16_t planes[] = {65535, 0, 257, 514, 0, 32896};
    require_colour(
        *painted((wg_array){floats, 1, .channels = 4}, (wg_region){0}, (wg_palette){0}, 1, 1),
        (wg_rgba){51, 255, 0, 255});
    wg_array bgr = {planes, 2, .scalar = WG_UINT16, .channels = 3, .planar = true, .bgr = true};
    const wg_rgba *got = painted(bgr, (wg_region){0}, (wg_palette){0}, 2, 1);
    require_colour(got[0], (wg_rgba){0, 1, 255, 255});
    require_colour(got[1], (wg_rgba){128, 2, 0, 255});
}

TEST(a_region_of_a_slice_is_enlarged)
{
    wg_array host = scattered((wg_array){.width = 5, .height = 4, .depth = 3, .scalar = WG_UINT8});
    wg_palette palette = {WG_COLORMAP_GRAY, true, true, 0, 255};
    const wg_rgba *got = painted(host, (wg_region){3, 1, 3, 2, .z = 2}, palette, 9, 4);
    for (size_t i = 0; i < 36; i++) {
        size_t x = 3 + i % 9 / 3, y = 1 + i / 9 / 2;
        assert_int_equal(got[i].a, x < 5 ? 255 : 0);
        assert_int_equal(got[i].g, x < 5 ? (int)wg_array_get(&host, x + 5 * (y + 8), 0) : 0);
    }
}

TEST(a_box_is_gathered_from_planes)
{
    wg_array host = scattered((wg_array){
        .width = 9, .height = 6, .depth = 4, .scalar = WG_FLOAT64, .channels = 2, .planar = true});
    wg_array array = array_on_device(host);
    wg_array box = array_on_device(
        (wg_array){.width = 4, .height = 3, .depth = 2, .scalar = WG_FLOAT64, .channels = 2});
    MUST(wg_stream_gather(lab.stream, &array, (int[]){5, 2, 1}, &box, &lab.error));
    const double *got = on_host(box.data, wg_array_bytes(&box));
    for (size_t i = 0; i < 24; i++)
        for (int c = 0; c < 2; c++)
            REQUIRE(got[2 * i + (size_t)c] ==
                    wg_array_get(&host, 5 + i % 4 + 9 * (2 + i / 4 % 3 + 6 * (1 + i / 12)), c));
    assert_false(wg_stream_gather(lab.stream, &array, (int[]){6, 0, 0}, &box, &lab.error));
}

TEST(every_kind_of_texture_gives_back_its_texels)
{
    static const struct {
        int dimensions;
        bool linear_memory;
        const char *fetch;
    } kinds[] = {{1, true, "tex1Dfetch<short2>(t, x)"},
                 {1, false, "tex1D<short2>(t, x)"},
                 {2, true, "tex2D<short2>(t, x, y)"},
                 {2, false, "tex2D<short2>(t, x, y)"},
                 {3, false, "tex3D<short2>(t, x, y, z)"}};
    for (int k = 0; k < WG_COUNT(kinds); k++) {
        int dimensions = kinds[k].dimensions;
        wg_array host = scattered((wg_array){NULL, 7, dimensions > 1 ? 5 : 1,
                                             dimensions > 2 ? 3 : 1, WG_INT16, .channels = 2});
        wg_sampler sampler = {WG_FILTER_POINT, .texel_coords = true, .read_element = true,
                              .linear_memory = kinds[k].linear_memory};
        MUST(wg_sampler_settle(&sampler, &host, dimensions, NULL, &lab.error));
        wg_texture *texture =
            wg_texture_create(lab.device, &host, dimensions, &sampler, &lab.error);
        MUST(texture &&
             wg_texture_fill(texture, array_on_device(host).data, lab.stream, &lab.error));
        const char *text =
            wg_arena_printf(&test_arena,
                            "__global__ void k(short2 *out, cudaTextureObject_t t) {"
                            "    int x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;"
                            "    out[x + 7 * (y + 5 * z)] = %s; }",
                            kinds[k].fetch);
        short got[7 * 5 * 3 * 2];
        MUST(test_lab_compile(&lab, text, TEST_PLAIN, NULL));
        MUST(test_lab_run(&lab, &(test_trial){.block = {7, host.height, host.depth},
                                              .data = memset(got, 0, sizeof got),
                                              sizeof got,
                                              wg_texture_handle(texture)}));
        assert_memory_equal(got, host.data, wg_array_bytes(&host));
        wg_texture_destroy(texture);
    }
}

#define IN_LAB(test) cmocka_unit_test_setup_teardown(test, open_lab, close_lab)

TEST_MAIN(IN_LAB(memory_starts_as_zeros_and_copies_keep_their_order),
          IN_LAB(more_memory_than_is_free_is_refused),
          IN_LAB(patterns_of_any_length_fill_exactly_their_span),
          IN_LAB(events_time_what_lies_between_them),
          IN_LAB(a_range_counts_what_is_not_finite_apart),
          IN_LAB(an_envelope_holds_the_range_of_each_run),
          IN_LAB(every_scalar_goes_through_the_map),
          IN_LAB(written_limits_clamp_and_odd_values_stand_out),
          IN_LAB(colours_follow_their_layout), IN_LAB(a_region_of_a_slice_is_enlarged),
          IN_LAB(a_box_is_gathered_from_planes),
          IN_LAB(every_kind_of_texture_gives_back_its_texels))
