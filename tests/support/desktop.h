// What xdotool cannot do on a bare X display: read the screen, and play the parts of a window
// manager and a file manager. A window is its X id.
#pragma once

#include <sys/types.h>

#include "base/array.h"
#include "base/rect.h"

// The window on the screen whose title holds `part`, or 0.
unsigned long test_desktop_find(const char *part);
// Each gives zeros for a window that has gone.
pid_t test_desktop_pid(unsigned long window);
wg_rect test_desktop_place(unsigned long window);
// RGBA8, good until the next call. It has no size while the window is not on the screen.
wg_array test_desktop_capture(unsigned long window);
void test_desktop_minimise(unsigned long window, bool minimised);
void test_desktop_drop(unsigned long window, const char *absolute_path, double timeout);
// "" while nobody offers any text.
const char *test_desktop_clipboard(void);
// For windows opened from now on; the usual is 96.
void test_desktop_set_density(int dots_per_inch);
