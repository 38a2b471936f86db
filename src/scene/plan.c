// Looking things up in a plan, and setting them.
#include <string.h>

#include "base/file.h"
#include "scene/state.h"

const wg_preset *wg_plan_preset(const wg_plan *plan, const char *name)
{
    WG_EACH (const wg_preset, preset, plan->presets)
        if (strcmp(preset->name, name) == 0)
            return preset;
    return NULL;
}

int wg_plan_buffer(const wg_plan *plan, const char *name)
{
    for (int i = 0; i < plan->buffers.count; i++)
        if (strcmp(plan->buffers.items[i].name, name) == 0)
            return i;
    return -1;
}

int wg_plan_texture(const wg_plan *plan, const char *name)
{
    for (int i = 0; i < plan->textures.count; i++)
        if (wg_name_matches(plan->textures.items[i].name, name))
            return i;
    return -1;
}

bool wg_plan_constant(const wg_plan *plan, const char *name, wg_number *value)
{
    WG_EACH (const wg_constant, constant, plan->constants) {
        if (strcmp(constant->name, name) == 0) {
            *value = constant->value;
            return true;
        }
    }
    return false;
}

// Which of the param's scalars `name` means, or -1.
static int component_of(const wg_param *param, const char *name)
{
    static const char axes[] = "xyzw";
    if (*name != *param->name || !wg_starts_with(name, param->name))
        return -1;
    const char *rest = name + strlen(param->name);
    if (!*rest)
        return param->count == 1 ? 0 : -1;
    const char *axis = rest[0] == '.' && rest[1] && !rest[2] ? strchr(axes, rest[1]) : NULL;
    return axis && axis - axes < param->count ? (int)(axis - axes) : -1;
}

static bool look_in_params(const wg_plan *plan, const char *name, wg_number *value)
{
    WG_EACH (const wg_param, param, plan->params) {
        int component = component_of(param, name);
        // A #define counts as it was compiled, and `param time value=time` means the built-in one.
        if (component < 0 || param->recompiles ||
            (param->computed && wg_strings_find(wg_expr_names(param->computed), name) >= 0))
            continue;
        double real = param->values[component];
        bool is_whole = !wg_scalar_is_float(param->scalar) && real < 0x1p63;
        *value = is_whole ? wg_integer((int64_t)real) : wg_real(real);
        return true;
    }
    return false;
}

bool wg_plan_lookup(const wg_plan *plan, const char *name, wg_number *value)
{
    if (look_in_params(plan, name, value))
        return true;
    WG_EACH (const wg_param, param, plan->params) {
        int choice = wg_strings_find(&param->choices, name);
        if (choice >= 0) {
            *value = wg_integer(choice);
            return true;
        }
    }
    return wg_plan_constant(plan, name, value);
}

static bool look_in_plan(const wg_scope *scope, const char *name, wg_number *value)
{
    return wg_plan_lookup(((const wg_plan_scope *)scope)->plan, name, value);
}

wg_plan_scope wg_plan_scope_of(const wg_plan *plan)
{
    return (wg_plan_scope){{look_in_plan}, plan};
}

wg_array wg_field_of(wg_array structs, const wg_field *field)
{
    wg_array array = wg_array_resolve(structs);
    array.data = (unsigned char *)array.data + field->offset;
    array.scalar = field->scalar;
    array.channels = field->channels;
    return array;
}

// A file that is nowhere is named as in the first folder, for the error that reading it gives.
static const char *find_file(wg_plan *plan, const char *name, const char *first, const char *second)
{
    const char *const folders[] = {first, second, wg_data_path(&plan->arena, "assets")};
    for (int i = 0; i < WG_COUNT(folders); i++) {
        const char *path = wg_path_join(&plan->arena, folders[i], name);
        if (wg_file_exists(path))
            return path;
    }
    return wg_path_join(&plan->arena, first, name);
}

const char *wg_plan_file(wg_plan *plan, const wg_pair *pair)
{
    return find_file(plan, pair->value, wg_path_folder(&plan->arena, plan->path),
                     wg_path_folder(&plan->arena, pair->place.file));
}

enum { FILTER, ADDRESS, COORDS, READ, MEMORY, MODES };
static const char *const mode_keys[MODES] = {"filter", "address", "coords", "read", "memory"};

