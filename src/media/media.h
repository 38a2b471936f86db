// Pictures and arrays of numbers in files. Any thread. Arrays here are in host memory, and one
// that a function fills is packed and released with free(array->data).
#pragma once

#include "base/array.h"

// Reads PNG, JPEG and PGM/PPM (known by their first bytes), NPY and CSV. The values are as stored,
// with no gamma applied: a picture is upright, WG_UINT8 or WG_UINT16, with 1 to 4 channels (grey,
// grey and alpha, RGB, RGBA); an NPY has its own type; a CSV is WG_FLOAT64, or 64-bit integers
// where a double would round them, and a single column has one dimension. NPY and CSV have one
// channel, but for an NPY of four dimensions, whose last gives the channels.
bool wg_media_read(const char *path, wg_array *array, bool *is_picture, wg_error *error);
// Fills an array whose layout the caller gives from a file of exactly that many bytes.
bool wg_media_read_raw(const char *path, wg_array *array, wg_error *error);

// Converts to the scalar, channels, `planar` and `bgr` of `to`, and gives it its size and data.
// A picture keeps its look: colour becomes grey by Rec. 601, grey fills R, G and B, missing alpha
// is opaque, floats run from 0 to 1, 8 and 16 bits are rescaled and wider integers keep the stored
// value. Numbers keep their value, and one that `to` cannot hold is an error; neighbours along x
// are taken as channels where `to` has several.
bool wg_media_convert(const wg_array *from, bool is_picture, wg_array *to, wg_error *error);

// Each takes any layout and writes by rename.
bool wg_png_write(const char *path, const wg_array *rgba8, wg_error *error); // alpha is ignored
bool wg_npy_write(const char *path, const wg_array *array, wg_error *error);
// One row for each y (slices follow each other), channels side by side, no header. "-" is stdout.
bool wg_csv_write(const char *path, const wg_array *array, wg_error *error);
