// Which params a scene has.
#include <string.h>

#include "scene/bind/bind.h"

enum { MOST_SCALARS = 4096 }; // in one param

int wg_bind_param(wg_scene *scene, const char *name, wg_param_shape shape)
{
    const wg_param *known = wg_params_find(&scene->plan.params, name);
    if (known && known->count == shape.count)
        return (int)(known - scene->plan.params.items);
    if (known || shape.count > MOST_SCALARS) {
        if (known)
            WG_FAIL_AT(scene->error, shape.place,
                       "'%s' is of type %s here and %s elsewhere, so one control cannot serve "
                       "both; rename one, or use bind=",
                       name, shape.type, known->type);
        else
            WG_FAIL_AT(scene->error, shape.place,
                       "'%s' holds %d numbers, too many for a control; make it a buffer", name,
                       shape.count);
        return -1;
    }
    const wg_directive *line = wg_script_find(&scene->script, WG_LINE_PARAM, name);
    wg_param param = {.name = name,
                      .type = shape.type,
                      .place = line ? line->place : shape.place,
                      .scalar = shape.scalar,
                      .count = shape.count,
                      .values = WG_ARENA_NEW(scene->arena, double, shape.count),
                      .defaults = WG_ARENA_NEW(scene->arena, double, shape.count)};
    if (!wg_param_read_line(scene, &param, line, shape.initializer))
        return -1;
    WG_SCENE_PUSH(scene, scene->plan.params, param);
    return scene->plan.params.count - 1;
}

static bool writes_a_fraction(const wg_directive *line)
{
    static const char *const keys[] = {"default", "min", "max", "step"};
    for (int i = 0; i < WG_COUNT(keys); i++) {
        const char *value = wg_directive_value(line, keys[i]);
        if (value && (strchr(value, '.') || strstr(value, "e-") || strstr(value, "M_")))
            return true;
    }
    return false;
}

// What the user has set must reach the preprocessor. A value that does not fit is reported later,
// with the other settings.
static void apply_early(wg_scene *scene, wg_param *param)
{
    const char *preset = scene->request.preset;
    const char *value =
        preset ? wg_directive_value(wg_script_find(&scene->script, WG_LINE_PRESET, preset),
                                    param->name)
               : NULL;
    wg_error later;
    if (value)
        wg_param_set_text(param, value, &later);
    WG_EACH (const wg_setting, setting, scene->request.settings)
        if (strcmp(setting->name, param->name) == 0)
            wg_param_set_text(param, setting->value, &later);
}

static const char *define_of(wg_scene *scene, const wg_param *param)
{
    wg_text number = {0};
    wg_text_add_number(&number, param->values[0], param->scalar == WG_FLOAT32);
    const char *point = param->scalar != WG_INT32 && !strpbrk(number.data, ".e") ? ".0" : "";
    const char *define =
        WG_SCENE_TEXT(scene, param->values[0] < 0 ? "%s=(%s%s%s)" : "%s=%s%s%s", param->name,
                      number.data, point, param->scalar == WG_FLOAT32 ? "f" : "");
    wg_text_free(&number);
    return define;
}

static bool bind_macro(wg_scene *scene, const wg_directive *line, const wg_source_macro *macro,
                       wg_strings *defines)
{
    wg_number own = wg_integer(0);
    bool is_number = wg_plan_constant(&scene->plan, macro->name, &own);
    if (wg_directive_pair(line, "value"))
        return WG_FAIL_AT(
            scene->error, line->place,
            "%s is a #define, so it cannot be computed each frame; use default=", macro->name);
    if (!is_number && !wg_directive_pair(line, "default"))
        return WG_FAIL_AT(scene->error, line->place,
                          "%s is defined as '%.60s', which is not a plain number; add default=",
                          macro->name, macro->value);
    wg_scalar scalar = own.is_integer && !writes_a_fraction(line)      ? WG_INT32
                       : own.is_integer || strpbrk(macro->value, "fF") ? WG_FLOAT32
                                                                       : WG_FLOAT64;
    int index = wg_bind_param(
        scene, macro->name,
        (wg_param_shape){wg_scalar_name(scalar), scalar, 1, line->place, macro->value});
    if (index < 0)
        return false;
    wg_param *param = &scene->plan.params.items[index];
    param->recompiles = true;
    apply_early(scene, param);
    if (!is_number || param->values[0] != own.real)
        WG_SCENE_PUSH(scene, *defines, define_of(scene, param));
    return true;
}

bool wg_bind_macro_params(wg_scene *scene, wg_strings *defines)
{
    WG_EACH (const wg_source_macro, macro, scene->source.macros) {
        const wg_directive *line = wg_script_find(&scene->script, WG_LINE_PARAM, macro->name);
        if (line && !bind_macro(scene, line, macro, defines))
            return false;
    }
    return true;
}

