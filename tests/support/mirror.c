#include "support/mirror.h"

#include <math.h>

#include "app/overlay.h"
#include "support/test.h"

void test_write_mirror(const char *directives, const char *colour)
{
    test_write("a.cu", wg_arena_printf(
                           &test_arena,
                           "%s// wg: canvas size=32,32\n"
                           "__global__ void mirror(uchar4 *pixels, int width, int height)\n"
                           "{\n"
                           "    int x = width - 1 - (int)(blockIdx.x * blockDim.x + threadIdx.x);\n"
                           "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
                           "    if (x >= 0 && y < height) pixels[y * width + x] = %s;\n"
                           "}\n",
                           directives, colour));
}

bool test_is_over_black(wg_rgba seen, wg_rgba overlay)
{
    return fabs(seen.r - overlay.r * WG_OVERLAY_OPACITY) < 2 &&
           fabs(seen.g - overlay.g * WG_OVERLAY_OPACITY) < 2 &&
           fabs(seen.b - overlay.b * WG_OVERLAY_OPACITY) < 2;
}

bool test_shows_mirror_block(wg_rgba seen, int x, int y, int block_width, int block_height)
{
    int across = TEST_MIRROR_SIDE / block_width;
    int block = y / block_height * across + (TEST_MIRROR_SIDE - 1 - x) / block_width;
    return test_is_over_black(seen, wg_overlay_colour((unsigned)block));
}
