// Whole programs that compute arrays, each against a plain loop. Whole numbers must match exactly.
#include <math.h>
#include <string.h>

#include "support/programs.h"

static int clamp(int value, int low, int high)
{
    return WG_MAX(low, WG_MIN(value, high));
}

TEST(vector_add)
{
    double sums[10];
    for (int i = 0; i < 10; i++)
        sums[i] = i * i - i;
    REQUIRE_SCALARS(BUFFER("c", test_program("vector_add.cu")), sums, 0);
    const char *notes = CLI_OK("render", test_program("vector_add.cu"), "-o", "out.png").err;
    REQUIRE_CONTAINS(notes, "vector_add.cu:7: note: ../common/book.h was not found");
    REQUIRE_CONTAINS(notes, "vector_add.cu:17: note: main did not run");
}

TEST(matrix_add_in_one_block)
{
    double sums[12][12];
    for (int y = 0; y < 12; y++)
        for (int x = 0; x < 12; x++)
            sums[y][x] = x + 10 * y + 0.5 * x * y;
    REQUIRE_SCALARS(BUFFER("C", test_program("mat_add.cu")), sums, 0);
}

TEST(tiled_product)
{
    double product[40][40] = {0};
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 40; x++)
            for (int k = 0; k < 40; k++)
                product[y][x] += ((k + 2 * y) % 7 - 3) * ((3 * x + k) % 5 - 2);
    REQUIRE_SCALARS(BUFFER("P", test_program("tiled_product.cu")), product, 0);
}

TEST(reduction)
{
    double sums[4] = {0};
    for (int i = 0; i < 3000; i++)
        sums[i / 128 % 4] += i % 17 - 5;
    REQUIRE_SCALARS(BUFFER("g_odata", test_program("reduction.cu")), sums, 0);
}

TEST(histogram)
{
    double counts[256] = {0};
    for (int i = 0; i < 20 * 1024; i++)
        counts[(i * i + i / 3) % 251]++;
    REQUIRE_SCALARS(BUFFER("histo", test_program("histogram.cu"), "--frames", "2"), counts, 0);
}

TEST(scan)
{
    double before[256] = {0};
    for (int i = 1; i < 256; i++)
        before[i] = before[i - 1] + (i - 1) * 7 % 11;
    REQUIRE_SCALARS(BUFFER("g_odata", test_program("scan.cu")), before, 0);
}

TEST(transpose)
{
    static double once[64][64], twice[64][64];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            once[x][y] = twice[y][x] = y * 64 + x;
    REQUIRE_SCALARS(BUFFER("odata", test_program("transpose.cu")), once, 0);
    REQUIRE_SCALARS(BUFFER("back", test_program("transpose.cu")), twice, 0);
}

TEST(stencil)
{
    double trimmed[256];
    for (int i = 0; i < 256; i++) {
        int sum = 0, lowest = 23;
        for (int j = i - 3; j <= i + 3; j++) {
            int at = clamp(j, 0, 255);
            sum += at * at % 23;
            lowest = WG_MIN(lowest, at * at % 23);
        }
        trimmed[i] = sum - lowest;
    }
    REQUIRE_SCALARS(BUFFER("out", test_program("stencil.cu")), trimmed, 0);
}

TEST(convolution)
{
    static const int mask[9] = {1, 2, 1, 0, 3, 0, -1, -2, -1};
    double sums[18 * 30] = {0};
    for (int i = 0; i < WG_COUNT(sums); i++) {
        for (int k = 0; k < 9; k++) {
            int x = clamp(i % 30 + k % 3 - 1, 0, 29), y = clamp(i / 30 + k / 3 - 1, 0, 17);
            sums[i] += mask[k] * ((x * 5 + y * y) % 19);
        }
    }
    REQUIRE_SCALARS(BUFFER("output", test_program("convolution.cu")), sums, 0);
}

TEST(dot_product)
{
    double sum[1] = {0};
    for (int i = 0; i < 1000; i++)
        sum[0] += (i % 13) * (i % 7 - 2);
    REQUIRE_SCALARS(BUFFER("result", test_program("dot_product.cu")), sum, 0);
}

enum { BOARD = 20 };