static bool is_in_an_expression(const wg_scene *scene, const char *param)
{
    size_t length = strlen(param);
    WG_EACH (const wg_written, written, scene->expressions)
        WG_EACH (const char *const, name, *wg_expr_names(written->expr))
            if (wg_starts_with(*name, param) && (!(*name)[length] || (*name)[length] == '.'))
                return true;
    return false;
}

// No argument tells the type of a param that only expressions use, so its line must.
static wg_param_shape shape_from_line(wg_scene *scene, const wg_directive *line)
{
    const char *initial = wg_directive_value(line, "default"),
               *widget = wg_directive_value(line, "widget");
    int count = initial ? wg_value_split(scene->arena, initial).count : 1;
    if (widget && count == 1)
        count = strcasecmp(widget, "point") == 0 ? 2 : strcasecmp(widget, "matrix") == 0 ? 4 : 3;
    wg_scalar scalar = widget || writes_a_fraction(line) ? WG_FLOAT32 : WG_INT32;
    if (initial && (strcasecmp(initial, "true") == 0 || strcasecmp(initial, "false") == 0))
        scalar = WG_BOOL;
    if (wg_directive_pair(line, "value"))
        scalar = WG_FLOAT64;
    const char *type = count > 1 ? WG_SCENE_TEXT(scene, "%s%d", wg_scalar_name(scalar), count)
                                 : wg_scalar_name(scalar);
    return (wg_param_shape){type, scalar, count, line->place, NULL};
}

static bool refuse_unused(wg_scene *scene, const wg_line *line)
{
    wg_strings names = wg_kernels_argument_names(scene);
    WG_EACH (const wg_param, param, scene->plan.params)
        wg_strings_add(&names, scene->arena, param->name);
    WG_EACH (const wg_source_macro, macro, scene->source.macros)
        WG_SCENE_PUSH(scene, names, macro->name);
    return WG_FAIL_AT(scene->error, line->directive.place,
                      "param '%s' names no argument, #define or variable that a kernel uses%s",
                      line->name, wg_name_hint(line->name, names.items, names.count).text);
}

static void renumber(wg_fills *fills, const int *new_index)
{
    WG_EACH (wg_fill, fill, *fills)
        if (fill->origin == WG_FROM_PARAM)
            fill->index = new_index[fill->index];
}

// The written ones as written, which is the order of the panel and of `value=`; then the rest.
static void put_in_order(wg_scene *scene)
{
    wg_params old = scene->plan.params, *params = &scene->plan.params;
    int *new_index = WG_ARENA_NEW(scene->arena, int, old.count + 1);
    *params = (wg_params){0};
    WG_EACH_LINE(line, scene->script, WG_LINE_PARAM)
    {
        const wg_param *param = wg_params_find(&old, line->name);
        if (param) {
            new_index[param - old.items] = params->count;
            WG_SCENE_PUSH(scene, *params, *param);
        }
    }
    WG_EACH (const wg_param, param, old) {
        if (!wg_script_find(&scene->script, WG_LINE_PARAM, param->name)) {
            new_index[param - old.items] = params->count;
            WG_SCENE_PUSH(scene, *params, *param);
        }
    }
    WG_EACH (wg_pass_plan, pass, scene->plan.passes)
        renumber(&pass->fills, new_index);
    WG_EACH (wg_variable_plan, variable, scene->plan.variables)
        renumber(&variable->fills, new_index);
}

static bool has_fields_bound(wg_scene *scene, const char *name)
{
    const char *prefix = WG_SCENE_TEXT(scene, "%s.", name);
    WG_EACH (const wg_param, param, scene->plan.params)
        if (wg_starts_with(param->name, prefix))
            return true;
    return false;
}

bool wg_bind_other_params(wg_scene *scene)
{
    // Each new one may bring a `value=` that uses another.
    for (int before = -1; before != scene->plan.params.count;) {
        before = scene->plan.params.count;
        WG_EACH_LINE(line, scene->script, WG_LINE_PARAM)
        if (!wg_params_find(&scene->plan.params, line->name) &&
            is_in_an_expression(scene, line->name) &&
            wg_bind_param(scene, line->name, shape_from_line(scene, &line->directive)) < 0)
            return false;
    }
    WG_EACH_LINE(line, scene->script, WG_LINE_PARAM)
    if (!wg_params_find(&scene->plan.params, line->name) && !has_fields_bound(scene, line->name) &&
        !wg_kernels_mention(scene, line->name))
        return refuse_unused(scene, line);
    put_in_order(scene);
    return true;
}
