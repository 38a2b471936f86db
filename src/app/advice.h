// The directives that an error tells the user to add, and the adding of them.
#pragma once

#include "base/error.h"

// Its `// wg:` lines, each with its newline; "" unless they are whole and all meant to be added.
const char *wg_advice_lines(wg_arena *arena, const wg_error *problem);
// Puts them at the end of the .wg file at `path`, which need not exist, and keeps its encoding and
// line ends. A file that already ends with them is left as it is.
bool wg_advice_append(const char *path, const char *lines, wg_error *error);
