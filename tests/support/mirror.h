// A black canvas of 32 x 32 whose threads write from right to left, so that an X-ray which worked
// pixels out from blockIdx and threadIdx would be wrong.
#pragma once

#include <stdbool.h>

#include "base/colormap.h"

enum { TEST_MIRROR_SIDE = 32 };

// Writes it to a.cu, after these directives. `colour` is a C expression over the pixel's x and y.
void test_write_mirror(const char *directives, const char *colour);
#define TEST_BLACK "make_uchar4(0, 0, 0, 0)"

// Whether `seen` is the block overlay's colour for this pixel, over black.
bool test_shows_mirror_block(wg_rgba seen, int x, int y, int block_width, int block_height);
bool test_is_over_black(wg_rgba seen, wg_rgba overlay);
