// One line of the grammar: KIND [NAME...] [key=value...] ["text"].
#pragma once

#include "base/error.h"

typedef enum {
    WG_LINE_TITLE,
    WG_LINE_CANVAS,
    WG_LINE_PARAM,
    WG_LINE_BUFFER,
    WG_LINE_TEXTURE,
    WG_LINE_PASS,
    WG_LINE_LOOP,
    WG_LINE_SHOW,
    WG_LINE_PRESET,
    WG_LINE_TRY,
    WG_LINE_EXERCISE,
    WG_LINE_KINDS,
} wg_line_kind;

extern const char *const wg_line_kind_names[WG_LINE_KINDS];

typedef struct {
    const char *key; // in lower case, unless it is a param's name or ends in a field's
    const char *value;
    wg_place place;
} wg_pair;

typedef struct {
    wg_line_kind kind;
    wg_place place;
    wg_strings names;
    WG_LIST(wg_pair) pairs;
    const char *text; // or NULL
} wg_directive;

// `line` is what follows "wg:". Unknown kinds and keys are refused; values are not looked at.
bool wg_directive_parse(wg_arena *arena, const char *line, wg_place place, wg_directive *directive,
                        wg_error *error);

// Both give NULL where the key is not written, and take a NULL directive.
const wg_pair *wg_directive_pair(const wg_directive *directive, const char *key);
const char *wg_directive_value(const wg_directive *directive, const char *key);

// The position of the pair's value among `names`, in any letter case. A NULL pair changes nothing.
bool wg_pair_choose(const wg_pair *pair, const char *const *names, int count, int *index,
                    wg_error *error);

// Parts a value at the commas that are outside brackets, and trims each item.
wg_strings wg_value_split(wg_arena *arena, const char *value);
