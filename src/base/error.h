// A function that can fail returns false or NULL and fills the caller's wg_error.
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "base/text.h"

// Whose fault it is. The values are the program's exit statuses.
typedef enum {
    WG_OK = 0,
    WG_BAD_SCENE = 1, // the scene or one of its files
    WG_BAD_USAGE = 2, // the command line, or a caller's arguments
    WG_LACKING = 3,   // this machine lacks something that was asked for
} wg_status;

// What stopped a running kernel.
typedef enum {
    WG_FAULT_NONE,
    WG_FAULT_ADDRESS,
    WG_FAULT_ASSERT,
    WG_FAULT_TRAP,
    WG_FAULT_STACK,
    WG_FAULT_TIMEOUT,
} wg_fault;

// Where something was written. `file` may be NULL and `line` 0.
typedef struct {
    const char *file;
    int line;
} wg_place;

typedef struct {
    wg_status status;
    wg_fault fault;
    char file[1024];
    int line;
    char message[4096]; // the cause; any further lines give detail or the way out
} wg_error;

void wg_error_set(wg_error *error, wg_status status, wg_place place, const char *format, ...)
    WG_PRINTF(4, 5);

// Expressions that fill `error` and are false: `return WG_FAIL(error, WG_LACKING, "no %s", x)`.
#define WG_FAIL(error, status, ...)                                                                \
    wg_false((wg_error_set(error, status, (wg_place){0}, __VA_ARGS__), false))
#define WG_FAIL_AT(error, place, ...)                                                              \
    wg_false((wg_error_set(error, WG_BAD_SCENE, place, __VA_ARGS__), false))

// Lets WG_FAIL stand as a statement without an unused-value warning.
static inline bool wg_false(bool value)
{
    return value;
}

// Gives `place` to an error that has no file yet.
void wg_error_locate(wg_error *error, wg_place place);
void wg_error_append(wg_error *error, const char *format, ...) WG_PRINTF(2, 3);
// Appends "file:line: error: message\n".
void wg_error_format(const wg_error *error, wg_text *out);

// Something worth telling that stops nothing.
typedef struct {
    bool warning; // probably a mistake; otherwise just a fact
    wg_place place;
    const char *message;
} wg_note;
typedef WG_LIST(wg_note) wg_notes;

// Appends "file:line: note: message\n", or "warning".
void wg_note_format(const wg_note *note, wg_text *out);
