// What each lesson computes, against formulas and plain loops in doubles.
#include <math.h>

#include "support/cli.h"

static unsigned rgb_at(const wg_array *picture, int x, int y)
{
    unsigned rgb = 0;
    for (int c = 0; c < 3; c++)
        rgb = rgb << 8 | (unsigned)test_pixel(picture, x, y, c);
    return rgb;
}

typedef struct {
    int count;
    unsigned stops[8];
} ramp;

// The pixel must be `gain` times the colour that lies at t, from 0 to 1, along evenly spaced stops.
static void require_colour(const wg_array *picture, int x, int y, const ramp *colours, double t,
                           double gain)
{
    double along = fmin(fmax(t, 0), 1) * (colours->count - 1);
    int below = WG_MIN((int)along, colours->count - 2);
    for (int c = 0; c < 3; c++) {
        double from = colours->stops[below] >> (16 - 8 * c) & 255;
        double to = colours->stops[below + 1] >> (16 - 8 * c) & 255;
        REQUIRE_NEAR(test_pixel(picture, x, y, c), gain * (from + (to - from) * (along - below)),
                     1);
    }
}

TEST(pixel_draws_a_round_sun_and_its_reflection)
{
    wg_array picture = RENDER("pixel", "--size", "70x100", "--set", "sun=0.5,0.4", "--set",
                              "radius=0.15", "--set", "waves=0");
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            double from_rim = hypot(x - 34.5, y - 39.5) - 15, blue = test_pixel(&picture, x, y, 2);
            if (y >= 62 && hypot(x - 34.5, y - 83.5) > 15)
                REQUIRE_NEAR(blue,
                             test_pixel(&picture, x, 123 - y, 2) * (225 - 0.6 * (y - 61.5)) / 255,
                             1.1);
            else if (y < 62 && (from_rim > 0 || from_rim < -1))
                REQUIRE((blue > 128) == (from_rim < 0));
        }
}

TEST(host_adds_as_far_as_its_threads_reach)
{
    wg_array all = BUFFER("c", "host"), some = BUFFER("c", "host", "--set", "blocks=2");
    assert_int_equal(test_scalar_count(&all), 250);
    for (size_t i = 0; i < 250; i++) {
        double sum = sin(0.05 * (double)i) + 0.3 * sin(0.6 * (double)i);
        REQUIRE_NEAR(test_scalar(&all, i), sum, 1e-4);
        REQUIRE_NEAR(test_scalar(&some, i), i < 128 ? sum : 0, 1e-4);
    }
}

TEST(grid_brightens_with_the_thread_id_in_3d)
{
#define CUBES "grid", "--set", "layers=2", "--block", "4,3,2"
    wg_array picture = RENDER(CUBES), ids = BUFFER("ids", CUBES);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            int id = x % 4 + 4 * (y % 3) + 12 * (y / 12), brightest = 0;
            for (int c = 0; c < 3; c++)
                brightest = WG_MAX(brightest, test_pixel(&picture, x, y, c));
            REQUIRE_NEAR(brightest, 255 * (0.3 + 0.7 * (id + 1) / 24), 0.6);
        }
    assert_int_equal(test_scalar_count(&ids), 24);
    REQUIRE_NEAR(test_scalar(&ids, 23), 23, 0);
}

static void require_rings_plus_stripes(wg_array sum, int n)
{
    assert_int_equal(test_scalar_count(&sum), n * n);
    for (int y = 0; y < sum.height; y++)
        for (int x = 0; x < sum.width; x++)
            REQUIRE_NEAR(test_scalar(&sum, (size_t)(y * n + x)),
                         cos(19 * hypot((x + 0.5) / n - 0.5, (y + 0.5) / n - 0.5)) +
                             sin(12.6 * x / n),
                         1e-4);
}

TEST(matadd_outgrows_one_block)
{
    require_rings_plus_stripes(BUFFER("C", "matadd"), 32);
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "matadd", "--set", "N=33", "-o", "out.png"), "1024");
    require_rings_plus_stripes(
        BUFFER("C", "matadd", "--set", "N=33", "--set", "launch=many_blocks"), 33);
}

// The ramp's green only rises, so ranking the tiles by it gives their tickets.
TEST(order_hands_out_each_ticket_once_in_every_frame)
{
    const ramp colours = {5, {0x1d1160, 0x7a1fa2, 0xe8436b, 0xff9a4d, 0xfff0b8}};
    wg_array picture = RENDER("order", "--size", "120x90", "--frames", "3");
    for (int tile = 0; tile < 12; tile++) {
        int x = tile % 4 * 32 + 9, y = tile / 4 * 32 + 9, ticket = 0;
        for (int other = 0; other < 12; other++)
            ticket += test_pixel(&picture, other % 4 * 32 + 9, other / 4 * 32 + 9, 1) <
                      test_pixel(&picture, x, y, 1);
        require_colour(&picture, x, y, &colours, (ticket + 0.5) / 12, 1);
    }
}

