// Types and constants, as the compiler reports them. Each is asked for before compiling, which
// adds a row to a table in the unit, and is filled in from that table afterwards.
#pragma once

#include "param/expr.h"
#include "scene/plan.h"
#include "scene/source.h"

#define WG_TYPE_TABLE "wg_type_table"

typedef struct wg_type wg_type;
struct wg_type {
    wg_declared declared;
    const char *alias; // the type's name in the unit
    int row;
    WG_LIST(wg_type *) fields; // of its element, where that is one of the file's structs

    // From the table.
    size_t bytes, alignment, offset;
    bool is_pointer, is_const;
    int rank, extents[3]; // of the array that it is or points to, outermost first
    size_t element_bytes; // 0 for void and for an incomplete type
    wg_scalar scalar;
    int channels; // 0 unless its element is a number or a vector
    bool holds_pointers;
};

typedef struct {
    wg_arena *arena;
    const wg_source *source;
    wg_text aliases, rows;
    int row_count, name_count;
    WG_LIST(wg_type *) asked;
} wg_types;

// A short name for a type, so that a mistake in `spelling` is reported once, at `place`.
const char *wg_types_name(wg_types *types, const char *spelling, wg_place place);
// `spelling` is C++ for the type. `guess` may be NULL: a struct that its element may turn out to
// be.
wg_type *wg_types_ask(wg_types *types, wg_declared declared, const char *spelling,
                      const char *guess);
// The row of a constant expression.
int wg_types_ask_number(wg_types *types, const char *expression, wg_place place);
// Appends the aliases and the table, and releases them.
void wg_types_write(wg_types *types, wg_text *unit);

bool wg_types_read(wg_types *types, const unsigned char *table, size_t bytes, wg_error *error);
// False where it is no number.
bool wg_types_number(const unsigned char *table, int row, wg_number *value);

bool wg_type_is_texture(const wg_type *type);
size_t wg_type_count(const wg_type *type); // the elements in its array; 1 for what is none
wg_element wg_type_element(wg_arena *arena, const wg_type *type);
