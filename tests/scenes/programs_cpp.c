// What the reader supplies or respells must compile, and mean the same, on each back end.
#include <float.h>
#include <math.h>

#include "support/programs.h"

TEST(the_standard_library_in_device_code)
{
    const double expected[] = {1, 3, 2, 5, 0.25, INT32_MIN, 255, -FLT_MAX, DBL_EPSILON, 1, 1, 6};
    REQUIRE_SCALARS(BUFFER("out", test_program("std_library.cu")), expected, 0);
}

TEST(an_old_texture_in_a_header_is_passed_to_a_function)
{
    test_write(
        "table.h",
        "typedef texture<uchar2, 1, cudaReadModeNormalizedFloat> Table;\nstatic Table table;\n"
        "template <class T, enum cudaTextureReadMode Mode>\n"
        "__device__ float second(texture<T, 1, Mode> from, int i) { return tex1D(from, i).y; }\n");
    test_write(
        "old.cu",
        "// wg: buffer bytes type=uchar2 size=2 values=0,51,0,255\n"
        "// wg: texture table from=bytes\n// wg: buffer out size=3\n// wg: pass k threads=3 "
        "block=3\n"
        "// wg: show out\n#include \"table.h\"\n"
        "__global__ void k(float *out) { out[threadIdx.x] = second(table, threadIdx.x); }\n");
    const double clamped[] = {0.2, 1, 1};
    REQUIRE_SCALARS(BUFFER("out", "old.cu"), clamped, 1e-6);
}

TEST(a_mistake_is_reported_where_it_was_written)
{
    test_write("my header.h", "#include <vector>\nstd::vector<int> host;\n\n"
                              "__device__ int value()\n{\n#pragma unroll\n  for (int i = 0; i < 2; "
                              "i++)\n    return mistake;\n}\n");
    test_write("wrong.cu",
               "#include \"my header.h\"\nint main() {}\n"
               "__global__ void k(int *pixels, int width, int height) { *pixels = value(); }\n");
    const char *message = CLI_FAILS(1, "describe", "wrong.cu");
    REQUIRE_CONTAINS(message, "my header.h:8: error:");
    REQUIRE_CONTAINS(message, "mistake");
}

TEST_MAIN(cmocka_unit_test(the_standard_library_in_device_code),
          cmocka_unit_test(an_old_texture_in_a_header_is_passed_to_a_function),
          cmocka_unit_test(a_mistake_is_reported_where_it_was_written))
