// Variables for the programs that a test starts. Changes last until test_environment_restore, which
// TEST_IN_ENVIRONMENT calls after a test, passed or failed.
#pragma once

void test_environment_set(const char *name, const char *value); // NULL unsets it
void test_asan_option(const char *option);
int test_environment_restore(void **state);
#define TEST_IN_ENVIRONMENT(name) cmocka_unit_test_teardown(name, test_environment_restore)

// These play the machines of tests/mocks. The first skips the test in a build without CUDA.
void test_mock_driver(void);
void test_mock_wayland(void);
void test_mock_stuck_gpu(void);