TEST(warps_take_fire_and_water_by_turns)
{
    const ramp fire = {4, {0x3a0812, 0xd8361c, 0xffa52f, 0xfff2b8}};
    const ramp water = {4, {0x04162e, 0x0a5a9c, 0x2cc9d5, 0xe4fff8}};
    wg_array picture = RENDER("warps", "--size", "41x20", "--set", "stripe=3", "--set", "rounds=1");
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            double right = (x - 20) / 10.0, up = (9.5 - y) / 10, bent = right + 0.7 * sin(1.5 * up);
            if (x % 6 < 3)
                require_colour(&picture, x, y, &fire,
                               (1 + sin(2 * bent + up + 0.4 * sin(2.1 * bent + 1))) / 2, 1);
            else
                require_colour(&picture, x, y, &water, (1 + cos(4 * up + 2 * cos(1.7 * right))) / 2,
                               1);
        }
}

TEST(coalescing_copies_with_a_stride)
{
    wg_array photo = test_load(test_source_path("assets/photo.png"));
    wg_array picture = RENDER("coalescing", "--set", "stride=5", "--block", "1,256");
    REQUIRE(picture.width == photo.width && picture.height == photo.height);
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++)
            REQUIRE(rgb_at(&picture, x, y) == rgb_at(&photo, 5 * x % photo.width, y));
}

TEST(shared_multiplies_by_both_methods)
{
#define PRODUCT "shared", "--set", "N=37"
    wg_array a = BUFFER("A", PRODUCT), b = BUFFER("B", PRODUCT), tiled = BUFFER("C", PRODUCT);
    wg_array plain = BUFFER("C", PRODUCT, "--set", "method=plain");
    double total = 0;
    for (size_t i = 0; i < 37UL * 37; i++) {
        double sum = 0;
        for (size_t k = 0; k < 37; k++)
            sum += test_scalar(&a, i / 37 * 37 + k) * test_scalar(&b, k * 37 + i % 37);
        REQUIRE_NEAR(test_scalar(&tiled, i), sum, 1e-5);
        REQUIRE_NEAR(test_scalar(&plain, i), sum, 1e-5);
        total += sum;
    }
    REQUIRE(total > 500);
}

// On a canvas of 10, the photo's 2 texels lie over the middle 6 pixels.
TEST(matrix_turns_the_photo_and_its_colours)
{
    test_write("four.ppm", "P3 2 2 255  200 0 0  0 150 0  0 0 100  10 20 30\n");
    wg_array picture = RENDER("matrix", "--size", "10x10", "--set", "photo=four.ppm", "--set",
                              "photo.filter=point", "--set", "matrix=0,-1,0,1,0,0,0,0,1", "--set",
                              "colors=0,1,0,0,0,1,1,0,0");
    const unsigned expected[2][2] = {{0x960000, 0x141e0a}, {0x0000c8, 0x006400}};
    for (int y = 2; y < 8; y++)
        for (int x = 2; x < 8; x++)
            assert_int_equal(rgb_at(&picture, x, y), expected[y / 5][x / 5]);
}

// Along the middle row, each half has 90 pixels for nine texels, of which the middle three are
// real.
TEST(textures_filter_and_address_as_told)
{
    const double red[] = {130, 250, 60};
    const int mirrored[] = {2, 1, 0, 0, 1, 2, 2, 1, 0};
    wg_array picture = RENDER("textures", "--size", "180x1", "--set", "left.address=mirror");
    for (int x = 4; x < 86; x++) {
        double texel = (x + 0.5) / 10 + 2.5, part = texel - floor(texel);
        double blended = red[(int)texel % 3] * (1 - part) + red[((int)texel + 1) % 3] * part;
        double dimmed = x >= 30 && x < 60 ? 1 : 0.6;
        if (dimmed < 1 && x >= 27 && x < 63)
            continue; // the frame
        REQUIRE_NEAR(test_pixel(&picture, x, 0, 0), dimmed * red[mirrored[x / 10]], 0.6);
        REQUIRE_NEAR(test_pixel(&picture, x + 90, 0, 0), dimmed * blended, 1.1);
    }
}

TEST(lookup_reads_the_same_from_each_memory)
{
#define MAP "lookup", "--size", "40x30", "--set", "scatter=1", "--set", "ENTRIES=2"
    wg_array texture = RENDER(MAP), constant = RENDER(MAP, "--set", "memory=constant");
    wg_array global = RENDER(MAP, "--set", "memory=global");
    int seas = 0;
    for (int y = 0; y < texture.height; y++)
        for (int x = 0; x < texture.width; x++) {
            unsigned rgb = rgb_at(&texture, x, y);
            REQUIRE(rgb == 0x0e457d ||
                    rgb == 0x24683c); // the middles of the sea's and land's ramps
            REQUIRE(rgb == rgb_at(&constant, x, y) && rgb == rgb_at(&global, x, y));
            seas += rgb == 0x0e457d;
        }
    assert_in_range(seas, 300, 900);
    CLI_OK("render", "lookup", "--size", "4x4", "--set", "ENTRIES=4096", "-o", "out.png");
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "lookup", "--set", "ENTRIES=4097", "-o", "out.png"),
                     "constant");
}

