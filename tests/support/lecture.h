// A window on a.cu, a test_faulty_scene, whose size, place, time and slider were all set by hand.
// None of that is on its command line, so only a recovery can bring it back.
#pragma once

#include "support/window.h"

wg_point test_lecture_begin(void); // gives where the slider's knob was before it was dragged
void test_lecture_await_picture(int offset);
void test_lecture_require_place(void);
int test_lecture_errors(void); // printed so far
// Waits for that many errors, and for a window that shows the last beside its sliders. On a GPU it
// must be of another process than `before`. Gives the seconds between the two.
double test_lecture_await_recovery(pid_t before, int errors);
