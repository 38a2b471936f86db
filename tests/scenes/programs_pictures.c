// Whole programs that draw or sample pictures, each against a plain loop.
#include <math.h>
#include <string.h>

#include "support/programs.h"

static double mix(double a, double b, double t)
{
    return a + t * (b - a);
}

static double clamp(double value, double low, double high)
{
    return fmax(low, fmin(value, high));
}

static double rotation_texel(double x, double y)
{
    return ((((int)x & 31) * 7 + ((int)y & 31) * 13) % 32) / 31.0;
}

TEST(rotation_through_an_old_texture)
{
    double rotated[32][32];
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            double u = cos(0.5) * (x - 15.5) - sin(0.5) * (y - 15.5) + 15.5, left = floor(u);
            double v = sin(0.5) * (x - 15.5) + cos(0.5) * (y - 15.5) + 15.5, top = floor(v);
            rotated[y][x] =
                mix(mix(rotation_texel(left, top), rotation_texel(left + 1, top), u - left),
                    mix(rotation_texel(left, top + 1), rotation_texel(left + 1, top + 1), u - left),
                    v - top);
        }
    }
    // Each axis's weight has 8 bits.
    REQUIRE_SCALARS(BUFFER("rotated", test_program("rotate_texture.cu")), rotated, 1.5 / 255);
    const char *notes = CLI_OK("describe", test_program("rotate_texture.cu")).err;
    REQUIRE_CONTAINS(notes, "cudaTextureObject_t tex");
}

TEST(julia_set)
{
    wg_array picture = RENDER(test_program("julia.cu"));
    REQUIRE(picture.width == 64 && picture.height == 64);
    int inside = 0;
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            double re = 3.0 * x / 64 - 1.5, im = 3.0 * y / 64 - 1.5, farthest = 0;
            for (int n = 0; n < 12 && farthest < 5; n++) {
                double next = re * re - im * im - 0.4;
                im = 2 * re * im + 0.6;
                re = next;
                farthest = fmax(farthest, re * re + im * im);
            }
            // Rounding may take a point on the very edge either way.
            if (fabs(farthest - 4) > 0.01)
                assert_int_equal(test_pixel(&picture, x, 63 - y, 0), farthest < 4 ? 255 : 0);
            assert_int_equal(test_pixel(&picture, x, 63 - y, 1), y);
            inside += farthest < 4;
        }
    }
    REQUIRE(inside > 500);
}

TEST(packed_rgb_to_grey)
{
    wg_text ppm = {0};
    wg_text_add(&ppm, "P3 37 21 255\n");
    double grey[21 * 37];
    for (int i = 0; i < WG_COUNT(grey); i++) {
        int r = i % 256, g = i * 7 % 256, b = i * 31 % 256;
        wg_text_printf(&ppm, "%d %d %d\n", r, g, b);
        grey[i] = floor((54 * r + 183 * g + 19 * b) / 256.0);
    }
    test_write("colours.ppm", ppm.data);
    wg_text_free(&ppm);
    test_write("grey.cu", test_read(test_program("grey.cu")));
    REQUIRE_SCALARS(BUFFER("Pout", "grey.cu"), grey, 0);
}

TEST(spheres_in_constant_memory)
{
    wg_array picture = RENDER(test_program("spheres.cu"));
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            double nearest = -INFINITY, light = 0;
            for (int i = 0; i < 6; i++) {
                double radius = 6.5 + i;
                double left = pow(radius, 2) - pow(x - 32 - (i * 9 - 20), 2) -
                              pow(y - 32 - (i * i * 2 - 18), 2);
                if (left > 0 && i % 3 * 5 + sqrt(left) > nearest) {
                    nearest = i % 3 * 5 + sqrt(left);
                    light = (i + 1) / 6.0 * sqrt(left) / radius;
                }
            }
            REQUIRE_NEAR(test_pixel(&picture, x, y, 1), floor(light * 255), 1);
        }
    }
}

