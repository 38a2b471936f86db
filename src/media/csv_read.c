// Finds the table of numbers in a CSV as people save it. One pass checks it and learns its size
// and decimal mark, and a second reads the values.
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "media/cells.h"
#include "media/formats.h"

enum { MOST_MIB = 1024, SAMPLED_BYTES = 1 << 16, QUOTED_BYTES = 40 };
// The decimal marks with which a cell is a number.
enum { POINT = 1, COMMA = 2 };

typedef struct {
    bool has_labels; // in its first column
    int first_line, first_column, end_column, height;
    int marks;        // those that fit every cell so far
    wg_cell doubtful; // the first, such as 1,234, that is another number with each mark
    int doubtful_line;
    bool has_fraction, has_negative, has_huge; // huge: a double would round it
} table;

static bool at_line(wg_error *error, int line)
{
    error->line = line;
    return false;
}
#define BAD_LINE(error, line, ...) (WG_BAD_FILE(error, __VA_ARGS__) || at_line(error, line))
#define QUOTED(cell) WG_MIN((cell).length, QUOTED_BYTES), (cell).text

static bool holds(wg_cell cell, char character)
{
    return memchr(cell.text, character, (size_t)cell.length) != NULL;
}

static int marks_of(wg_cell cell, wg_numeral *numeral, double *value)
{
    bool with_comma = wg_cell_number(cell, ',', numeral, value);
    if (!holds(cell, ',') && !holds(cell, '.'))
        return with_comma ? POINT | COMMA : 0;
    return (with_comma ? COMMA : 0) | (wg_cell_number(cell, '.', numeral, value) ? POINT : 0);
}

static bool is_number(wg_cell cell)
{
    wg_numeral numeral;
    double value;
    return marks_of(cell, &numeral, &value) != 0;
}

// How many numbers a row has from column `first` on, or 0 if it has text there too.
static int count_numbers(const wg_rows *rows, int first)
{
    int count = 0;
    for (int i = first; i < rows->cells.count; i++) {
        if (rows->cells.items[i].length > 0 && !is_number(rows->cells.items[i]))
            return 0;
        count += rows->cells.items[i].length > 0;
    }
    return count;
}

// The one that finds the most numbers. The first column may hold labels, so it breaks ties only.
static char guess_separator(const char *text)
{
    char best = ',';
    long most = 0;
    for (const char *candidate = ",;\t| "; *candidate; candidate++) {
        wg_rows rows = {.rest = text, .separator = *candidate};
        long score = 0;
        for (int row = 0; (row < 8 || rows.rest - text < SAMPLED_BYTES) && wg_rows_next(&rows);
             row++)
            score += (long)count_numbers(&rows, 0) * SAMPLED_BYTES + (count_numbers(&rows, 1) > 0);
        free(rows.cells.items);
        if (score > most) {
            most = score;
            best = *candidate;
        }
    }
    return best;
}

static int first_filled(const wg_rows *rows)
{
    int column = 0;
    while (rows->cells.items[column].length == 0)
        column++;
    return column;
}

// A row as wide as the table with a number in it is data with a mistake, and not a header.
static bool looks_like_data(const wg_rows *rows, const table *found)
{
    bool has_number = false;
    WG_EACH (wg_cell, cell, rows->cells)
        has_number |= is_number(*cell) || (rows->cells.count == 1 && !holds(*cell, ' ') &&
                                           isdigit((unsigned char)*cell->text));
    return has_number && (found->end_column == 0 || rows->cells.count == found->end_column);
}

// The columns come from the first row of numbers. Under a header that leaves the first column
// without a name, as pandas and R do, that column holds the rows' labels.
static void find_columns(wg_rows *rows, table *found)
{
    for (int named_end = 0; wg_rows_next(rows);) {
        int labels = named_end == rows->cells.count && first_filled(rows) == 0;
        if (count_numbers(rows, labels) > 0) {
            found->first_line = rows->line;
            found->has_labels = labels;
            found->first_column = WG_MAX(labels, first_filled(rows));
            found->end_column = rows->cells.count;
            return;
        }
        named_end =
            first_filled(rows) == 1 && !looks_like_data(rows, found) ? rows->cells.count : 0;
    }
}

static bool empty_cell(int line, int column, wg_error *error)
{
    return BAD_LINE(error, line, "column %d is empty; write a number, or nan", column + 1);
}

static bool check_cell(table *found, const wg_rows *rows, int column, wg_error *error)
{
    wg_cell cell = rows->cells.items[column];
    wg_numeral numeral;
    double value = 0;
    int marks = marks_of(cell, &numeral, &value);
    if (cell.length == 0)
        return empty_cell(rows->line, column, error);
    if (!marks)
        return BAD_LINE(error, rows->line, "'%.*s' in column %d is not a number", QUOTED(cell),
                        column + 1);
    found->marks &= marks;
    if (!found->marks)
        return BAD_LINE(error, rows->line,
                        "'%.*s' has another decimal mark than the numbers before it; use one",
                        QUOTED(cell));
    // Points mark thousands only where commas are decimal marks, and so cells end in semicolons.
    bool has_doubtful_mark = holds(cell, ',') || (holds(cell, '.') && rows->separator == ';');
    if (marks == (POINT | COMMA) && has_doubtful_mark && !found->doubtful_line) {
        found->doubtful = cell;
        found->doubtful_line = rows->line;
    }
    found->has_fraction |=
        holds(cell, '.') || holds(cell, ',') || numeral.text[strspn(numeral.text, "+-0123456789")];
    found->has_negative |= value < 0;
    found->has_huge |= fabs(value) >= 0x1p53;
    return true;
}

