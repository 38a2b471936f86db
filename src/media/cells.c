#include "media/cells.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"
#define NARROW_SPACE "\xE2\x80\xAF"
#define MINUS_SIGN "\xE2\x88\x92"
#define CURLY_APOSTROPHE "\xE2\x80\x99"

static wg_cell trim(const char *start, const char *end)
{
    while (start < end && (isblank((unsigned char)*start) || wg_starts_with(start, NO_BREAK_SPACE)))
        start += isblank((unsigned char)*start) ? 1 : 2;
    while (start < end && (isblank((unsigned char)end[-1]) || end[-1] == '\x1A' ||
                           (end - start >= 2 && wg_starts_with(end - 2, NO_BREAK_SPACE))))
        end -= (unsigned char)end[-1] < 0x80 ? 1 : 2;
    return (wg_cell){start, (int)WG_MAX(end - start, 0)};
}

static const char *closing_quote(const char *opening)
{
    const char *quote = strchr(opening + 1, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

// Leaves `rest` on the separator or the line's end.
static wg_cell take_cell(wg_rows *rows)
{
    const char stops[] = {'\n', rows->separator, rows->separator == ' ' ? '\t' : '\0', '\0'};
    const char *start = rows->rest + strspn(rows->rest, rows->separator == '\t' ? " " : " \t");
    const char *quote = *start == '"' ? closing_quote(start) : NULL;
    const char *after = quote ? quote + 1 : start;
    rows->rest = after + strcspn(after, stops);
    for (const char *c = start; c < after; c++)
        rows->lines_read += *c == '\n';
    bool is_quoted = quote && trim(after, rows->rest).length == 0;
    return is_quoted ? trim(start + 1, quote) : trim(start, rows->rest);
}

// A spreadsheet's #N/A, #DIV/0! and #NAME? are cells.
static bool is_comment(const char *line)
{
    if (*line != '#' || wg_starts_with(line, "#N/A"))
        return false;
    size_t word = strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return word == 0 || strspn(line + 1 + word, "!?") == 0;
}

static void take_row(wg_rows *rows)
{
    rows->line = ++rows->lines_read;
    rows->cells.count = 0;
    if (is_comment(rows->rest))
        rows->rest += strcspn(rows->rest, "\n");
    for (bool more = true; more; rows->rest += *rows->rest != '\0') {
        WG_PUSH(rows->cells, take_cell(rows));
        more = *rows->rest != '\n' && *rows->rest != '\0';
    }
    while (rows->cells.count > 0 && rows->cells.items[rows->cells.count - 1].length == 0)
        rows->cells.count--;
}

bool wg_rows_next(wg_rows *rows)
{
    while (*rows->rest) {
        take_row(rows);
        if (rows->cells.count > 0)
            return true;
    }
    return false;
}

// The length of a mark between thousands at `text`, or 0.
static size_t group_mark(const char *text, char decimal_mark)
{
    const char *const marks[] = {
        decimal_mark == '.' ? "," : ".", " ", "'", NO_BREAK_SPACE, NARROW_SPACE, CURLY_APOSTROPHE};
    for (int i = 0; *text && i < WG_COUNT(marks); i++)
        if (wg_starts_with(text, marks[i]))
            return strspn(text + strlen(marks[i]), "0123456789") == 3 ? strlen(marks[i]) : 0;
    return 0;
}

static void cut(char *text, size_t length)
{
    memmove(text, text + length, strlen(text + length) + 1);
}

static bool respell(char *text, char decimal_mark)
{
    if (wg_starts_with(text, MINUS_SIGN)) {
        cut(text, strlen(MINUS_SIGN) - 1);
        *text = '-';
    }
    text += *text == '-' || *text == '+';
    size_t digits = strspn(text, "0123456789");
    bool may_group = digits >= 1 && digits <= 3 && *text != '0';
    for (text += digits; may_group && group_mark(text, decimal_mark); text += 3)
        cut(text, group_mark(text, decimal_mark));
    if (decimal_mark == '.')
        return true;
    if (*text == ',' && isdigit((unsigned char)text[1]))
        *text++ = '.';
    return !strchr(text, '.');
}

bool wg_cell_number(wg_cell cell, char decimal_mark, wg_numeral *numeral, double *value)
{
    static const char *const words[] = {"false", "true", "NA", "N/A", "#N/A"};
    if (cell.length == 0 || cell.length >= (int)sizeof numeral->text)
        return false;
    memcpy(numeral->text, cell.text, (size_t)cell.length);
    numeral->text[cell.length] = '\0';
    if (respell(numeral->text, decimal_mark) && wg_parse_number(numeral->text, value))
        return !isinf(*value) || !strpbrk(numeral->text, "123456789"); // not an overflow
    int word = wg_name_index(numeral->text, words, WG_COUNT(words));
    *value = word < 2 ? (double)word : NAN;
    return word >= 0;
}
