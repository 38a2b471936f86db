// One of each kind of fault that stops a kernel.
#pragma once

enum { TEST_FAULT_COUNT = 5, TEST_ENDLESS = TEST_FAULT_COUNT - 1 };

typedef struct {
    const char *statement; // for test_faulty_scene
    const char *words;     // in the message, on either back end
    int line;              // that is named
} test_fault;

// The last needs --timeout 2. Since a GPU may be shared, it ends by itself after some seconds.
extern const test_fault test_faults[TEST_FAULT_COUNT];

// On a GPU, opens a window for a few frames. Call it before each fault that is provoked without a
// window, and after the last: see "The window is black" in docs/troubleshooting.md.
void test_draw_between_faults(void);

// test_pattern_scene, whose blue is level + 10 * time + `offset`, with `statement` on line 9.
const char *test_faulty_scene(const char *statement, int offset);
