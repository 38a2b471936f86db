// The source lines around an error, with the guilty one marked.
#pragma once

#include "base/error.h"
#include "base/rect.h"

// Zeroed is empty.
typedef struct {
    wg_arena arena;
    wg_strings lines; // none where the error has no line, or its file cannot be read
    int first, guilty;
    int mark_from, mark_to; // the bytes of the guilty line that the compiler points at, if it does
    wg_text detail;         // the message after its first line, less what the excerpt shows
} wg_excerpt;

void wg_excerpt_read(wg_excerpt *excerpt, const wg_error *error); // in place of what it held
void wg_excerpt_free(wg_excerpt *excerpt);
double wg_excerpt_height(const wg_excerpt *excerpt);
void wg_excerpt_draw(const wg_excerpt *excerpt, wg_rect rect);
