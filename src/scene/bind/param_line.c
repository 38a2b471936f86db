// What a `param` line says, and what is guessed where it says nothing.
#include <math.h>
#include <string.h>

#include "scene/bind/bind.h"

static int matrix_side(int count)
{
    int side = (int)lround(sqrt(count));
    return side > 1 && side * side == count ? side : 0;
}

static bool read_widget(wg_scene *scene, wg_param *param, const wg_directive *line)
{
    static const char *const names[] = {"color", "point", "matrix", "pan_zoom", "orbit"};
    static const char *const needs[] = {"3 or 4", "2", "4, 9 or 16", "3", "3"};
    const wg_pair *pair = wg_directive_pair(line, "widget");
    int index = -1, count = param->count;
    if (!wg_pair_choose(pair, names, WG_COUNT(names), &index, scene->error))
        return false;
    const bool fits[] = {count == 3 || count == 4, count == 2, matrix_side(count) > 0, count == 3,
                         count == 3};
    if (index >= 0 && !fits[index])
        return WG_FAIL_AT(scene->error, pair->place,
                          "widget=%s needs %s numbers, but '%s' is of type %s", names[index],
                          needs[index], param->name, param->type);
    param->widget = (wg_widget)(index + 1);
    if (index < 0 && wg_starts_with(param->type, "mat") && matrix_side(count))
        param->widget = WG_WIDGET_MATRIX;
    return true;
}

static bool read_choices(wg_scene *scene, wg_param *param, const wg_pair *pair)
{
    if (!pair)
        return true;
    param->choices = wg_value_split(scene->arena, pair->value);
    if (param->count != 1)
        return WG_FAIL_AT(scene->error, pair->place,
                          "choices= needs one number, but '%s' is of type %s", param->name,
                          param->type);
    if (param->choices.count > WG_DIRECTIVE_LIMIT)
        return WG_FAIL_AT(scene->error, pair->place, "a param can have at most %d choices",
                          WG_DIRECTIVE_LIMIT);
    for (int i = 0; i < param->choices.count; i++) {
        const char *choice = param->choices.items[i];
        if (!*choice || wg_strings_find(&param->choices, choice) != i)
            return WG_FAIL_AT(scene->error, pair->place,
                              "each choice needs a name of its own, and '%.60s' is not one",
                              choice);
    }
    return true;
}

static bool read_range(wg_scene *scene, wg_param *param, const wg_directive *line)
{
    static const char *const scales[] = {"linear", "log"};
    const wg_pair *min = wg_directive_pair(line, "min"), *max = wg_directive_pair(line, "max");
    const wg_pair *step = wg_directive_pair(line, "step");
    int logarithmic = 0;
    if (!wg_scene_read_real(scene, min, &param->min) ||
        !wg_scene_read_real(scene, max, &param->max) ||
        !wg_scene_read_real(scene, step, &param->step) ||
        !wg_pair_choose(wg_directive_pair(line, "scale"), scales, WG_COUNT(scales), &logarithmic,
                        scene->error))
        return false;
    param->has_min = min != NULL;
    param->has_max = max != NULL;
    param->logarithmic = logarithmic;
    if (min && max && param->min > param->max)
        return WG_FAIL_AT(scene->error, max->place, "min=%s is above max=%s", min->value,
                          max->value);
    if (step && param->step <= 0)
        return WG_FAIL_AT(scene->error, step->place, "step=%s must be above 0", step->value);
    if (logarithmic && ((min && param->min <= 0) || (max && param->max <= 0)))
        return WG_FAIL_AT(scene->error, param->place, "scale=log needs a min and a max above 0");
    return true;
}

static double plain_default(const wg_param *param, int i)
{
    static const double view[] = {0, 0, 1}, orbit[] = {0.6, 0.4, 4};
    bool is_float = wg_scalar_is_float(param->scalar);
    switch (param->widget) {
    case WG_WIDGET_COLOR:
        return is_float ? 1 : 255;
    case WG_WIDGET_POINT:
        return is_float ? 0.5 : 1;
    case WG_WIDGET_MATRIX:
        return i % (matrix_side(param->count) + 1) == 0;
    case WG_WIDGET_PAN_ZOOM:
        return view[i];
    case WG_WIDGET_ORBIT:
        return orbit[i];
    default:
        return param->choices.count ? 0 : 1;
    }
}

// As in C, what a list leaves out is zero.
static bool read_numbers(wg_scene *scene, const wg_param *param, wg_strings items, wg_place place,
                         double *values)
{
    for (int i = 0; i < param->count; i++) {
        wg_number number = wg_integer(0);
        if (i < items.count && !wg_scene_constant(scene, items.items[i], place, &number))
            return false;
        values[i] = number.real;
    }
    return true;
}

