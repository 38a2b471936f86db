// The gallery's plasma and fractals, against formulas and known areas.
#include <math.h>

#include "support/cli.h"

static unsigned rgb_at(const wg_array *picture, int x, int y)
{
    return (unsigned)(test_pixel(picture, x, y, 0) << 16 | test_pixel(picture, x, y, 1) << 8 |
                      test_pixel(picture, x, y, 2));
}

// The textbook's conversion from hue, saturation and value.
static double from_hsv(double hue, double saturation, double value, int channel)
{
    double k = fmod(5 - 2 * channel + 6 * (hue + 1), 6);
    return value * (1 - saturation * fmax(0, fmin(fmin(k, 4 - k), 1)));
}

TEST(plasma_folds_space_and_paints_it)
{
    wg_array picture = RENDER("plasma", "--size", "33x20", "--time", "2", "--set", "folds=1",
                              "--set", "bend=0.5", "--set", "scale=2", "--set", "speed=0.5",
                              "--set", "palette=rainbow", "--set", "gloss=0");
    for (int y = 0; y < 20; y++)
        for (int x = 0; x < 33; x++) {
            double up = (9.5 - y) / 5, right = (x - 16) / 5.0 + 0.5 * sin(1.3 * up + 2.7);
            up += 0.5 * sin(1.1 * right - 0.2);
            double t = 0.5 + 0.48 * sin(1.2 * right + 1.6 * up + 1);
            for (int c = 0; c < 3; c++)
                REQUIRE_NEAR(test_pixel(&picture, x, y, c),
                             255 * from_hsv(0.72 - 0.9 * t, 0.75, 0.15 + 0.85 * t, c), 0.6);
        }
}

#define MANDELBROT "mandelbrot", "--size", "240x200", "--set", "samples=1"

// The set's area is 1.5066; stopping at 512 steps leaves about 0.015 more.
TEST(mandelbrot_has_the_known_area)
{
    wg_array picture = RENDER(MANDELBROT, "--set", "view=-0.7,0,1.25");
    int black = 0;
    for (int i = 0; i < 240 * 200; i++)
        black += rgb_at(&picture, i % 240, i / 240) == 0;
    REQUIRE_NEAR(black * pow(2.5 / 200, 2), 1.52, 0.02);
}

TEST(mandelbrot_is_the_same_by_both_methods)
{
    // No multiple of the tuned kernel's batch.
#define SEAHORSES MANDELBROT, "--preset", "seahorses", "--set", "iterations=301"
    wg_array plain = RENDER(SEAHORSES, "--set", "method=plain");
    wg_array tuned = RENDER(SEAHORSES, "--set", "method=tuned");
    assert_memory_equal(plain.data, tuned.data, wg_array_bytes(&plain));
}

// c = i is a tip of the set, with detail at every scale, and floats cannot tell 1 from 1 + 1e-9.
TEST(mandelbrot_resolves_more_in_double_precision)
{
    for (int precise = 0; precise < 2; precise++) {
        wg_array picture = RENDER(MANDELBROT, "--set", "view=0,1,1e-9", "--set",
                                  precise ? "DOUBLE_PRECISION=1" : "DOUBLE_PRECISION=0");
        int changes = 0;
        for (int y = 1; y < 200; y++)
            changes += rgb_at(&picture, 100, y) != rgb_at(&picture, 100, y - 1);
        REQUIRE(precise ? changes > 20 : changes == 0);
    }
}

TEST(julia_set_of_zero_is_the_unit_disc)
{
    wg_array picture = RENDER("julia", "--size", "60x40", "--set", "c=0,0", "--set", "wander=0",
                              "--set", "view=0.25,0.5,2");
    unsigned inside = rgb_at(&picture, 27, 24);
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 60; x++) {
            double size = hypot(0.25 + (x - 29.5) / 10, 0.5 + (19.5 - y) / 10);
            REQUIRE((rgb_at(&picture, x, y) == inside) == (size < 1));
        }
}

TEST_MAIN(cmocka_unit_test(plasma_folds_space_and_paints_it),
          cmocka_unit_test(mandelbrot_has_the_known_area),
          cmocka_unit_test(mandelbrot_is_the_same_by_both_methods),
          cmocka_unit_test(mandelbrot_resolves_more_in_double_precision),
          cmocka_unit_test(julia_set_of_zero_is_the_unit_disc))
