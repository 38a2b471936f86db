// A scene copied to be edited.
#pragma once

#include "base/error.h"

// Copies the scene at `from`, with its .wg file, to the .cu file `to`. Nothing is overwritten.
// Headers and files that lie beside the original are named in the copy by their full paths.
bool wg_scene_duplicate(const char *from, const char *to, wg_error *error);
