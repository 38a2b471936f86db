#include "base/text.h"

#include <ctype.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static locale_t plain_locale;

static void make_plain_locale(void)
{
    plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static locale_t c_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_plain_locale);
    return plain_locale;
}

static void reserve(wg_text *text, size_t more)
{
    if (text->data && text->length + more < text->capacity)
        return;
    text->capacity = WG_MAX(text->length + more + 1, text->capacity * 2);
    char *grown = realloc(text->data, text->capacity);
    if (!grown)
        abort();
    text->data = grown;
}

void wg_text_add_bytes(wg_text *text, const char *bytes, size_t length)
{
    reserve(text, length);
    if (length)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void wg_text_add(wg_text *text, const char *string)
{
    wg_text_add_bytes(text, string, strlen(string));
}

void wg_text_vprintf(wg_text *text, const char *format, va_list values)
{
    locale_t before = uselocale(c_locale());
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length >= 0) {
        reserve(text, (size_t)length);
        vsnprintf(text->data + text->length, (size_t)length + 1, format, values);
        text->length += (size_t)length;
    }
    uselocale(before);
}

void wg_text_printf(wg_text *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    wg_text_vprintf(text, format, values);
    va_end(values);
}

void wg_text_add_number(wg_text *text, double value, bool single)
{
    size_t start = text->length;
    if (isnan(value)) {
        wg_text_add(text, "nan");
    } else if (value == floor(value) && fabs(value) < 1e15) {
        wg_text_printf(text, "%.0f", value);
    } else {
        for (int digits = single ? 6 : 15; digits <= 17; digits++) {
            text->length = start;
            wg_text_printf(text, "%.*g", digits, value);
            double back = wg_strtod(text->data + start, NULL);
            if (single ? (float)back == (float)value : back == value)
                break;
        }
    }
}

const char *wg_text_string(const wg_text *text)
{
    return text->data ? text->data : "";
}

void wg_text_clear(wg_text *text)
{
    text->length = 0;
    if (text->data)
        text->data[0] = '\0';
}

void wg_text_free(wg_text *text)
{
    free(text->data);
    *text = (wg_text){0};
}

double wg_strtod(const char *text, const char **end)
{
    char *stop;
    double value = strtod_l(text, &stop, c_locale());
    if (end)
        *end = stop;
    return value;
}

bool wg_parse_number(const char *text, double *value)
{
    const char *end;
    *value = wg_strtod(text, &end);
    return end != text && end[strspn(end, " \t")] == '\0';
}

int wg_parse_shape(const char *text, int sides[3], int most)
{
    for (int axis = 0; axis < 3; axis++) {
        char *end;
        long side = strtol(text, &end, 10);
        if (end == text || side < 1 || side > most)
            return 0;
        sides[axis] = (int)side;
        text = end + strspn(end, " ");
        if (!*text)
            return axis + 1;
        if (!strchr(",xX", *text++))
            return 0;
    }
    return 0;
}

bool wg_is_name_char(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool wg_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool wg_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcasecmp_l(text + length - tail, suffix, c_locale()) == 0;
}

int wg_name_index(const char *name, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcasecmp_l(name, names[i], c_locale()) == 0)
            return i;
    return -1;
}

enum { LONGEST_NAME = 63 };

// Insertions, deletions, changes and swaps of neighbours; letter case is free.
static int edit_distance(const char *a, const char *b)
{
    int rows = (int)strnlen(a, LONGEST_NAME), columns = (int)strnlen(b, LONGEST_NAME);
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            int best = WG_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = WG_MIN(best, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = WG_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *wg_name_nearest(const char *name, const char *const *names, int count)
{
    const char *nearest = NULL;
    int least = 2 + (int)strnlen(name, LONGEST_NAME) / 4;
    for (int i = 0; i < count; i++) {
        int distance = edit_distance(name, names[i]);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

wg_hint wg_name_hint(const char *name, const char *const *names, int count)
{
    wg_text text = {0};
    const char *nearest = wg_name_nearest(name, names, count);
    if (nearest)
        wg_text_printf(&text, "; did you mean '%s'?", nearest);
    for (int i = 0; i < count && !nearest; i++) {
        if (text.length > 300) {
            wg_text_add(&text, ", ...");
            break;
        }
        wg_text_printf(&text, "%s%s", i ? ", " : "; choose from ", names[i]);
    }
    wg_hint hint;
    snprintf(hint.text, sizeof hint.text, "%s", wg_text_string(&text));
    wg_text_free(&text);
    return hint;
}
