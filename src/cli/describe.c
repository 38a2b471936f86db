#include <stdio.h>

#include "cli/cli.h"

static const char *extent_text(wg_arena *arena, const wg_extent *extent)
{
    const char *text = "";
    for (int i = 0; i < extent->count; i++)
        text = wg_arena_printf(arena, "%s%s%s", text, i ? "," : "", wg_expr_text(extent->axes[i]));
    return text;
}

static cJSON *add_object(cJSON *list, const char *name)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", name);
    cJSON_AddItemToArray(list, object);
    return object;
}

static void add_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObject(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_size(cJSON *object, const wg_array *array)
{
    wg_array whole = wg_array_resolve(*array);
    const int size[] = {whole.width, whole.height, whole.depth};
    cJSON_AddItemToObject(object, "size", cJSON_CreateIntArray(size, 3));
}

static cJSON *values_json(const wg_param *param, const double *values)
{
    if (param->count == 1)
        return wg_json_number(values[0], param->scalar);
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < param->count; i++)
        cJSON_AddItemToArray(list, wg_json_number(values[i], param->scalar));
    return list;
}

static void add_param(cJSON *list, const wg_param *param)
{
    cJSON *json = add_object(list, param->name);
    add_text(json, "type", param->type);
    cJSON_AddItemToObject(json, "default", values_json(param, param->defaults));
    cJSON_AddItemToObject(json, "min", wg_json_number(param->min, param->scalar));
    cJSON_AddItemToObject(json, "max", wg_json_number(param->max, param->scalar));
    cJSON_AddItemToObject(json, "value", values_json(param, param->values));
    add_text(json, "help", param->help);
    if (param->choices.count)
        cJSON_AddItemToObject(json, "choices",
                              cJSON_CreateStringArray(param->choices.items, param->choices.count));
    if (param->computed)
        add_text(json, "computed", wg_expr_text(param->computed));
}

static const char *texture_source(const wg_plan *plan, const wg_texture_plan *texture)
{
    return texture->file ? texture->file : plan->buffers.items[texture->buffer].name;
}

typedef struct {
    const char *filter, *address, *coords, *read, *memory;
} mode_names;

static mode_names modes_of(const wg_run *run, int texture)
{
    static const char *const addresses[] = {"wrap", "clamp", "mirror", "border"};
    const char *note;
    wg_sampler s = wg_engine_sampler(run->engine, texture, &note);
    return (mode_names){s.filter == WG_FILTER_POINT ? "point" : "linear", addresses[s.address[0]],
                        s.texel_coords ? "texel" : "normalized",
                        s.read_element ? "element" : "float", s.linear_memory ? "linear" : "array"};
}

static void add_texture(cJSON *list, const wg_run *run, int index)
{
    const wg_texture_plan *texture = &run->plan->textures.items[index];
    wg_array texels = wg_engine_texels(run->engine, index);
    mode_names modes = modes_of(run, index);
    cJSON *json = add_object(list, texture->name);
    add_text(json, texture->file ? "file" : "from", texture_source(run->plan, texture));
    add_size(json, &texels);
    add_text(json, "filter", modes.filter);
    add_text(json, "address", modes.address);
    add_text(json, "coords", modes.coords);
    add_text(json, "read", modes.read);
    add_text(json, "memory", modes.memory);
}

static void add_pass(cJSON *list, const wg_run *run, int index)
{
    const wg_pass_plan *pass = &run->plan->passes.items[index];
    wg_launch launch = wg_engine_launch(run->engine, index);
    cJSON *json = add_object(list, pass->label);
    add_text(json, "kernel", pass->kernel_name);
    add_text(json, "when", pass->at_start ? "start" : "frame");
    cJSON_AddItemToObject(json, "grid", cJSON_CreateIntArray(launch.grid, 3));
    cJSON_AddItemToObject(json, "block", cJSON_CreateIntArray(launch.block, 3));
    cJSON *bindings = cJSON_AddArrayToObject(json, "bindings");
    WG_EACH (const wg_binding, binding, pass->bindings) {
        cJSON *argument = add_object(bindings, binding->argument);
        add_text(argument, "type", binding->type);
        add_text(argument, "gets", binding->gets);
        add_text(argument, "rule", binding->rule);
    }
}

