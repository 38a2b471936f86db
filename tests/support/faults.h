// One of each kind of fault that stops a kernel.
#pragma once

#include <stdbool.h>

enum { TEST_FAULT_COUNT = 5, TEST_ENDLESS = TEST_FAULT_COUNT - 1 };

typedef struct {
    const char *statement; // for test_faulty_scene
    const char *words;     // in the message, on either back end
    int line;              // that is named
} test_fault;

// The last needs --timeout 2. Since a GPU may be shared, it ends by itself after some seconds.
test_fault test_fault_numbered(int number);

// A page fault can leave a GPU unable to draw: see docs/troubleshooting.md. So there it takes
// WG_TEST_PAGE_FAULTS=1, and the illegal address is otherwise one of shared memory.
bool test_may_page_fault(void);
// On a GPU, after a fault without a window.
void test_require_gpu_draws(void);

// test_pattern_scene, whose blue is level + 10 * time + `offset`, with `statement` on line 9.
const char *test_faulty_scene(const char *statement, int offset);
