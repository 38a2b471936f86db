// What host code would have computed, told from its text: each variable is replaced by what it was
// last set to. The results are hints, so wherever that is not plain to see these give up.
#pragma once

#include "scene/source/reader.h"

typedef struct {
    wg_reader *reader;
    WG_LIST(const char *) lines; // of the scene's own text, from 0
    long effort;                 // tokens looked at; it is capped
    int depth;
} wg_host;

// A function that is running, and the call that started it where that is known.
typedef struct wg_frame {
    const wg_declaration *function; // or whatever else stands at namespace scope
    const struct wg_frame *caller;
    int call; // its opening bracket
} wg_frame;

typedef struct {
    const wg_frame *frame;
    wg_span span;
} wg_host_expr;

wg_host wg_host_start(wg_reader *reader);
// False once so much has been searched that a huge file would keep the user waiting.
bool wg_host_spend(wg_host *host);
// The declaration at namespace scope that holds this token, as a frame with no caller.
const wg_frame *wg_host_frame_at(wg_host *host, int at);
// What the variable at token `name` was last set to. `field` is NULL, or the x of `grid.x = ...`.
bool wg_host_find_value(wg_host *host, const wg_frame *frame, int name, const char *field,
                        wg_host_expr *value);

// "sizeof(int)" for "unsigned int" too: equal sizes should look equal, and need no quotes.
const char *wg_host_sizeof(wg_host *host, const char *type);
// These give text for a directive, in the reader's arena, or NULL.
const char *wg_host_number(wg_host *host, wg_host_expr expr);
const char *wg_host_shape(wg_host *host, wg_host_expr expr); // a dim3 or a number: "16,16"
