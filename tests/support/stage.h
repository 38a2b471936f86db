// A hidden window, the device under test and a stream: for tests that draw through our C APIs.
#pragma once

#include "present/surface.h"
#include "present/window.h"
#include "support/test.h"

typedef struct {
    wg_window *window;
    wg_device *device;
    wg_stream *stream;
    wg_array screen; // of the last capture
} test_stage;

test_stage test_stage_open(int width, int height);
void test_stage_close(test_stage *stage);

// Reads what GL has drawn, and fails if GL has met an error.
void test_stage_capture(test_stage *stage);
wg_rgba test_stage_pixel(const test_stage *stage, int x, int y);
// Alpha is not compared.
void test_stage_require(const test_stage *stage, int x, int y, wg_rgba expected, int tolerance);
