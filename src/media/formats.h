// The reader of each format, and what they share.
#pragma once

#include <stdio.h>

#include "base/array.h"

// An open file, at its start.
typedef struct {
    FILE *stream;
    size_t bytes;
} wg_input;

// Each fills a zeroed array as wg_media_read says. The caller frees its data even after a failure,
// and adds the file's name to the error.
typedef bool wg_decoder(const wg_input *input, wg_array *array, wg_error *error);
wg_decoder wg_png_decode, wg_jpeg_decode, wg_pnm_decode, wg_npy_decode, wg_csv_decode;

#define WG_BAD_FILE(error, ...) WG_FAIL(error, WG_BAD_SCENE, __VA_ARGS__)
#define WG_CUT_OFF "the file is cut off"

// Fails unless `bytes` are left to read. A double, because a header may promise any amount.
bool wg_input_holds(const wg_input *input, double bytes, wg_error *error);
// Allocates a packed array and fills it with the next bytes.
bool wg_input_read_array(const wg_input *input, wg_array *array, bool big_endian, wg_error *error);

// Gives a picture its size, unless that is empty or over the limit.
bool wg_picture_set_size(wg_array *picture, size_t width, size_t height, wg_error *error);
// The orientation, 1 to 8, in an EXIF block that starts with "Exif"; 0 if it has none.
int wg_exif_orientation(const unsigned char *block, size_t bytes);
bool wg_picture_turn_upright(wg_array *picture, int orientation, wg_error *error);

// Row `y` from the top of 8-bit pixels in any layout, as R, G, B and an unspecified byte. The
// result is the array's own memory where that will do, and otherwise `scratch`.
const unsigned char *wg_picture_row(const wg_array *rgba8, int y, unsigned char *scratch);
