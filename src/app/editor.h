// The user's text editor.
#pragma once

#include "base/error.h"

// Starts $VISUAL, else $EDITOR, else the desktop's choice, and does not wait. An editor that needs
// a terminal gets a new one. It outlives this program.
bool wg_editor_open(const char *path, wg_error *error);
