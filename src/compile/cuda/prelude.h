// What a unit takes for granted and NVRTC lacks.
#pragma once

#include "base/text.h"

// Appends the #include lines of `text`. They come before all else, so that they can be precompiled.
void wg_prelude_add_includes(wg_text *out, const char *text);
// Appends only what `text` uses and does not define itself: the rest would cost time, or clash.
void wg_prelude_add(wg_text *out, const char *text);
