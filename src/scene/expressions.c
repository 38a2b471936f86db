// Directives' values as expressions, and the check that every name in them means something.
#include <string.h>

#include "scene/state.h"

const wg_expr *wg_scene_expr(wg_scene *scene, const char *text, wg_place place)
{
    const wg_expr *expr = wg_expr_parse(scene->arena, text, place, scene->error);
    if (expr)
        WG_SCENE_PUSH(scene, scene->expressions, (wg_written){expr, place});
    return expr;
}

bool wg_scene_read_expr(wg_scene *scene, const wg_pair *pair, const wg_expr **expr)
{
    if (pair)
        *expr = wg_scene_expr(scene, pair->value, pair->place);
    return !pair || *expr;
}

bool wg_scene_read_extent(wg_scene *scene, const wg_pair *pair, wg_extent *extent)
{
    if (!pair)
        return true;
    wg_strings items = wg_value_split(scene->arena, pair->value);
    if (items.count > 3)
        return WG_FAIL_AT(scene->error, pair->place,
                          "%s= takes X[,Y[,Z]], but '%.60s' has %d parts", pair->key, pair->value,
                          items.count);
    const char *cross = pair->value + strspn(pair->value, "0123456789");
    if (cross > pair->value && *pair->value != '0' && *cross == 'x')
        return WG_FAIL_AT(scene->error, pair->place,
                          "write the sides of %s=%.60s with commas, as in 640,480", pair->key,
                          pair->value);
    extent->count = items.count;
    for (int i = 0; i < items.count; i++) {
        extent->axes[i] = wg_scene_expr(scene, items.items[i], pair->place);
        if (!extent->axes[i])
            return false;
    }
    return true;
}

static bool unknown(wg_scene *scene, const char *name, wg_place place, bool constants_only)
{
    static const char *const common[] = {"width", "height",  "time",   "dt",
                                         "frame", "mouse.x", "block_x"};
    wg_strings names = {0};
    WG_EACH (const wg_source_macro, macro, scene->source.macros)
        WG_SCENE_PUSH(scene, names, macro->name);
    WG_EACH (const char *const, constant, scene->source.constants)
        WG_SCENE_PUSH(scene, names, *constant);
    if (!constants_only) {
        WG_EACH (const wg_param, param, scene->plan.params) {
            WG_SCENE_PUSH(scene, names,
                          param->count > 1 ? WG_SCENE_TEXT(scene, "%s.x", param->name)
                                           : param->name);
            WG_EACH (const char *const, choice, param->choices)
                WG_SCENE_PUSH(scene, names, *choice);
        }
        WG_EACH (const wg_buffer_plan, buffer, scene->plan.buffers)
            WG_SCENE_PUSH(scene, names, WG_SCENE_TEXT(scene, "%s_width", buffer->name));
        for (int i = 0; i < WG_COUNT(common); i++)
            WG_SCENE_PUSH(scene, names, common[i]);
    }
    return WG_FAIL_AT(scene->error, place, "'%.60s' is not %s%s", name,
                      constants_only ? "a number or one of the file's constants"
                                     : "a param, a built-in name or one of the file's constants",
                      wg_name_hint(name, names.items, names.count).text);
}

typedef struct {
    wg_scope scope;
    const wg_plan *plan;
} constant_scope;

static bool look_up_constant(const wg_scope *scope, const char *name, wg_number *value)
{
    return wg_plan_constant(((const constant_scope *)scope)->plan, name, value);
}

bool wg_scene_constant(wg_scene *scene, const char *text, wg_place place, wg_number *value)
{
    const wg_expr *expr = wg_expr_parse(scene->arena, text, place, scene->error);
    if (!expr)
        return false;
    WG_EACH (const char *const, name, *wg_expr_names(expr))
        if (!wg_plan_constant(&scene->plan, *name, value))
            return unknown(scene, *name, place, true);
    constant_scope scope = {{look_up_constant}, &scene->plan};
    return wg_expr_eval(expr, &scope.scope, value, scene->error);
}

bool wg_scene_read_real(wg_scene *scene, const wg_pair *pair, double *value)
{
    wg_number number;
    if (!pair)
        return true;
    if (wg_value_split(scene->arena, pair->value).count > 1)
        return WG_FAIL_AT(
            scene->error, pair->place,
            "%s= takes one number, not '%.60s'; write a fraction with a point, as in 0.5",
            pair->key, pair->value);
    if (!wg_scene_constant(scene, pair->value, pair->place, &number))
        return false;
    *value = number.real;
    return true;
}

bool wg_scene_check_names(wg_scene *scene)
{
    wg_number value;
    WG_EACH (const wg_written, written, scene->expressions)
        WG_EACH (const char *const, name, *wg_expr_names(written->expr))
            if (!wg_name_is_built_in(*name) && !wg_plan_lookup(&scene->plan, *name, &value) &&
                !wg_name_side_owner(scene, *name))
                return unknown(scene, *name, written->place, false);
    return true;
}
