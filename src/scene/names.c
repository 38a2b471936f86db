// The names of the file that directives use: they are kept although no kernel may reach them, and
// the preprocessor or the compiler gives their values.
#include <string.h>

#include "scene/state.h"

bool wg_name_is_built_in(const char *name)
{
    static const char *const names[] = {"width",   "height",       "time",         "dt",
                                        "frame",   "ticks",        "mouse.x",      "mouse.y",
                                        "mouse.z", "mouse.w",      "block_x",      "block_y",
                                        "block_z", "canvas.width", "canvas.height"};
    int found = wg_name_index(name, names, WG_COUNT(names));
    return found >= 0 && strcmp(name, names[found]) == 0;
}

const char *wg_name_side_owner(wg_scene *scene, const char *name)
{
    const char *ending = strrchr(name, '_');
    if (!ending || (strcmp(ending, "_width") != 0 && strcmp(ending, "_height") != 0 &&
                    strcmp(ending, "_depth") != 0))
        return NULL;
    const char *owner = wg_arena_strndup(scene->arena, name, (size_t)(ending - name));
    bool exists =
        wg_plan_buffer(&scene->plan, owner) >= 0 || wg_plan_texture(&scene->plan, owner) >= 0;
    return exists ? owner : NULL;
}

bool wg_name_matches(const char *qualified, const char *name)
{
    size_t whole = strlen(qualified), length = strlen(name);
    return whole >= length && strcmp(qualified + whole - length, name) == 0 &&
           (whole == length || qualified[whole - length - 1] == ':');
}

// A host program may well have a function called `frame` or a pointer called `a`, which must not be
// kept just because a directive uses that word for something of its own.
static bool is_the_scripts_own(const wg_scene *scene, const char *name, bool sizes_canvas)
{
    return strchr(name, '.') || (wg_name_is_built_in(name) && !sizes_canvas) ||
           strcmp(name, "pixels") == 0 || strcmp(name, "mouse") == 0 ||
           wg_script_find(&scene->script, WG_LINE_PARAM, name) ||
           wg_script_find(&scene->script, WG_LINE_BUFFER, name) ||
           wg_script_find(&scene->script, WG_LINE_TEXTURE, name);
}

static void want(wg_scene *scene, const char *expression, wg_place place, bool sizes_canvas)
{
    double number;
    wg_error reported_when_binding;
    const wg_expr *expr =
        wg_parse_number(expression, &number)
            ? NULL
            : wg_expr_parse(scene->arena, expression, place, &reported_when_binding);
    if (!expr)
        return;
    WG_EACH (const char *const, name, *wg_expr_names(expr)) {
        bool is_new = !is_the_scripts_own(scene, *name, sizes_canvas);
        WG_EACH (const wg_named, named, scene->named)
            is_new = is_new && strcmp(named->name, *name) != 0;
        if (is_new && scene->named.count < WG_DIRECTIVE_LIMIT)
            WG_SCENE_PUSH(scene, scene->named, (wg_named){*name, place, -1});
    }
}

void wg_names_want(wg_scene *scene, const char *expression, wg_place place)
{
    want(scene, expression, place, false);
}

const char *wg_names_init_snippet(wg_scene *scene, const char *init)
{
    static const char ours[] = "random";
    wg_text text = {0};
    for (const char *at = init; *at;) {
        size_t length = 0;
        while (wg_is_name_char(at[length]))
            length++;
        if (length == strlen(ours) && wg_starts_with(at, ours))
            wg_text_add(&text, "wg_");
        wg_text_add_bytes(&text, at, WG_MAX(length, 1));
        at += WG_MAX(length, 1);
    }
    const char *snippet = wg_arena_strdup(scene->arena, wg_text_string(&text));
    wg_text_free(&text);
    return snippet;
}

