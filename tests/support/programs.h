// The whole programs in tests/scenes/programs, for the tests that run them.
#pragma once

#include "support/cli.h"

const char *test_program(const char *name); // the path of "life.cu"
// Fails the test unless `got` holds exactly `count` scalars, each near its expected value.
void test_scalars(wg_array got, const double *expected, size_t count, double tolerance,
                  const char *file, int line);
#define REQUIRE_SCALARS(got, expected, tolerance)                                                  \
    test_scalars(got, (const double *)(expected), sizeof(expected) / sizeof(double), tolerance,    \
                 __FILE__, __LINE__)