TEST(heat_flow_over_swapped_textures)
{
    double now[32][32] = {0}, old[32][32];
    for (int step = 0; step < 3 * 5; step++) {
        for (int y = 5; y < 32; y++)
            now[y][8] = 1;
        now[20][20] = 0.25;
        memcpy(old, now, sizeof old);
        for (int y = 0; y < 32; y++)
            for (int x = 0; x < 32; x++)
                now[y][x] = (old[y][WG_MAX(x - 1, 0)] + old[y][WG_MIN(x + 1, 31)] +
                             old[WG_MAX(y - 1, 0)][x] + old[WG_MIN(y + 1, 31)][x]) /
                            4;
    }
    REQUIRE_SCALARS(BUFFER("now", test_program("heat.cu"), "--frames", "3"), now, 1e-5);
}

// The voxels are linear in each axis, so filtering them gives the same formula between them.
static double voxel_at(double u, double v, double w)
{
    double x = clamp(8 * u - 0.5, 0, 7), y = clamp(8 * v - 0.5, 0, 7), z = clamp(8 * w - 0.5, 0, 7);
    return (x * y * 4 + z * 8) / 255;
}

TEST(volume_renderer)
{
    wg_array picture = RENDER(test_program("volume.cu"));
    for (int y = 0; y < 32; y++) {
        for (int x = 0; x < 32; x++) {
            double red = 0, blue = 0, clear = 1;
            for (int i = 0; i < 16; i++) {
                double t =
                    clamp(2 * voxel_at((x + 0.5) / 32, (y + 0.5) / 32, (i + 0.5) / 16) - 0.5, 0, 1);
                red += (1 - t) * t * 0.25 * clear;
                blue += t * t * 0.25 * clear;
                clear *= 1 - t * 0.25;
            }
            REQUIRE_NEAR(test_pixel(&picture, x, y, 0), floor(red * 255), 3);
            REQUIRE_NEAR(test_pixel(&picture, x, y, 1), floor(blue * 127.5), 3);
            REQUIRE_NEAR(test_pixel(&picture, x, y, 2), floor(blue * 255), 3);
        }
    }
}

static void check_ball(wg_array picture)
{
    static const double albedo[] = {0.8, 0.4, 0.2}, radius = 12;
    double covered = 0;
    int blended = 0;
    for (int i = 0; i < 32 * 32; i++) {
        int x = i % 32, y = i / 32;
        double distance = hypot(x - 15.5, y - 15.5);
        for (int channel = 0; channel < 3 && fabs(distance - radius) > 0.75; channel++)
            REQUIRE_NEAR(test_pixel(&picture, x, y, channel),
                         distance < radius ? 255 * albedo[channel] : 255, 1);
        double share = (255 - test_pixel(&picture, x, y, 2)) / (255 * (1 - albedo[2]));
        covered += share;
        blended += share > 0.1 && share < 0.9;
    }
    // Only random samples, spread evenly within each pixel, give the rim its shades and its area.
    REQUIRE(blended > 40);
    REQUIRE_NEAR(covered, M_PI * radius * radius, 2.5);
}

TEST(path_tracer)
{
    test_result result = CLI("render", test_program("path_tracer.cu"), "-o", "out.png");
    if (result.status == WG_LACKING && strstr(result.err, "curand_kernel.h"))
        skip();
    test_expect(result, 0, __FILE__, __LINE__);
    check_ball(test_load("out.png"));
    check_ball(RENDER(test_program("path_tracer.cu"), "--set", "shiny=1", "--frames", "2"));
}

TEST_MAIN(cmocka_unit_test(rotation_through_an_old_texture), cmocka_unit_test(julia_set),
          cmocka_unit_test(packed_rgb_to_grey), cmocka_unit_test(spheres_in_constant_memory),
          cmocka_unit_test(heat_flow_over_swapped_textures), cmocka_unit_test(volume_renderer),
          cmocka_unit_test(path_tracer))