static void gather_pair(wg_scene *scene, wg_line_kind kind, const wg_pair *pair)
{
    static const char *const numeric[] = {"size",    "min",    "max",    "step",   "clear",
                                          "default", "value",  "values", "grid",   "block",
                                          "threads", "shared", "if",     "repeat", "bind"};
    if (wg_starts_with(pair->key, "init"))
        wg_strings_add(&scene->snippets, scene->arena, wg_names_init_snippet(scene, pair->value));
    if (strcmp(pair->key, "type") == 0)
        wg_strings_add(&scene->snippets, scene->arena, pair->value);
    if (wg_name_index(pair->key, numeric, WG_COUNT(numeric)) < 0)
        return;
    wg_strings items = wg_value_split(scene->arena, pair->value);
    WG_EACH (const char *const, item, items) {
        const char *colon = strcmp(pair->key, "bind") == 0 ? strchr(*item, ':') : NULL;
        want(scene, colon ? colon + 1 : *item, pair->place, kind == WG_LINE_CANVAS);
    }
}

void wg_names_gather(wg_scene *scene)
{
    for (wg_line_kind kind = WG_LINE_CANVAS; kind <= WG_LINE_SHOW; kind++)
        WG_EACH_LINE(line, scene->script, kind)
    WG_EACH (const wg_pair, pair, line->directive.pairs)
        gather_pair(scene, kind, pair);
    WG_EACH (const wg_named, named, scene->named)
        wg_strings_add(&scene->snippets, scene->arena, named->name);
    WG_EACH_LINE(line, scene->script, WG_LINE_PASS)
    wg_strings_add(&scene->snippets, scene->arena, line->directive.names.items[0]);
    if (scene->request.kernel)
        wg_strings_add(&scene->snippets, scene->arena, scene->request.kernel);
}

const char *wg_names_expanded(const wg_scene *scene, const char *snippet)
{
    int found = wg_strings_find(&scene->snippets, snippet);
    return found < 0 ? snippet : scene->source.expanded.items[found];
}

static bool is_named(const wg_scene *scene, const char *name)
{
    WG_EACH (const wg_named, named, scene->named)
        if (strcmp(named->name, name) == 0)
            return true;
    return wg_script_find(&scene->script, WG_LINE_PARAM, name) != NULL;
}

void wg_names_take_macros(wg_scene *scene)
{
    scene->plan.constants.count = 0;
    WG_EACH (const wg_source_macro, macro, scene->source.macros) {
        wg_error left_to_the_compiler;
        wg_number value;
        const wg_expr *expr =
            is_named(scene, macro->name)
                ? wg_expr_parse(scene->arena, macro->value, macro->place, &left_to_the_compiler)
                : NULL;
        if (expr && wg_expr_eval(expr, NULL, &value, &left_to_the_compiler))
            WG_SCENE_PUSH(scene, scene->plan.constants, (wg_constant){macro->name, value});
    }
}

// C++ for the name's value, or NULL if the file has no such constant.
static const char *expression_of(const wg_scene *scene, const char *name)
{
    static const char *const supplied[] = {"M_PI",    "M_E",     "M_SQRT2", "INT_MAX",
                                           "INT_MIN", "FLT_MAX", "FLT_MIN", "FLT_EPSILON"};
    const char *expanded = wg_names_expanded(scene, name);
    if (wg_starts_with(name, "sizeof(") || strcmp(expanded, name) != 0)
        return expanded;
    int found = wg_name_index(name, supplied, WG_COUNT(supplied));
    if (wg_strings_find(&scene->source.constants, name) >= 0 ||
        (found >= 0 && strcmp(supplied[found], name) == 0))
        return name;
    WG_EACH (const char *const, constant, scene->source.constants)
        if (wg_name_matches(*constant, name))
            return *constant;
    return NULL;
}

void wg_names_ask(wg_scene *scene)
{
    WG_EACH (wg_named, named, scene->named) {
        wg_number known;
        const char *expression = expression_of(scene, named->name);
        if (expression && !wg_plan_constant(&scene->plan, named->name, &known))
            named->row = wg_types_ask_number(&scene->types, expression, named->place);
    }
}

void wg_names_read(wg_scene *scene, const unsigned char *table)
{
    wg_number value;
    WG_EACH (const wg_named, named, scene->named)
        if (named->row >= 0 && wg_types_number(table, named->row, &value))
            WG_SCENE_PUSH(scene, scene->plan.constants, (wg_constant){named->name, value});
}
