// An X display for tests that open windows. Both skip the test program where Xvfb is missing.
#pragma once

// Starts an Xvfb of 1920x1080 with no window manager, unless one was started already, and points
// DISPLAY at it. It ends with this program. For tests that move the mouse or press keys.
void test_display_start(void);
// The same, but only where DISPLAY is unset.
void test_display_ensure(void);
