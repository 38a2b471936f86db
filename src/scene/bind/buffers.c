// `buffer` and `show` lines.
#include <string.h>

#include "scene/bind/bind.h"

// `float A[H][W]` is of size=W,H. A pointer's first extent is only in its spelling.
static const char *size_of_array(wg_scene *scene, const wg_type *type)
{
    const wg_strings *spelled = &type->declared.extents;
    if (type->is_pointer && (!spelled->count || !*spelled->items[0]))
        return NULL;
    const char *size = type->is_pointer ? spelled->items[0] : type->rank ? NULL : "1";
    for (int i = 0; i < type->rank; i++)
        size = WG_SCENE_TEXT(scene, "%d%s%s", type->extents[i], size ? "," : "", size ? size : "");
    return size;
}

static bool read_size(wg_scene *scene, const wg_draft *draft, wg_buffer_plan *buffer)
{
    const wg_pair *written = wg_directive_pair(draft->line, "size");
    if (written || buffer->file)
        return wg_scene_read_extent(scene, written, &buffer->size);
    bool is_array = draft->shape && (draft->shape->is_pointer || buffer->variable >= 0);
    const char *size = is_array ? size_of_array(scene, draft->shape) : NULL;
    if (size)
        return wg_scene_read_extent(scene, &(wg_pair){"size", size, buffer->place}, &buffer->size);
    return buffer->values.count ||
           WG_FAIL_AT(
               scene->error, buffer->place,
               "buffer '%s' has no size; add size=X[,Y[,Z]], values= or file=", buffer->name);
}

static bool read_values(wg_scene *scene, const wg_pair *pair, wg_buffer_plan *buffer)
{
    if (!pair)
        return true;
    wg_strings items = wg_value_split(scene->arena, pair->value);
    WG_EACH (const char *const, item, items) {
        wg_number number;
        if (!wg_parse_number(*item, &number.real) &&
            !wg_scene_constant(scene, *item, pair->place, &number))
            return false;
        WG_SCENE_PUSH(scene, buffer->values, number.real);
    }
    return true;
}

static bool read_element(wg_scene *scene, const wg_draft *draft, wg_buffer_plan *buffer)
{
    wg_element *element = &buffer->element;
    wg_format format = {0};
    *element = wg_type_element(scene->arena, draft->type);
    if (!element->bytes)
        return WG_FAIL_AT(
            scene->error, buffer->place,
            "'%s' is of type %s, which does not tell what it holds; add type=float or the like",
            buffer->name, draft->type->declared.type);
    if (!wg_scene_read_format(scene, draft->line, &format) ||
        !wg_scene_read_planar(scene, draft->line, &element->layout))
        return false;
    element->layout.bgr = format.layout.bgr;
    if (element->opaque && (buffer->values.count || element->layout.planar ||
                            (buffer->file && !wg_ends_with(buffer->file, ".raw"))))
        return WG_FAIL_AT(
            scene->error, buffer->place,
            "%s is not made of one kind of number, so fill '%s' with init.FIELD= or a start pass",
            element->type, buffer->name);
    return true;
}

static int variable_of(const wg_scene *scene, const wg_draft *draft)
{
    for (int i = 0; i < scene->variable_types.count; i++)
        if (scene->variable_types.items[i] == draft->shape && !draft->shape->is_pointer)
            return i;
    return -1;
}

static bool bind_buffer(wg_scene *scene, const wg_draft *draft)
{
    static const char *const resets[] = {"never", "frame"};
    const wg_directive *line = draft->line;
    const wg_pair *file = wg_directive_pair(line, "file");
    wg_buffer_plan buffer = {.name = draft->name,
                             .place = line ? line->place : draft->type->declared.place,
                             .file = file ? wg_plan_file(&scene->plan, file) : NULL,
                             .init_kernel = draft->init_kernel,
                             .init_text = "",
                             .variable = variable_of(scene, draft)};
    int each_frame = 0;
    if (!read_values(scene, wg_directive_pair(line, "values"), &buffer) ||
        !read_element(scene, draft, &buffer) || !read_size(scene, draft, &buffer) ||
        !wg_pair_choose(wg_directive_pair(line, "reset"), resets, WG_COUNT(resets), &each_frame,
                        scene->error))
        return false;
    buffer.reset_each_frame = each_frame;
    for (int i = 0; line && i < line->pairs.count; i++) {
        const wg_pair *pair = &line->pairs.items[i];
        if (wg_starts_with(pair->key, "init"))
            buffer.init_text = WG_SCENE_TEXT(
                scene, "%s%s%s=%s", buffer.init_text, *buffer.init_text ? " " : "", pair->key,
                wg_names_expanded(scene, wg_names_init_snippet(scene, pair->value)));
    }
    WG_SCENE_PUSH(scene, scene->plan.buffers, buffer);
    return true;
}

bool wg_bind_buffers(wg_scene *scene)
{
    WG_EACH (const wg_draft, draft, scene->drafts)
        if (!bind_buffer(scene, draft))
            return false;
    return true;
}

int wg_bind_find_buffer(wg_scene *scene, const char *name, wg_place place)
{
    int index = wg_plan_buffer(&scene->plan, name);
    if (index >= 0)
        return index;
    wg_strings names = {0};
    WG_EACH (const wg_buffer_plan, buffer, scene->plan.buffers)
        WG_SCENE_PUSH(scene, names, buffer->name);
    WG_FAIL_AT(scene->error, place, "there is no buffer '%.60s'%s", name,
               names.count ? wg_name_hint(name, names.items, names.count).text
                           : "; add a `buffer` line for it");
    return -1;
}

static bool bind_show(wg_scene *scene, const wg_line *line, int row)
{
    static const char *const views[] = {"auto", "table", "plot", "image", "points"};
    wg_show_plan show = {.buffer = wg_bind_find_buffer(scene, line->name, line->directive.place),
                         .row = row};
    int as = WG_SHOW_AUTO;
    if (show.buffer < 0 || !wg_scene_read_palette(scene, &line->directive, &show.palette) ||
        !wg_pair_choose(wg_directive_pair(&line->directive, "as"), views, WG_COUNT(views), &as,
                        scene->error))
        return false;
    show.as = (wg_show_as)as;
    const wg_element *element = &scene->plan.buffers.items[show.buffer].element;
    if (as == WG_SHOW_POINTS &&
        (element->layout.scalar != WG_FLOAT32 || element->layout.channels < 2 ||
         element->layout.channels > 4 || element->layout.planar))
        return WG_FAIL_AT(scene->error, line->directive.place,
                          "as=points needs float2, float3 or float4, but '%s' holds %s", line->name,
                          element->type);
    WG_SCENE_PUSH(scene, scene->plan.shows, show);
    return true;
}

bool wg_bind_shows(wg_scene *scene)
{
    int row = -1, written_row = -1;
    WG_EACH_LINE(line, scene->script, WG_LINE_SHOW)
    {
        row += line->row != written_row;
        written_row = line->row;
        if (!bind_show(scene, line, row))
            return false;
    }
    for (int i = 0; row < 0 && !scene->plan.canvas.used && i < scene->plan.buffers.count; i++)
        WG_SCENE_PUSH(scene, scene->plan.shows, (wg_show_plan){.buffer = i, .row = i / 3});
    return true;
}
