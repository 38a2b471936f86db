// The rows and cells of a CSV text, and the numbers in them.
#pragma once

#include "base/text.h"

// Part of the text, without its quotes and the spaces around it.
typedef struct {
    const char *text;
    int length;
} wg_cell;

// Start with `rest` and `separator`, where ' ' stands for any run of blanks; free `cells.items`.
typedef struct {
    const char *rest;
    char separator;
    int line, lines_read;   // `line` is where the current row starts
    WG_LIST(wg_cell) cells; // of the current row, up to the last that is not empty
} wg_rows;

// Moves on, past empty rows and comments. False at the end.
bool wg_rows_next(wg_rows *rows);

// A cell spelled as C does, given its decimal mark: "1.234,5" with ',' is "1234.5".
typedef struct {
    char text[400];
} wg_numeral;

// False unless the cell is a number when `decimal_mark` is its decimal mark.
bool wg_cell_number(wg_cell cell, char decimal_mark, wg_numeral *numeral, double *value);