// The linear filter gives a linear field back exactly. The middle ray meets (0.25, 0.5, 0.75).
TEST(voxels_are_blended_where_the_ray_lands)
{
    const ramp agate = {7, {0xfff4d8, 0xffb040, 0xe0483a, 0x7a2080, 0x1c5cb0, 0x30c8c8, 0xe0fff4}};
    wg_array picture = RENDER("voxels", "--size", "5x5", "--set", "camera=0,0,3", "--set",
                              "cut=0.5,1,0.75", "--with", "buffer voxels init=(x+2*y+4*z)/500.f");
    double value = (11.5 + 2 * 23.5 + 4 * 35.5) / 500;
    require_colour(&picture, 2, 2, &agate, 1.3 * value, 0.9 * (0.85 + 0.15 * sin(110 * value)));
}

TEST(swap_plays_life_on_a_torus)
{
    wg_array before = BUFFER("now", "swap"), after = BUFFER("now", "swap", "--frames", "2");
    int living = 0;
    for (int y = 0; y < before.height; y++)
        for (int x = 0; x < before.width; x++) {
            int around = 0; // with the cell itself
            for (int i = 0; i < 9; i++)
                around += test_pixel(&before, (x + 159 + i % 3) % 160, (y + 119 + i / 3) % 120, 0);
            bool lives = around == 3 || (around == 4 && test_pixel(&before, x, y, 0));
            assert_int_equal(test_pixel(&after, x, y, 0), lives);
            living += lives;
        }
    REQUIRE(living > 3000);
    wg_array stuck = BUFFER("next", "swap", "--frames", "3", "--set", "method=no_swap");
    assert_memory_equal(stuck.data, before.data, wg_array_bytes(&before));
}

TEST(nvcc_crosses_two_waves_with_either_cosine)
{
    const ramp colours = {6, {0x30d0c0, 0x0c4a6e, 0x0a0c24, 0x8a2a6a, 0xff9a4d, 0xfff4d0}};
    for (int fast = 0; fast < 2; fast++) {
        wg_array picture = RENDER("nvcc", "--size", "21x20", "--set", "WAVES=2", "--set", "scale=5",
                                  "--set", fast ? "FAST=1" : "FAST=0");
        for (int y = 0; y < picture.height; y++)
            for (int x = 0; x < picture.width; x++)
                require_colour(&picture, x, y, &colours,
                               0.45 + 0.27 * (cos((x - 10) / 2.0) + cos((9.5 - y) / 2)) / sqrt(2),
                               1);
    }
}

TEST(interop_adds_two_sets_of_ripples)
{
    const ramp colours = {5, {0x030818, 0x0a2a6a, 0x1478b8, 0x5fe0d8, 0xffffff}};
    wg_array picture = RENDER("interop", "--size", "50x25", "--time", "1", "--set", "ripples=10");
    for (int y = 0; y < picture.height; y++)
        for (int x = 0; x < picture.width; x++) {
            double a = hypot(x - 19, y - 14) / 25, b = hypot(x - 31, y - 10) / 25;
            double level = cos(10 * a - 3) / (1 + 2 * a) + cos(10 * b - 3) / (1 + 2 * b);
            require_colour(&picture, x, y, &colours, 0.42 + 0.4 * level, 1);
        }
}

TEST_MAIN(cmocka_unit_test(pixel_draws_a_round_sun_and_its_reflection),
          cmocka_unit_test(host_adds_as_far_as_its_threads_reach),
          cmocka_unit_test(grid_brightens_with_the_thread_id_in_3d),
          cmocka_unit_test(matadd_outgrows_one_block),
          cmocka_unit_test(order_hands_out_each_ticket_once_in_every_frame),
          cmocka_unit_test(warps_take_fire_and_water_by_turns),
          cmocka_unit_test(coalescing_copies_with_a_stride),
          cmocka_unit_test(shared_multiplies_by_both_methods),
          cmocka_unit_test(matrix_turns_the_photo_and_its_colours),
          cmocka_unit_test(textures_filter_and_address_as_told),
          cmocka_unit_test(lookup_reads_the_same_from_each_memory),
          cmocka_unit_test(voxels_are_blended_where_the_ray_lands),
          cmocka_unit_test(swap_plays_life_on_a_torus),
          cmocka_unit_test(nvcc_crosses_two_waves_with_either_cosine),
          cmocka_unit_test(interop_adds_two_sets_of_ripples))
