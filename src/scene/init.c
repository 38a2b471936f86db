// `init=` is CUDA C, so it becomes a kernel of the unit.
#include <string.h>

#include "scene/state.h"

static bool is_init(const wg_pair *pair)
{
    return wg_starts_with(pair->key, "init");
}

// FNV-1a. Each buffer has random numbers of its own.
static unsigned long long seed_of(const char *name)
{
    unsigned long long hash = 0xCBF29CE484222325U;
    for (; *name; name++)
        hash = (hash ^ (unsigned char)*name) * 0x100000001B3U;
    return hash;
}

static void write_assignment(wg_scene *scene, const wg_pair *pair, wg_text *unit)
{
    const char *field = pair->key + strlen("init");
    const char *value = wg_names_expanded(scene, wg_names_init_snippet(scene, pair->value));
    wg_line_directive(unit, pair->place);
    if (*value == '{')
        wg_text_printf(unit, "\nwg_element%s = %s;\n", field, value);
    else
        wg_text_printf(unit, "\nwg_types::assign(wg_element%s, (%s));\n", field, value);
}

void wg_init_write(wg_scene *scene, wg_draft *draft, wg_text *unit)
{
    bool has_init = false;
    if (draft->line)
        WG_EACH (const wg_pair, pair, draft->line->pairs)
            has_init |= is_init(pair);
    if (!has_init)
        return;
    const char *layout = wg_directive_value(draft->line, "layout");
    bool planar = layout && strcasecmp(layout, "planar") == 0;
    draft->init_kernel = scene->unit.kernels.count;
    const char *name = WG_SCENE_TEXT(scene, "wg_init_%d", draft->init_kernel);
    WG_SCENE_PUSH(scene, scene->unit.kernels,
                  (wg_unit_kernel){WG_SCENE_TEXT(scene, "&%s", name),
                                   WG_SCENE_TEXT(scene, "init of %s", draft->name), false});
    wg_text_printf(
        unit,
        "#line 1 \"<warpglass>\"\n"
        "__global__ void %s(wg_types::element<%s> *wg_data, int wg_x, int wg_y, int wg_z) {\n"
        "const unsigned wg_index = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "if (wg_index >= (unsigned)(wg_x * wg_y * wg_z)) return;\n"
        "[[maybe_unused]] const int i = (int)wg_index, x = i %% wg_x, y = i / wg_x %% wg_y, z = i "
        "/ wg_x / wg_y;\n"
        "[[maybe_unused]] auto wg_random = [=](int k) { return wg_types::random(%lluull, i, k); "
        "};\n",
        name, draft->type->alias, seed_of(draft->name));
    if (planar)
        wg_text_printf(unit, "wg_types::element<%s> wg_element = {};\n", draft->type->alias);
    else
        wg_text_add(unit, "auto &wg_element = wg_data[i];\n");
    WG_EACH (const wg_pair, pair, draft->line->pairs)
        if (is_init(pair))
            write_assignment(scene, pair, unit);
    wg_text_printf(unit, "#line 1 \"<warpglass>\"\n%s}\n",
                   planar ? "wg_types::store_planar(wg_data, i, wg_x * wg_y * wg_z, wg_element);"
                          : "");
}
