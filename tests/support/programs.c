#include "support/programs.h"

#include <math.h>

const char *test_program(const char *name)
{
    return wg_path_join(&test_arena, test_source_path("tests/scenes/programs"), name);
}

void test_scalars(wg_array got, const double *expected, size_t count, double tolerance,
                  const char *file, int line)
{
    if (test_scalar_count(&got) != count)
        test_fail(file, line, "%zu scalars, not %zu", test_scalar_count(&got), count);
    for (size_t i = 0; i < count; i++)
        if (!(fabs(test_scalar(&got, i) - expected[i]) <= tolerance))
            test_fail(file, line, "scalar %zu is %.9g, not %.9g", i, test_scalar(&got, i),
                      expected[i]);
}
