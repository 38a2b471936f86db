#include "param/param.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

wg_param *wg_params_find(const wg_params *params, const char *name)
{
    WG_EACH (wg_param, param, *params)
        if (strcmp(param->name, name) == 0)
            return param;
    return NULL;
}

static bool type_holds(wg_scalar scalar, double value)
{
    unsigned char bytes[sizeof(double)];
    wg_scalar_store(scalar, bytes, value);
    double stored = wg_scalar_load(scalar, bytes);
    return isfinite(value) && (wg_scalar_is_float(scalar) ? isfinite(stored) : stored == value);
}

// A slider works in the param's own precision, where 0.1f is not above a `max` of 0.1.
static bool is_above(const wg_param *param, double a, double b)
{
    return param->scalar == WG_FLOAT32 ? (float)a > (float)b : a > b;
}

static bool check_value(const wg_param *param, double value, wg_error *error)
{
    if (!type_holds(param->scalar, value))
        return WG_FAIL(error, WG_BAD_USAGE, "%s is of type %s, which cannot hold %.15g",
                       param->name, wg_scalar_name(param->scalar), value);
    if (param->choices.count &&
        (value < 0 || value >= param->choices.count || value != floor(value)))
        return WG_FAIL(error, WG_BAD_USAGE, "%s has no choice number %.15g%s", param->name, value,
                       wg_name_hint("", param->choices.items, param->choices.count).text);
    if (param->has_min && is_above(param, param->min, value))
        return WG_FAIL(error, WG_BAD_USAGE, "%s cannot be %.15g: its min is %.15g", param->name,
                       value, param->min);
    if (param->has_max && is_above(param, value, param->max))
        return WG_FAIL(error, WG_BAD_USAGE, "%s cannot be %.15g: its max is %.15g", param->name,
                       value, param->max);
    return true;
}

bool wg_param_set(wg_param *param, const double *values, wg_error *error)
{
    if (param->computed)
        return WG_FAIL(error, WG_BAD_USAGE, "%s is computed (value=%s), so it cannot be set",
                       param->name, wg_expr_text(param->computed));
    for (int i = 0; i < param->count; i++)
        if (!check_value(param, values[i], error))
            return false;
    memmove(param->values, values, sizeof *values * (size_t)param->count);
    return true;
}

static bool read_colour(const wg_param *param, const char *text, double *values, wg_error *error)
{
    int digits = (int)strspn(text + 1, "0123456789abcdefABCDEF");
    if (param->count != 3 && param->count != 4)
        return WG_FAIL(error, WG_BAD_USAGE, "%s is of type %s, which is not a colour", param->name,
                       param->type);
    if (text[1 + digits] || (digits != 6 && digits != 2 * param->count))
        return WG_FAIL(error, WG_BAD_USAGE, "%s cannot be '%.60s': write a colour as #rrggbb",
                       param->name, text);
    unsigned long rgba = strtoul(text + 1, NULL, 16);
    rgba = digits == 6 ? rgba << 8 | 255 : rgba;
    for (int i = 0; i < param->count; i++)
        values[i] =
            (double)(rgba >> (24 - 8 * i) & 255) / (wg_scalar_is_float(param->scalar) ? 255 : 1);
    return true;
}

static bool read_one(const wg_param *param, const char *word, double *value, wg_error *error)
{
    static const char *const truths[] = {"false", "true", "off", "on", "no", "yes"};
    int choice = wg_strings_find(&param->choices, word);
    if (choice < 0)
        choice = wg_name_index(word, param->choices.items, param->choices.count);
    int truth = wg_name_index(word, truths, WG_COUNT(truths));
    if (choice >= 0 || truth >= 0) {
        *value = choice >= 0 ? choice : truth % 2;
        return true;
    }
    const char *end;
    *value = wg_strtod(word, &end);
    if (end != word && (!*end || strcmp(end, "f") == 0))
        return true;
    if (param->choices.count)
        return WG_FAIL(error, WG_BAD_USAGE, "%s has no choice '%.60s'%s", param->name, word,
                       wg_name_hint(word, param->choices.items, param->choices.count).text);
    return WG_FAIL(error, WG_BAD_USAGE, "%s cannot be '%.60s': it takes %s", param->name, word,
                   param->scalar == WG_BOOL ? "true or false" : "numbers");
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (size_t end = strlen(text); end && isblank((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

static bool read_list(const wg_param *param, char *text, double *values, wg_error *error)
{
    int count = 1;
    for (const char *c = text; *c; c++)
        count += *c == ',';
    if (count != 1 && count != param->count)
        return WG_FAIL(error, WG_BAD_USAGE, "%s takes %d %s, but '%.60s' has %d%s", param->name,
                       param->count, param->count == 1 ? "number" : "numbers", text, count,
                       param->count == 1 ? "; write a fraction with a point, as in 0.5" : "");
    for (int i = 0; text; i++)
        if (!read_one(param, trim(strsep(&text, ",")), &values[i], error))
            return false;
    for (int i = count; i < param->count; i++)
        values[i] = values[0];
    return true;
}

bool wg_param_set_text(wg_param *param, const char *text, wg_error *error)
{
    char *copy = wg_strdup(text), *start = trim(copy);
    double *values = WG_NEW(double, param->count);
    bool done = (*start == '#' ? read_colour(param, start, values, error)
                               : read_list(param, start, values, error)) &&
                wg_param_set(param, values, error);
    free(values);
    free(copy);
    return done;
}

void wg_param_format(const wg_param *param, const double *values, wg_text *out)
{
    for (int i = 0; i < param->count; i++) {
        wg_text_add(out, i ? "," : "");
        if (values[i] >= 0 && values[i] < param->choices.count)
            wg_text_add(out, param->choices.items[(int)values[i]]);
        else if (param->scalar == WG_BOOL)
            wg_text_add(out, values[i] != 0 ? "true" : "false");
        else
            wg_text_add_number(out, values[i], param->scalar == WG_FLOAT32);
    }
}