static void print_json(const wg_run *run)
{
    const wg_plan *plan = run->plan;
    cJSON *json = cJSON_CreateObject();
    add_text(json, "title", plan->title);
    add_text(json, "text", plan->text);
    cJSON *list = cJSON_AddArrayToObject(json, "params");
    WG_EACH (const wg_param, param, plan->params)
        add_param(list, param);
    list = cJSON_AddArrayToObject(json, "buffers");
    for (int i = 0; i < plan->buffers.count; i++) {
        wg_array array = wg_engine_buffer(run->engine, i);
        cJSON *buffer = add_object(list, plan->buffers.items[i].name);
        add_text(buffer, "type", plan->buffers.items[i].element.type);
        add_size(buffer, &array);
    }
    list = cJSON_AddArrayToObject(json, "textures");
    for (int i = 0; i < plan->textures.count; i++)
        add_texture(list, run, i);
    list = cJSON_AddArrayToObject(json, "passes");
    for (int i = 0; i < plan->passes.count; i++)
        add_pass(list, run, i);
    list = cJSON_AddArrayToObject(json, "presets");
    WG_EACH (const wg_preset, preset, plan->presets)
        add_object(list, preset->name);
    wg_cli_print_json(json);
}

static void print_param(const wg_param *param)
{
    wg_text text = {0};
    if (param->computed)
        wg_text_add(&text, wg_expr_text(param->computed));
    else
        wg_param_format(param, param->values, &text);
    for (int i = 0; i < param->choices.count; i++)
        wg_text_printf(&text, "%s%s%s", i ? ", " : " (", param->choices.items[i],
                       i + 1 == param->choices.count ? ")" : "");
    if (!param->choices.count && (param->has_min || param->has_max))
        wg_text_printf(&text, " (%g to %g)", param->min, param->max);
    printf("param    %s %s = %s%s%s\n", param->type, param->name, text.data,
           param->help[0] ? "  // " : "", param->help);
    wg_text_free(&text);
}

static void print_size(wg_array array)
{
    printf("%d", array.width);
    if (array.height > 1 || array.depth > 1)
        printf(" x %d", array.height);
    if (array.depth > 1)
        printf(" x %d", array.depth);
}

static void print_pass(wg_arena *arena, const wg_run *run, int index)
{
    const wg_pass_plan *pass = &run->plan->passes.items[index];
    wg_launch launch = wg_engine_launch(run->engine, index);
    const int *grid = launch.grid, *block = launch.block;
    printf("pass     %s: %s", pass->label, pass->kernel_name);
    if (grid[0])
        printf("<<<(%d,%d,%d), (%d,%d,%d)>>>", grid[0], grid[1], grid[2], block[0], block[1],
               block[2]);
    if (pass->threads.count)
        printf(" threads=%s", extent_text(arena, &pass->threads));
    if (pass->condition)
        printf(" if=%s", wg_expr_text(pass->condition));
    puts(pass->at_start ? " when=start" : "");
    WG_EACH (const wg_binding, binding, pass->bindings)
        printf("           %-14s %-26s %s\n", binding->argument, binding->gets, binding->rule);
}

static void print_text(wg_arena *arena, const wg_run *run)
{
    const wg_plan *plan = run->plan;
    printf("%s\n\n", plan->title);
    WG_EACH (const wg_param, param, plan->params)
        print_param(param);
    for (int i = 0; i < plan->buffers.count; i++) {
        printf("buffer   %s %s: ", plan->buffers.items[i].element.type,
               plan->buffers.items[i].name);
        print_size(wg_engine_buffer(run->engine, i));
        putchar('\n');
    }
    for (int i = 0; i < plan->textures.count; i++) {
        mode_names m = modes_of(run, i);
        printf("texture  %s: ", plan->textures.items[i].name);
        print_size(wg_engine_texels(run->engine, i));
        printf(" from %s; filter=%s address=%s coords=%s read=%s memory=%s\n",
               texture_source(plan, &plan->textures.items[i]), m.filter, m.address, m.coords,
               m.read, m.memory);
    }
    for (int i = 0; i < plan->passes.count; i++)
        print_pass(arena, run, i);
    WG_EACH (const wg_preset, preset, plan->presets)
        printf("preset   %s\n", preset->name);
}

static bool describe(wg_cli *cli, wg_run *run, wg_error *error)
{
    (void)error;
    if (cli->json)
        print_json(run);
    else
        print_text(&cli->session.arena, run);
    return true;
}

bool wg_cli_describe(wg_cli *cli, wg_error *error)
{
    return wg_cli_with_run(cli, describe, error);
}
