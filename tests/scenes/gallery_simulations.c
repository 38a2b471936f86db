// The gallery's reaction, fluid and stars, against their equations and what those conserve.
#include <math.h>

#include "support/cli.h"

// A grid of pairs whose edges join up.
typedef struct {
    wg_array array;
    int columns, rows;
} pairs;

static double at(const pairs *grid, int x, int y, int channel)
{
    int cell = (y + grid->rows) % grid->rows * grid->columns + (x + grid->columns) % grid->columns;
    return test_scalar(&grid->array, 2 * (size_t)cell + (size_t)channel);
}

static double laplacian(const pairs *grid, int x, int y, int channel)
{
    const double weights[9] = {0.05, 0.2, 0.05, 0.2, -1, 0.2, 0.05, 0.2, 0.05};
    double sum = 0;
    for (int i = 0; i < 9; i++)
        sum += weights[i] * at(grid, x + i % 3 - 1, y + i / 3 - 1, channel);
    return sum;
}

#define MAZE "reaction", "--size", "16x9", "--preset", "maze"

TEST(reaction_takes_a_step_of_gray_and_scott)
{
    const double feed = 0.029, kill = 0.057;
    pairs before = {BUFFER("dish", MAZE, "--set", "steps=2"), 512, 288};
    pairs after = {BUFFER("dish", MAZE, "--set", "steps=3"), 512, 288};
    double eaten = 0;
    for (int y = 0; y < before.rows; y++)
        for (int x = 0; x < before.columns; x++) {
            double u = at(&before, x, y, 0), v = at(&before, x, y, 1);
            REQUIRE_NEAR(at(&after, x, y, 0),
                         u + laplacian(&before, x, y, 0) - u * v * v + feed * (1 - u), 1e-5);
            REQUIRE_NEAR(at(&after, x, y, 1),
                         v + laplacian(&before, x, y, 1) / 2 + u * v * v - (feed + kill) * v, 1e-5);
            eaten += u * v * v;
        }
    REQUIRE(eaten > 100);
}

TEST(reaction_is_painted_under_the_mouse)
{
    pairs dish = {BUFFER("dish", MAZE, "--with", "param mouse default=0,1,1,0"), 512, 288};
    REQUIRE_NEAR(at(&dish, 16, 48, 1), 0.33, 1e-6);
    REQUIRE_NEAR(at(&dish, 495, 48, 1), 0, 1e-6);
}

typedef struct {
    double outflow; // the root of the sum of squares
    double momentum[2];
} flow_totals;

static flow_totals total_flow(const char *buffer)
{
    pairs flow = {BUFFER(buffer, "fluid", "--size", "16x9", "--frames", "3", "--set", "sweeps=100"),
                  256, 144};
    flow_totals totals = {0};
    for (int y = 0; y < flow.rows; y++)
        for (int x = 0; x < flow.columns; x++) {
            double across = at(&flow, x, y, 0), down = at(&flow, x, y, 1);
            totals.outflow = hypot(totals.outflow,
                                   across - at(&flow, x - 1, y, 0) + down - at(&flow, x, y - 1, 1));
            totals.momentum[0] += across;
            totals.momentum[1] += down;
        }
    return totals;
}

TEST(fluid_pressure_cancels_outflow_and_keeps_momentum)
{
    flow_totals before = total_flow("moved"), after = total_flow("velocity");
    REQUIRE(before.outflow > 10);
    REQUIRE(after.outflow < before.outflow / 4);
    REQUIRE_NEAR(after.momentum[0], before.momentum[0], 0.1);
    REQUIRE_NEAR(after.momentum[1], before.momentum[1], 0.1);
}

TEST(fluid_takes_dye_under_the_mouse)
{
    wg_array picture = RENDER("fluid", "--size", "64x36", "--preset", "by_hand", "--with",
                              "param mouse default=10,33,1,0");
    REQUIRE(test_pixel(&picture, 10, 33, 0) > test_pixel(&picture, 20, 33, 0) + 100);
}

enum { STARS = 1000 };

typedef struct {
    double x, energy, spin; // spin is the angular momentum about the galaxy's axis
} star;

static void observe(const char *frames, star stars[STARS])
{
#define GALAXY "particles", "--set", "count=1000", "--set", "births=0", "--frames", frames
    wg_array positions = BUFFER("stars", GALAXY), velocities = BUFFER("velocities", GALAXY);
    for (size_t i = 0; i < STARS; i++) {
        double p[3], v[3];
        for (size_t k = 0; k < 3; k++) {
            p[k] = test_scalar(&positions, 4 * i + k);
            v[k] = test_scalar(&velocities, 3 * i + k);
        }
        double potential = log(0.12 * 0.12 + p[0] * p[0] + p[1] * p[1] + pow(p[2] / 0.7, 2)) / 2;
        stars[i] = (star){p[0], potential + (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]) / 2,
                          p[0] * v[1] - p[1] * v[0]};
    }
}

TEST(stars_keep_their_energy_and_angular_momentum)
{
    star before[STARS], after[STARS];
    observe("1", before);
    observe("400", after);
    double moved = 0;
    for (int i = 0; i < STARS; i++) {
        REQUIRE_NEAR(after[i].energy, before[i].energy, 1e-3);
        REQUIRE_NEAR(after[i].spin, before[i].spin, 1e-4);
        moved += fabs(after[i].x - before[i].x) / STARS;
    }
    REQUIRE(moved > 0.1);
}

TEST_MAIN(cmocka_unit_test(reaction_takes_a_step_of_gray_and_scott),
          cmocka_unit_test(reaction_is_painted_under_the_mouse),
          cmocka_unit_test(fluid_pressure_cancels_outflow_and_keeps_momentum),
          cmocka_unit_test(fluid_takes_dye_under_the_mouse),
          cmocka_unit_test(stars_keep_their_energy_and_angular_momentum))
