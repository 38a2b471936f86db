// What every test program starts from.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/file.h"

enum { TEST_SKIPPED = 77 };

// Defines a test, to be listed in TEST_MAIN as cmocka_unit_test(name).
#define TEST(name) static void name(void **state __attribute__((unused)))

// Runs the tests inside a new folder, with a config folder of their own. Where the back end under
// test is missing it exits with TEST_SKIPPED. WG_TEST_FILTER picks tests by a pattern with * and ?.
#define TEST_MAIN(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        test_begin();                                                                              \
        return test_end(cmocka_run_group_tests(tests, NULL, NULL));                                \
    }

void test_begin(void);
int test_end(int failures);

extern wg_arena test_arena; // freed when the program ends

const char *test_backend(void); // "cpu" or "cuda"
bool test_on_gpu(void);
const char *test_source_path(const char *name); // within the checkout
const char *test_build_path(const char *name);  // within the build tree
void test_write(const char *path, const char *text);
const char *test_read(const char *path);

// Fails the test. Unlike cmocka's own it is known not to return, which the analyser needs.
_Noreturn void test_fail(const char *file, int line, const char *format, ...) WG_PRINTF(3, 4);
#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)
#define REQUIRE(condition) ((condition) ? (void)0 : FAIL("%s is false", #condition))
// For a call that fills `error`.
#define REQUIRE_OK(call, error)                                                                    \
    ((call) ? (void)0 : FAIL("%s:%d: %s", (error).file, (error).line, (error).message))

void test_contains(const char *text, const char *part, const char *file, int line);
#define REQUIRE_CONTAINS(text, part) test_contains(text, part, __FILE__, __LINE__)
// A NaN is near nothing.
void test_near(double got, double expected, double tolerance, const char *file, int line);
#define REQUIRE_NEAR(got, expected, tolerance)                                                     \
    test_near(got, expected, tolerance, __FILE__, __LINE__)