bool wg_sampler_has_mode(const char *key)
{
    return wg_name_index(key, mode_keys, MODES) >= 0;
}

// One mode serves every axis that has none of its own.
static bool set_addresses(wg_sampler *sampler, const wg_pair *pair, wg_error *error)
{
    static const char *const names[] = {"wrap", "clamp", "mirror", "border"};
    wg_arena scratch = {0};
    wg_strings items = wg_value_split(&scratch, pair->value);
    bool ok =
        items.count <= 3 ||
        WG_FAIL_AT(error, pair->place, "address= takes one mode for each of three axes at most");
    for (int axis = 0, mode = 0; ok && axis < 3; axis++) {
        wg_pair one = {pair->key, items.items[WG_MIN(axis, items.count - 1)], pair->place};
        ok = wg_pair_choose(&one, names, WG_COUNT(names), &mode, error);
        sampler->address[axis] = (wg_address)mode;
    }
    wg_arena_free(&scratch);
    return ok;
}

bool wg_sampler_set_mode(wg_sampler *sampler, const wg_pair *pair, wg_error *error)
{
    static const char *const names[MODES][2] = {[FILTER] = {"linear", "point"},
                                                [COORDS] = {"normalized", "texel"},
                                                [READ] = {"float", "element"},
                                                [MEMORY] = {"array", "linear"}};
    int key = wg_name_index(pair->key, mode_keys, MODES), second = 0;
    if (key < 0)
        return WG_FAIL_AT(error, pair->place, "a texture has no mode '%.60s'%s", pair->key,
                          wg_name_hint(pair->key, mode_keys, MODES).text);
    wg_sampler set = *sampler;
    if (key == ADDRESS ? !set_addresses(&set, pair, error)
                       : !wg_pair_choose(pair, names[key], 2, &second, error))
        return false;
    set.filter = key == FILTER ? (wg_filter)second : set.filter;
    set.texel_coords = key == COORDS ? second : set.texel_coords;
    set.read_element = key == READ ? second : set.read_element;
    set.linear_memory = key == MEMORY ? second : set.linear_memory;
    *sampler = set;
    return true;
}

static bool refuse_name(const wg_plan *plan, const char *name, wg_error *error)
{
    wg_strings names = {0};
    WG_EACH (const wg_param, param, plan->params)
        WG_PUSH(names, param->name);
    WG_EACH (const wg_texture_plan, texture, plan->textures)
        WG_PUSH(names, texture->name);
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        WG_PUSH(names, buffer->name);
    WG_FAIL(error, WG_BAD_USAGE, "the scene has no param, texture or buffer '%.60s'%s", name,
            wg_name_hint(name, names.items, names.count).text);
    free(names.items);
    return false;
}

static bool set_mode(wg_plan *plan, const char *name, const char *value, wg_error *error)
{
    const char *dot = strrchr(name, '.');
    char *owner = wg_strdup(name);
    owner[dot ? dot - name : 0] = '\0';
    int texture = dot && *owner ? wg_plan_texture(plan, owner) : -1;
    free(owner);
    if (texture < 0)
        return refuse_name(plan, name, error);
    if (wg_sampler_set_mode(&plan->textures.items[texture].sampler, &(wg_pair){dot + 1, value, {0}},
                            error))
        return true;
    error->status = WG_BAD_USAGE;
    return false;
}

bool wg_plan_set(wg_plan *plan, const char *name, const char *value, wg_error *error)
{
    wg_param *param = wg_params_find(&plan->params, name);
    if (param)
        return wg_param_set_text(param, value, error);
    int buffer = wg_plan_buffer(plan, name), texture = *name ? wg_plan_texture(plan, name) : -1;
    if (buffer < 0 && texture < 0)
        return set_mode(plan, name, value, error);
    const char *file = wg_arena_strdup(
        &plan->arena, find_file(plan, value, ".", wg_path_folder(&plan->arena, plan->path)));
    if (!wg_file_exists(file))
        return WG_FAIL(error, WG_BAD_SCENE, "%s takes a file, and there is none called '%s'", name,
                       value);
    if (buffer >= 0)
        plan->buffers.items[buffer].file = file;
    else
        plan->textures.items[texture].file = file;
    return true;
}
