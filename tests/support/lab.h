// Compiles and runs one kernel, `k`, on the back end under test. Its first argument is a buffer
// that is filled from the host and copied back.
#pragma once

#include "compile/compile.h"
#include "support/test.h"

typedef struct {
    wg_device *device;
    wg_stream *stream;
    wg_module *module;
    wg_error error;
} test_lab;

typedef struct {
    int grid[3], block[3]; // a 0 counts as 1
    size_t shared_bytes;
    void *data;
    size_t bytes;
    uint64_t extra; // the kernel's second argument, if it has one
    double timeout; // default: a minute
} test_trial;

// Kernel text without the quotes, all on line 1.
#define CUDA(...) #__VA_ARGS__

typedef enum { TEST_PLAIN, TEST_SYNCHRONISING } test_kernel_kind;

void test_lab_open(test_lab *lab);
void test_lab_close(test_lab *lab);
// `text` is lab.cu, and replaces the last. `variable` may be NULL. Failures fill `lab->error`.
bool test_lab_compile(test_lab *lab, const char *text, test_kernel_kind kind, const char *variable);
bool test_lab_run(test_lab *lab, const test_trial *trial);
// All of the above, for a kernel that must work.
void test_lab_once(const char *text, test_kernel_kind kind, const test_trial *trial);