// `{1, 2}`, `make_float2(1, 2)` or one number.
static bool read_initializer(wg_scene *scene, wg_param *param, const char *initializer)
{
    char *text = wg_arena_strdup(scene->arena, initializer);
    if (wg_starts_with(text, "make_") && strchr(text, '(') && wg_ends_with(text, ")")) {
        text[strlen(text) - 1] = '\0';
        text = strchr(text, '(') + 1;
    }
    for (char *brace = text; (brace = strpbrk(brace, "{}"));)
        *brace = ' ';
    return read_numbers(scene, param, wg_value_split(scene->arena, text), param->place,
                        param->defaults);
}

static bool read_default(wg_scene *scene, wg_param *param, const wg_pair *pair)
{
    wg_error *error = scene->error;
    if (wg_param_set_text(param, pair->value, error))
        return true;
    // It may be arithmetic over the file's constants. If not, the first error is the clearer.
    wg_strings items = wg_value_split(scene->arena, pair->value);
    wg_error second;
    scene->error = &second;
    bool is_arithmetic = !param->choices.count && items.count == param->count &&
                         read_numbers(scene, param, items, pair->place, param->defaults);
    scene->error = error;
    return (is_arithmetic && wg_param_set(param, param->defaults, error)) ||
           WG_FAIL_AT(error, pair->place, "default=: %s", error->message);
}

static bool settle_default(wg_scene *scene, wg_param *param, const wg_directive *line,
                           const char *initializer)
{
    const wg_pair *written = wg_directive_pair(line, "default");
    if (written)
        return read_default(scene, param, written);
    bool is_initialized = initializer && read_initializer(scene, param, initializer);
    for (int i = 0; i < param->count; i++) {
        double value = is_initialized ? param->defaults[i] : plain_default(param, i);
        value = param->has_min ? fmax(value, param->min) : value;
        value = param->has_max ? fmin(value, param->max) : value;
        param->defaults[i] = wg_scalar_is_float(param->scalar) ? value : ceil(value);
    }
    return wg_param_set(param, param->defaults, scene->error) ||
           WG_FAIL_AT(scene->error, param->place, "%s; add default=", scene->error->message);
}

static double held_by(wg_scalar scalar, double value)
{
    unsigned char bytes[sizeof(double)];
    wg_scalar_store(scalar, bytes, value);
    return wg_scalar_is_float(scalar) ? value : wg_scalar_load(scalar, bytes);
}

static void guess_range(wg_param *param)
{
    bool is_float = wg_scalar_is_float(param->scalar), negative = false;
    double reach = 0;
    for (int i = 0; i < param->count; i++) {
        reach = fmax(reach, fabs(param->defaults[i]));
        negative |= param->defaults[i] < 0;
    }
    double high = is_float ? (reach > 0 ? 4 * reach : 1) : fmax(4 * reach, 10);
    double low = negative || (is_float && reach == 0) ? -high : 0;
    if (param->logarithmic) {
        low = fmax(reach > 0 ? reach / 100 : 0.01, is_float ? 0 : 1);
        high = reach > 0 ? reach * 100 : 100;
    } else if (param->choices.count || param->scalar == WG_BOOL) {
        low = 0;
        high = param->choices.count ? param->choices.count - 1 : 1;
    } else if (param->widget == WG_WIDGET_COLOR || (param->widget == WG_WIDGET_POINT && is_float)) {
        low = 0;
        high = is_float ? 1 : 255;
    } else if (param->widget == WG_WIDGET_MATRIX) {
        high = fmax(2 * reach, 2);
        low = -high;
    }
    if (!param->has_min)
        param->min =
            held_by(param->scalar, param->has_max && low >= param->max ? param->max - high : low);
    if (!param->has_max)
        param->max =
            held_by(param->scalar, param->has_min && high <= param->min ? param->min + high : high);
}

bool wg_param_read_line(wg_scene *scene, wg_param *param, const wg_directive *line,
                        const char *initializer)
{
    const char *group = wg_directive_value(line, "group");
    param->help = line && line->text ? line->text : "";
    param->group = group ? group : "";
    if (!read_widget(scene, param, line) ||
        !read_choices(scene, param, wg_directive_pair(line, "choices")) ||
        !read_range(scene, param, line) || !settle_default(scene, param, line, initializer))
        return false;
    memcpy(param->defaults, param->values, sizeof(double) * (size_t)param->count);
    guess_range(param);
    return wg_scene_read_expr(scene, wg_directive_pair(line, "value"), &param->computed);
}
