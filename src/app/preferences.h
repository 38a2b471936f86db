// What the window remembers from one run to the next. docs/settings.md gives the file's format.
#pragma once

#include "base/error.h"

// A zero is something that is not remembered.
typedef struct {
    int width, height; // of the window, in screen coordinates
    double ui_scale;
} wg_preferences;

// Never fails: what is missing or makes no sense is zero.
wg_preferences wg_preferences_read(void);
// Writes those that are not zero, and keeps every other line, such as those of a later release.
bool wg_preferences_write(wg_preferences changes, wg_error *error);