static bool check_row(table *found, const wg_rows *rows, wg_error *error)
{
    for (int column = found->first_column; column < rows->cells.count; column++)
        if (!check_cell(found, rows, column, error))
            return false;
    found->height++;
    int first = found->has_labels ? 1 : first_filled(rows);
    if (first < found->first_column)
        return empty_cell(found->first_line, first, error);
    if (rows->cells.count == found->end_column && first == found->first_column)
        return true;
    return BAD_LINE(error, rows->line, "this row has %d value%s, but line %d has %d%s",
                    rows->cells.count - first, rows->cells.count - first == 1 ? "" : "s",
                    found->first_line, found->end_column - found->first_column,
                    rows->separator == ',' && WG_MAX(rows->cells.count, found->end_column) == 2
                        ? "\nIf the commas are decimal marks, add the first line sep=;"
                        : "");
}

static bool check_table(table *found, wg_rows *rows, wg_error *error)
{
    while (wg_rows_next(rows)) {
        bool above = !found->first_line || rows->line < found->first_line;
        if ((!above || looks_like_data(rows, found)) && !check_row(found, rows, error))
            return false;
    }
    if (!found->first_line)
        return WG_BAD_FILE(error, "the file has no row of numbers");
    if (found->marks == (POINT | COMMA) && found->doubtful_line)
        return BAD_LINE(error, found->doubtful_line,
                        "the mark in '%.*s' may be for decimals or for thousands; say which is the "
                        "decimal mark with the first line 'decimal=.' or 'decimal=,'",
                        QUOTED(found->doubtful));
    return true;
}

static bool store_integer(const char *digits, wg_scalar scalar, unsigned char *to)
{
    errno = 0;
    uint64_t bits =
        scalar == WG_INT64 ? (uint64_t)strtoll(digits, NULL, 10) : strtoull(digits, NULL, 10);
    memcpy(to, &bits, sizeof bits);
    return errno == 0;
}

// False if the array is of integers and one is too large for them.
static bool fill(const table *found, wg_rows *rows, const wg_array *array)
{
    char decimal_mark = found->marks == COMMA ? ',' : '.';
    unsigned char *to = array->data;
    while (wg_rows_next(rows))
        for (int i = found->first_column; rows->line >= found->first_line && i < found->end_column;
             i++, to += sizeof(double)) {
            wg_numeral numeral;
            double value = 0;
            wg_cell_number(rows->cells.items[i], decimal_mark, &numeral, &value);
            if (array->scalar == WG_FLOAT64)
                memcpy(to, &value, sizeof value);
            else if (!store_integer(numeral.text, array->scalar, to))
                return false;
        }
    return true;
}

static wg_array layout_of(const table *found)
{
    int width = found->end_column - found->first_column;
    wg_array array = {.width = width == 1 ? found->height : width,
                      .height = width == 1 ? 1 : found->height,
                      .scalar = WG_FLOAT64};
    if (found->has_huge && !found->has_fraction)
        array.scalar = found->has_negative ? WG_INT64 : WG_UINT64;
    return array;
}

static wg_rows *rewound(wg_rows *rows, const char *text)
{
    rows->rest = text;
    rows->lines_read = 0;
    return rows;
}

static bool parse(const char *text, wg_array *array, wg_error *error)
{
    wg_rows rows = {0};
    bool declared = wg_starts_with(text, "sep=") && strspn(text + 4, ",;\t| ") == 1; // Excel's way
    rows.separator = (char)(declared ? text[4] : guess_separator(text));
    table found = {.marks = wg_starts_with(text, "decimal=.")   ? POINT
                            : wg_starts_with(text, "decimal=,") ? COMMA
                                                                : POINT | COMMA};
    find_columns(rewound(&rows, text), &found);
    bool ok = check_table(&found, rewound(&rows, text), error);
    if (ok)
        *array = layout_of(&found);
    ok = ok && wg_array_alloc(array, error);
    while (ok && !fill(&found, rewound(&rows, text), array))
        array->scalar = WG_FLOAT64;
    free(rows.cells.items);
    return ok;
}

bool wg_csv_decode(const wg_input *input, wg_array *array, wg_error *error)
{
    if (input->bytes > (size_t)MOST_MIB << 20)
        return WG_BAD_FILE(error, "the file is over the limit of %d MiB for CSV; save it as NPY",
                           MOST_MIB);
    wg_text text = {.data = wg_alloc(input->bytes + 1), .capacity = input->bytes + 1};
    text.length = fread(text.data, 1, input->bytes, input->stream);
    bool ok = text.length == input->bytes || WG_BAD_FILE(error, WG_CUT_OFF);
    if (ok && !wg_text_decode(&text))
        ok = WG_BAD_FILE(error, "this is not a PNG, JPEG, PGM, PPM, NPY or CSV file");
    ok = ok && parse(text.data, array, error);
    wg_text_free(&text);
    return ok;
}