static void life_step(int board[BOARD][BOARD])
{
    int old[BOARD][BOARD];
    memcpy(old, board, sizeof old);
    for (int y = 0; y < BOARD; y++) {
        for (int x = 0; x < BOARD; x++) {
            int alive = 0;
            for (int k = 0; k < 9; k++)
                alive += old[(y + k / 3 + BOARD - 1) % BOARD][(x + k % 3 + BOARD - 1) % BOARD];
            board[y][x] = alive == 3 || (alive == 4 && old[y][x]);
        }
    }
}

TEST(life_with_ghost_cells)
{
    int board[BOARD][BOARD], population = 0;
    for (int y = 1; y <= BOARD; y++)
        for (int x = 1; x <= BOARD; x++)
            board[y - 1][x - 1] = (x * x + 3 * y * y + x * y) % 7 < 3;
    for (int step = 0; step < 5; step++)
        life_step(board);
    wg_array grid = BUFFER("grid", test_program("life.cu"), "--frames", "5");
    for (size_t y = 0; y < BOARD; y++) {
        for (size_t x = 0; x < BOARD; x++) {
            REQUIRE_NEAR(test_scalar(&grid, (y + 1) * (BOARD + 2) + x + 1), board[y][x], 0);
            population += board[y][x];
        }
    }
    REQUIRE(population > 20);
}

TEST(n_body_step)
{
    double start[48][3], bodies[48][6] = {0}, dt = 0.01;
    for (int i = 0; i < 48; i++) {
        int column = i % 4, row = i / 4 % 4, layer = i / 16;
        memcpy(start[i], (double[]){column, row, layer * 1.5}, sizeof start[i]);
        bodies[i][3] = 0.01 * i;
    }
    for (int i = 0; i < 48; i++) {
        for (int j = 0; j < 48; j++) {
            double squared = 1e-3;
            for (int axis = 0; axis < 3; axis++)
                squared += pow(start[j][axis] - start[i][axis], 2);
            for (int axis = 0; axis < 3; axis++)
                bodies[i][3 + axis] += dt * (start[j][axis] - start[i][axis]) * pow(squared, -1.5);
        }
        for (int axis = 0; axis < 3; axis++)
            bodies[i][axis] = start[i][axis] + dt * bodies[i][3 + axis];
    }
    REQUIRE_SCALARS(BUFFER("p", test_program("nbody.cu")), bodies, 1e-5);
}

TEST(wave_mesh)
{
    double points[8][16][4];
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 16; x++) {
            double u = x / 8.0 - 1, v = y / 4.0 - 1;
            memcpy(points[y][x], (double[]){2 * u, sin(4 * u + 0.75) * cos(4 * v), 2 * v, 1},
                   sizeof points[y][x]);
        }
    }
    REQUIRE_SCALARS(BUFFER("pos", test_program("wave_mesh.cu"), "--time", "0.75"), points, 1e-5);
}

// The directives that an error message offers, one on each line.
static const char *offered_lines(const char *message)
{
    wg_text lines = {0};
    for (const char *at = message; (at = strstr(at, "// wg:")); at++)
        wg_text_printf(&lines, "%.*s\n", (int)strcspn(at, "\n"), at);
    const char *text = wg_arena_strdup(&test_arena, wg_text_string(&lines));
    wg_text_free(&lines);
    return text;
}

TEST(a_program_with_no_directives_runs_on_those_that_its_error_offers)
{
    const char *saxpy = test_program("saxpy.cu");
    test_write("offered.wg", offered_lines(CLI_FAILS(1, "render", saxpy, "-o", "out.png")));
    double y[300];
    for (int i = 0; i < 300; i++)
        y[i] = 3 * i + 5;
    REQUIRE_SCALARS(BUFFER("y", saxpy, "--with", "offered.wg", "--with", "buffer x init=i",
                           "--with", "buffer y init=5", "--set", "a=3"),
                    y, 0);
}

TEST_MAIN(cmocka_unit_test(vector_add), cmocka_unit_test(matrix_add_in_one_block),
          cmocka_unit_test(tiled_product), cmocka_unit_test(reduction), cmocka_unit_test(histogram),
          cmocka_unit_test(scan), cmocka_unit_test(transpose), cmocka_unit_test(stencil),
          cmocka_unit_test(convolution), cmocka_unit_test(dot_product),
          cmocka_unit_test(life_with_ghost_cells), cmocka_unit_test(n_body_step),
          cmocka_unit_test(wave_mesh),
          cmocka_unit_test(a_program_with_no_directives_runs_on_those_that_its_error_offers))
