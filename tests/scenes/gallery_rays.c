// The gallery's solid, path tracer and volume, against geometry and physics.
#include <math.h>

#include "support/cli.h"

// Walks in tiny steps from (0, -0.15, 4), and asks only whether a point is in the solid.
static bool meets_solid(double right, double up)
{
    for (int step = 0; step < 1000; step++) {
        double depth = 3 + step / 500.0;
        double x = right * depth / 3, y = up * depth / 3 - 0.15, z = 4 - depth;
        double gyroid = sin(3 * x) * cos(3 * y) + sin(3 * y) * cos(3 * z) + sin(3 * z) * cos(3 * x);
        if (x * x + y * y + z * z < 1 && fabs(gyroid) < 0.1)
            return true;
    }
    return false;
}

TEST(solid_has_the_outline_of_a_gyroid_in_a_ball)
{
    wg_array picture = RENDER("solid", "--size", "48x48", "--set", "view=normals", "--set",
                              "camera=0,0,4", "--set", "cells=3", "--set", "wall=0.02");
    int wrong = 0;
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 48; x++) {
            double length = 0;
            for (int c = 0; c < 3; c++)
                length = hypot(length, test_pixel(&picture, x, y, c) / 127.5 - 1);
            bool is_normal = fabs(length - 1) < 0.02;
            wrong += is_normal != meets_solid((x - 23.5) / 24, (23.5 - y) / 24);
        }
    assert_in_range(wrong, 0, 20); // the scene rounds the rims
}

#define PATHTRACER "pathtracer", "--size", "24x16"

// Lambert's law: the tiles' mean albedo, less the 4% that the varnish mirrors, under a green
// sunlight of 1.6 from 60 degrees up. With one bounce there is no other light.
TEST(pathtracer_lights_the_floor_as_lambert_says)
{
    wg_array mean = BUFFER("mean", PATHTRACER, "--set", "camera=0,1.5,100", "--set", "sun=0,60",
                           "--set", "bounces=1", "--set", "samples=32");
    double sum = 0;
    for (size_t i = 0; i < 96; i++) // the top four rows, far from any ball
        sum += test_scalar(&mean, 3 * i + 1);
    REQUIRE_NEAR(sum / 96, (0.21 + 0.42) / 2 * 0.96 * 1.6 * sin(M_PI / 3), 0.015);
}

static void require_same(wg_array a, wg_array b)
{
    for (size_t i = 0; i < test_scalar_count(&a); i++)
        REQUIRE_NEAR(test_scalar(&a, i), test_scalar(&b, i), 1e-5);
}

TEST(pathtracer_averages_frames_until_a_setting_changes)
{
    wg_array at_once = BUFFER("mean", PATHTRACER, "--set", "samples=6", "--set", "refraction=2");
    require_same(at_once, BUFFER("mean", PATHTRACER, "--set", "samples=2", "--frames", "3", "--set",
                                 "refraction=2"));
    require_same(at_once, BUFFER("mean", PATHTRACER, "--set", "samples=2", "--frames", "5",
                                 "--with", "param refraction value=frame<2?1:2"));
}

TEST(volume_holds_exactly_one_electron)
{
    const char *const presets[] = {"3d", "flower", "halved", "cloud"};
    for (int i = 0; i < WG_COUNT(presets); i++) {
        wg_array wave = BUFFER("wave", "volume", "--size", "1x1", "--preset", presets[i]);
        double sum = 0;
        for (size_t k = 0; k < test_scalar_count(&wave); k++)
            sum += pow(test_scalar(&wave, k), 2);
        REQUIRE_NEAR(8 * sum / (double)test_scalar_count(&wave), 1, 0.02);
    }
}

// The 2p orbital is one positive lobe above one negative.
TEST(volume_draws_positive_warm_and_negative_cool)
{
    wg_array picture = RENDER("volume", "--size", "32x32", "--set", "shell=2", "--set", "lobes=1",
                              "--set", "twist=0", "--set", "camera=0,0,3");
    REQUIRE(test_pixel(&picture, 16, 11, 0) > test_pixel(&picture, 16, 11, 2) + 50);
    REQUIRE(test_pixel(&picture, 16, 20, 2) > test_pixel(&picture, 16, 20, 0) + 50);
}

TEST_MAIN(cmocka_unit_test(solid_has_the_outline_of_a_gyroid_in_a_ball),
          cmocka_unit_test(pathtracer_lights_the_floor_as_lambert_says),
          cmocka_unit_test(pathtracer_averages_frames_until_a_setting_changes),
          cmocka_unit_test(volume_holds_exactly_one_electron),
          cmocka_unit_test(volume_draws_positive_warm_and_negative_cool))
