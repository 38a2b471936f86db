// __constant__ and __device__ variables that lines name.
#include <string.h>

#include "scene/bind/bind.h"

static const wg_source_variable *source_of(const wg_scene *scene, const char *name)
{
    WG_EACH (const wg_source_variable, variable, scene->source.variables)
        if (strcmp(variable->declared.name, name) == 0)
            return variable;
    return NULL;
}

static bool is_a_buffer(const wg_plan *plan, int variable)
{
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        if (buffer->variable == variable)
            return true;
    return false;
}

static bool is_reached(const wg_plan *plan, int variable)
{
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        WG_EACH (const int, index, pass->variables)
            if (*index == variable)
                return true;
    return false;
}

// A line may leave the namespace out.
static const char *name_in_lines(const wg_scene *scene, const char *qualified)
{
    const char *colon = strrchr(qualified, ':');
    for (wg_line_kind kind = WG_LINE_PARAM; kind <= WG_LINE_TEXTURE; kind++)
        if (wg_script_find(&scene->script, kind, qualified))
            return qualified;
    return colon ? colon + 1 : qualified;
}

static bool bind_variable(wg_scene *scene, int index)
{
    wg_variable_plan *variable = &scene->plan.variables.items[index];
    const wg_type *type = scene->variable_types.items[index];
    const wg_source_variable *source = source_of(scene, variable->name);
    wg_binder binder = {.scene = scene, .fills = &variable->fills, .only_named = true};
    wg_slot slot = {type, name_in_lines(scene, variable->name), 0,
                    source ? source->initializer : NULL};
    if (is_a_buffer(&scene->plan, index))
        return true;
    // An old texture reference is already a texture, whatever names it.
    wg_bind_result result = source ? wg_bind_named(&binder, slot) : WG_BIND_UNNAMED;
    if (result != WG_BIND_UNNAMED)
        return result == WG_BIND_DONE;
    if ((wg_type_is_texture(type) || (type->fields.count && !type->is_pointer)) &&
        !wg_bind_unnamed(&binder, slot))
        return false;
    if (!variable->fills.count && !variable->is_state && !slot.initializer &&
        is_reached(&scene->plan, index))
        WG_SCENE_NOTE(scene, true, type->declared.place,
                      "'%s' stays zero, since the host code that would fill it does not run. "
                      "Add:\n// wg: %s %s%s",
                      slot.name, type->rank || type->is_pointer ? "buffer" : "param", slot.name,
                      type->is_pointer ? " size=..."
                      : !type->rank    ? ""
                      : type->channels ? " init=..."
                                       : " init.FIELD=...");
    return true;
}

// A GPU's assembler refuses more, so the cpu back end must too.
static bool check_constant_memory(wg_scene *scene)
{
    enum { LIMIT = 64 << 10 };
    size_t total = 0;
    const wg_type *largest = NULL;
    for (int i = 0; i < scene->plan.variables.count; i++) {
        const wg_type *type = scene->variable_types.items[i];
        if (scene->plan.variables.items[i].is_state)
            continue;
        total += type->bytes;
        largest = !largest || type->bytes > largest->bytes ? type : largest;
    }
    return total <= LIMIT || !largest ||
           WG_FAIL_AT(scene->error, largest->declared.place,
                      "the __constant__ variables take %zu bytes, and constant memory holds %d (64 "
                      "KB); make '%s' a buffer or a texture",
                      total, LIMIT, largest->declared.name);
}

bool wg_bind_variables(wg_scene *scene)
{
    for (int i = 0; i < scene->plan.variables.count; i++)
        if (!bind_variable(scene, i))
            return false;
    return check_constant_memory(scene);
}
