// `texture` lines, the texture references of older CUDA, and the test picture.
#include <string.h>

#include "base/file.h"
#include "scene/bind/bind.h"

static wg_texture_plan test_picture(wg_scene *scene, const char *name, wg_place place)
{
    return (wg_texture_plan){.name = name,
                             .place = place,
                             .file = wg_data_path(scene->arena, "assets/photo.png"),
                             .buffer = -1};
}

static bool read_texel(wg_scene *scene, const wg_directive *line, wg_texture_plan *texture)
{
    const wg_type *type = NULL;
    WG_EACH (wg_type *const, each, scene->texel_types)
        type = !type && wg_name_matches(texture->name, (*each)->declared.name) ? *each : type;
    if (!type)
        return true;
    if (!type->channels)
        return WG_FAIL_AT(scene->error, texture->place,
                          "a texel is a number or a vector, and %s is neither",
                          type->declared.type);
    wg_format format = {0};
    texture->has_texel = true;
    texture->texel = (wg_array){.scalar = type->scalar, .channels = type->channels};
    bool ok = wg_scene_read_format(scene, line, &format);
    texture->texel.bgr = format.layout.bgr;
    return ok;
}

static bool read_line(wg_scene *scene, const wg_directive *line, wg_texture_plan *texture)
{
    const wg_pair *file = wg_directive_pair(line, "file"), *from = wg_directive_pair(line, "from");
    texture->buffer = from   ? wg_bind_find_buffer(scene, from->value, from->place)
                      : file ? -1
                             : wg_plan_buffer(&scene->plan, texture->name);
    if (from && texture->buffer < 0)
        return false;
    if (file || texture->buffer >= 0)
        texture->file = file ? wg_plan_file(&scene->plan, file) : NULL;
    if (line) {
        texture->place = line->place;
        WG_EACH (const wg_pair, pair, line->pairs)
            if (wg_sampler_has_mode(pair->key) &&
                !wg_sampler_set_mode(&texture->sampler, pair, scene->error))
                return false;
    }
    return read_texel(scene, line, texture) &&
           wg_scene_read_extent(scene, wg_directive_pair(line, "size"), &texture->size);
}

static const wg_directive *line_for(const wg_scene *scene, const char *qualified)
{
    WG_EACH_LINE(line, scene->script, WG_LINE_TEXTURE)
    if (wg_name_matches(qualified, line->name))
        return &line->directive;
    return NULL;
}

int wg_bind_texture(wg_scene *scene, const char *name, wg_place place)
{
    if (wg_plan_texture(&scene->plan, name) < 0)
        WG_SCENE_PUSH(scene, scene->plan.textures, test_picture(scene, name, place));
    return wg_plan_texture(&scene->plan, name);
}

// They are made before any argument is bound, since NAME_width may come before NAME.
static void add_unnamed(wg_scene *scene, const wg_site *site)
{
    WG_EACH (wg_type *const, argument, site->arguments) {
        const char *name = (*argument)->declared.name;
        if (*name && wg_type_is_texture(*argument) && !wg_site_target(scene, site, name))
            wg_bind_texture(scene, name, (*argument)->declared.place);
    }
}

bool wg_bind_textures(wg_scene *scene)
{
    WG_EACH (const wg_source_texture, old, scene->source.textures) {
        wg_texture_plan texture = test_picture(scene, old->name, old->place);
        texture.dimensions = old->dimensions;
        texture.sampler = old->sampler;
        if (!read_line(scene, line_for(scene, old->name), &texture))
            return false;
        WG_SCENE_PUSH(scene, scene->plan.textures, texture);
    }
    WG_EACH_LINE(line, scene->script, WG_LINE_TEXTURE)
    {
        if (wg_plan_texture(&scene->plan, line->name) >= 0)
            continue;
        wg_texture_plan texture = test_picture(scene, line->name, line->directive.place);
        if (!read_line(scene, &line->directive, &texture))
            return false;
        WG_SCENE_PUSH(scene, scene->plan.textures, texture);
    }
    WG_EACH (const wg_site, site, scene->sites)
        add_unnamed(scene, site);
    return true;
}

bool wg_bind_check_textures(wg_scene *scene)
{
    WG_EACH (const wg_written, written, scene->expressions) {
        WG_EACH (const char *const, name, *wg_expr_names(written->expr)) {
            const char *owner = wg_name_side_owner(scene, *name);
            if (owner)
                wg_strings_add(&scene->used_textures, scene->arena, owner);
        }
    }
    WG_EACH (const wg_texture_plan, texture, scene->plan.textures) {
        if (wg_strings_find(&scene->used_textures, texture->name) >= 0 ||
            wg_kernels_mention(scene, texture->name))
            continue;
        wg_strings names = wg_kernels_argument_names(scene);
        return WG_FAIL_AT(scene->error, texture->place, "no kernel takes texture '%s'%s",
                          texture->name,
                          wg_name_hint(texture->name, names.items, names.count).text);
    }
    return true;
}
