// The gallery's warp, blur and filters, against plain loops in doubles.
#include <math.h>
#include <stdio.h>

#include "support/cli.h"

enum { WIDTH = 45, HEIGHT = 37 };
#define SIZE "--size", "45x37"
#define PHOTO "--set", "photo=noise.ppm"

// Noise, and black beyond the edges.
static int texel(int x, int y, int channel)
{
    if (x < 0 || y < 0 || x >= WIDTH || y >= HEIGHT)
        return 0;
    unsigned n = (unsigned)((y * WIDTH + x) * 3 + channel);
    return (int)(n * n * 2654435761U >> 24);
}

static void write_photo(void)
{
    FILE *file = fopen("noise.ppm", "wb");
    REQUIRE(file);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        fputc(texel(i / 3 % WIDTH, i / 3 / WIDTH, i % 3), file);
    REQUIRE(fclose(file) == 0);
}

typedef double expectation(int x, int y, int channel, int variant);

// Compares the pixels that lie at least `margin` inside the picture.
static void require_picture(wg_array picture, expectation *expected, int variant, int margin,
                            double tolerance)
{
    for (int y = margin; y < HEIGHT - margin; y++)
        for (int x = margin; x < WIDTH - margin; x++)
            for (int c = 0; c < 3; c++)
                REQUIRE_NEAR(test_pixel(&picture, x, y, c),
                             fmin(fmax(expected(x, y, c, variant), 0), 255), tolerance);
}

static double turned(int x, int y, int channel, int quarters)
{
    int right = x - WIDTH / 2, up = HEIGHT / 2 - y;
    return quarters ? texel(WIDTH / 2 + up, HEIGHT / 2 + right, channel) : texel(x, y, channel);
}

TEST(warp_keeps_the_photo_and_turns_it_anticlockwise)
{
    write_photo();
    require_picture(RENDER("warp", SIZE, PHOTO, "--preset", "identity"), turned, 0, 0, 0);
    require_picture(RENDER("warp", SIZE, PHOTO, "--preset", "identity", "--set", "angle=90",
                           "--set", "filter=nearest"),
                    turned, 1, 0, 0);
}

// The tent, or Keys's cubic with a = -1/2.
static double weight(double distance, int cubic)
{
    double d = fabs(distance);
    if (!cubic)
        return fmax(1 - d, 0);
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : d < 2 ? ((2.5 - 0.5 * d) * d - 4) * d + 2 : 0;
}

// Under the matrix 1.1,0.2,0.1, 0,0.9,0, 0,0.25,1, whose equations are solved here for u and v.
static double tilted(int x, int y, int channel, int cubic)
{
    double right = (2.0 * x + 1 - WIDTH) / HEIGHT, up = (HEIGHT - 2.0 * y - 1) / HEIGHT;
    double v = up / (0.9 - 0.25 * up), u = (right * (0.25 * v + 1) - 0.2 * v - 0.1) / 1.1;
    double column = (u * HEIGHT + WIDTH - 1) / 2, row = (HEIGHT - 1 - v * HEIGHT) / 2, sum = 0;
    for (int j = (int)floor(row) - 1; j <= row + 2; j++)
        for (int i = (int)floor(column) - 1; i <= column + 2; i++)
            sum += weight(i - column, cubic) * weight(j - row, cubic) * texel(i, j, channel);
    return sum;
}

TEST(warp_filters_a_homography_by_both_methods)
{
    write_photo();
    for (int i = 0; i < 4; i++)
        require_picture(RENDER("warp", SIZE, PHOTO, "--set", "matrix=1.1,0.2,0.1,0,0.9,0,0,0.25,1",
                               "--set", i % 2 ? "filter=bicubic" : "filter=linear", "--set",
                               i / 2 ? "method=tuned" : "method=plain"),
                        tilted, i % 2, 0, 2);
}

static int mirrored(int at, int size)
{
    return at < 0 ? -1 - at : at >= size ? 2 * size - 1 - at : at;
}

static double disc_mean(int x, int y, int channel, int radius)
{
    double sum = 0, area = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
            if (hypot(dx, dy) <= radius) {
                sum += texel(mirrored(x + dx, WIDTH), mirrored(y + dy, HEIGHT), channel);
                area++;
            }
    return sum / area;
}

TEST(blur_is_the_mean_of_a_disc_by_both_methods)
{
    write_photo();
    // Beyond a radius of 9 the tuned kernel stops packing two channels in a word.
    for (int i = 0; i < 4; i++)
        require_picture(RENDER("blur", SIZE, PHOTO, "--preset", "whole", "--set",
                               i % 2 ? "RADIUS=10" : "RADIUS=8", "--set",
                               i / 2 ? "method=tuned" : "method=plain"),
                        disc_mean, i % 2 ? 10 : 8, 0, 0.5);
}

static double convolved(int x, int y, int channel, int variant)
{
    (void)variant;
    return (3 * texel(x - 1, y - 1, channel) - texel(x + 1, y, channel) +
            2 * texel(x, y + 1, channel)) /
               4.0 +
           0.2 * 255;
}

TEST(filters_weigh_the_neighbours_row_by_row)
{
    write_photo();
    require_picture(RENDER("filters", SIZE, PHOTO, "--set", "effect=convolve", "--set",
                           "divider=0,0", "--set", "weights=3,0,0,0,0,-1,0,2,0", "--set",
                           "offset=0.2"),
                    convolved, 0, 1, 0.51);
}

TEST(filters_find_a_step_and_nothing_else)
{
    test_write("step.pgm", "P2 8 1 255 0 0 0 0 255 255 255 255\n");
    wg_array picture =
        RENDER("filters", "--size", "8x1", "--set", "photo=step.pgm", "--set", "divider=0,0");
    for (int x = 0; x < 8; x++) {
        int brightest = 0;
        for (int c = 0; c < 3; c++)
            brightest = WG_MAX(brightest, test_pixel(&picture, x, 0, c));
        REQUIRE(x == 3 || x == 4 ? brightest > 240 : brightest < 20);
    }
}

TEST_MAIN(cmocka_unit_test(warp_keeps_the_photo_and_turns_it_anticlockwise),
          cmocka_unit_test(warp_filters_a_homography_by_both_methods),
          cmocka_unit_test(blur_is_the_mean_of_a_disc_by_both_methods),
          cmocka_unit_test(filters_weigh_the_neighbours_row_by_row),
          cmocka_unit_test(filters_find_a_step_and_nothing_else))
