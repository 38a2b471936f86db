// Runs the real program, on the back end under test. All memory lives in test_arena.
#pragma once

#include <cjson/cJSON.h>

#include "base/array.h"
#include "support/test.h"

typedef struct {
    int status;
    const char *out, *err;
} test_result;

// `arguments` ends with NULL. --backend and a timeout fit for a busy machine come before them.
test_result test_cli(const char *const *arguments);
#define CLI(...) test_cli((const char *const[]){__VA_ARGS__, NULL})

// Fails the test, showing the program's messages, unless it exits with `status`.
test_result test_expect(test_result result, int status, const char *file, int line);
#define CLI_OK(...) test_expect(CLI(__VA_ARGS__), 0, __FILE__, __LINE__)
// Gives what it wrote to stderr.
#define CLI_FAILS(status, ...) test_expect(CLI(__VA_ARGS__), status, __FILE__, __LINE__).err

// A picture as RGBA8; a .npy or .csv as it is stored.
wg_array test_load(const char *path);
// RENDER("a.cu", "--size", "64x48") is its picture, and BUFFER("c", "a.cu") its buffer c. A buffer
// comes through NPY, so the channels of a float3 may arrive as an axis: use test_scalar.
#define RENDER(...) (CLI_OK("render", "-o", "out.png", __VA_ARGS__), test_load("out.png"))
#define BUFFER(name, ...)                                                                          \
    (CLI_OK("render", "-o", "out.npy", "--buffer", name, __VA_ARGS__), test_load("out.npy"))

int test_pixel(const wg_array *picture, int x, int y, int channel);
// The scalars of an array in order, whatever its shape.
size_t test_scalar_count(const wg_array *array);
double test_scalar(const wg_array *array, size_t index);

// Parses, or fails the test. The result lasts until the next call.
const cJSON *test_json(const char *text);
// A member by its path, "params.0.name"; fails the test where there is none.
const cJSON *test_member(const cJSON *json, const char *path);
