// Growable text, and numbers and names as people write them. Nothing here depends on the locale.
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#include "base/memory.h"

// Zeroed is empty. `data` is NUL-terminated once anything was added, and may hold any bytes.
typedef struct {
    char *data;
    size_t length, capacity;
} wg_text;

void wg_text_add(wg_text *text, const char *string);
void wg_text_add_bytes(wg_text *text, const char *bytes, size_t length);
void wg_text_printf(wg_text *text, const char *format, ...) WG_PRINTF(2, 3);
void wg_text_vprintf(wg_text *text, const char *format, va_list values) WG_PRINTF(2, 0);
// The fewest digits that read back as the same double, or as the same float if `single`.
void wg_text_add_number(wg_text *text, double value, bool single);
const char *wg_text_string(const wg_text *text); // never NULL
void wg_text_clear(wg_text *text);
void wg_text_free(wg_text *text);

// Rewrites a file's bytes as UTF-8 with \n line ends and no byte-order mark. It takes UTF-8,
// UTF-16 and, failing those, GB18030 (GBK) and then Latin-1. False for binary data.
bool wg_text_decode(wg_text *text);
// For a file that is to be written back: the first keeps its mark and line ends, and gives the
// encoding's name or NULL. The second is false where that encoding lacks one of the characters.
const char *wg_text_to_utf8(wg_text *text);
bool wg_text_from_utf8(wg_text *text, const char *encoding);

// strtod with a decimal point whatever the locale.
double wg_strtod(const char *text, const char **end);
// The whole of `text`, spaces aside, as a number.
bool wg_parse_number(const char *text, double *value);
// "32,8" or "640x480": one to three whole numbers from 1 to `most`. Returns how many, or 0.
int wg_parse_shape(const char *text, int sides[3], int most);

bool wg_is_name_char(char c); // an ASCII letter, a digit or '_'
bool wg_starts_with(const char *text, const char *prefix);
// Ignores letter case, as file endings need.
bool wg_ends_with(const char *text, const char *suffix);

// The position of `name` in `names`, ignoring letter case, or -1.
int wg_name_index(const char *name, const char *const *names, int count);
// The one of `names` that `name` is probably a mistyping of, or NULL.
const char *wg_name_nearest(const char *name, const char *const *names, int count);
// "; did you mean 'x'?", else "; choose from a, b, c", else "": the end of a message.
typedef struct {
    char text[400];
} wg_hint;
wg_hint wg_name_hint(const char *name, const char *const *names, int count);
