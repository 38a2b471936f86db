// Binds one argument, variable or field.
#include <string.h>

#include "scene/bind/bind.h"

enum { MOST_STRUCTS = 64 }; // in an array that is given a control for each field

static void tell(wg_binder *binder, wg_slot slot, const char *gets, const char *rule)
{
    if (binder->pass)
        WG_SCENE_PUSH(binder->scene, binder->pass->bindings,
                      (wg_binding){slot.name, slot.type->declared.type, gets, rule});
}

static void fill(wg_binder *binder, wg_fill part)
{
    WG_SCENE_PUSH(binder->scene, *binder->fills, part);
}

static wg_place place_of(const wg_binder *binder, wg_slot slot)
{
    const wg_pair *bind = wg_directive_pair(binder->site ? binder->site->line : NULL, "bind");
    return bind && wg_site_target(binder->scene, binder->site, slot.name)
               ? bind->place
               : slot.type->declared.place;
}

bool wg_bind_to_canvas(wg_binder *binder, wg_slot slot, const char *rule)
{
    fill(binder, (wg_fill){.offset = slot.offset,
                           .origin = WG_FROM_CANVAS,
                           .writable = !slot.type->is_const,
                           .channels = slot.type->channels});
    tell(binder, slot, "the canvas", rule);
    return wg_bind_canvas_pointer(binder->scene, slot.type, slot.name);
}

static bool fill_expr(wg_binder *binder, wg_slot slot, int channel, const char *text)
{
    const wg_expr *expr = wg_scene_expr(binder->scene, text, place_of(binder, slot));
    fill(binder,
         (wg_fill){.offset = slot.offset + (size_t)channel * wg_scalar_size(slot.type->scalar),
                   .origin = WG_FROM_EXPR,
                   .expr = expr,
                   .scalar = slot.type->scalar});
    return expr != NULL;
}

bool wg_bind_to_expr(wg_binder *binder, wg_slot slot, const char *text, const char *gets,
                     const char *rule)
{
    tell(binder, slot, gets, rule);
    for (int channel = 0; channel < slot.type->channels; channel++)
        if (!fill_expr(binder, slot, channel, text))
            return false;
    return true;
}

bool wg_bind_to_mouse(wg_binder *binder, wg_slot slot, const char *rule)
{
    static const char *const parts[] = {"mouse.x", "mouse.y", "mouse.z", "mouse.w"};
    tell(binder, slot, "the mouse", rule);
    for (int channel = 0; channel < slot.type->channels; channel++)
        if (!fill_expr(binder, slot, channel, parts[channel]))
            return false;
    return true;
}

static bool to_buffer(wg_binder *binder, wg_slot slot, const char *name, const char *rule)
{
    int index = wg_bind_find_buffer(binder->scene, name, place_of(binder, slot));
    fill(binder, (wg_fill){.offset = slot.offset,
                           .origin = WG_FROM_BUFFER,
                           .index = index,
                           .writable = !slot.type->is_const,
                           .channels = slot.type->channels});
    tell(binder, slot, WG_SCENE_TEXT(binder->scene, "buffer %s", name), rule);
    return index >= 0;
}

static bool to_texture(wg_binder *binder, wg_slot slot, const char *name, const char *rule)
{
    wg_scene *scene = binder->scene;
    int index = wg_bind_texture(scene, name, slot.type->declared.place);
    wg_strings_add(&scene->used_textures, scene->arena, scene->plan.textures.items[index].name);
    fill(binder, (wg_fill){.offset = slot.offset, .origin = WG_FROM_TEXTURE, .index = index});
    tell(binder, slot, WG_SCENE_TEXT(scene, "texture %s", name), rule);
    return true;
}

// A struct of one kind of number can be one param too.
static bool to_param(wg_binder *binder, wg_slot slot, const char *name, const char *rule)
{
    wg_scene *scene = binder->scene;
    const wg_type *type = slot.type;
    wg_element element = wg_type_element(scene->arena, type);
    if (element.opaque)
        return WG_FAIL_AT(scene->error, place_of(binder, slot),
                          "'%s' is of type %s, which is not made of one kind of number, so it "
                          "cannot be one param",
                          slot.name, type->declared.type);
    size_t count = wg_type_count(type);
    const char *spelling =
        count > 1 ? WG_SCENE_TEXT(scene, "%s[%zu]", element.type, count) : element.type;
    if (count == 1 && type->channels == 1)
        spelling = wg_scalar_name(type->scalar);
    int index = wg_bind_param(
        scene, name,
        (wg_param_shape){spelling, element.layout.scalar,
                         (int)WG_MIN(count * (size_t)element.layout.channels, INT32_MAX),
                         type->declared.place, slot.initializer});
    fill(binder, (wg_fill){.offset = slot.offset,
                           .origin = WG_FROM_PARAM,
                           .index = index,
                           .scalar = element.layout.scalar});
    tell(binder, slot, WG_SCENE_TEXT(scene, "param %s", name), rule);
    return index >= 0;
}

// A struct such as {int width, height; float *elements;} describes the buffer that it holds.
static const char *side_of_held(wg_scene *scene, wg_slot field, const char *buffer)
{
    static const char *const names[] = {"width", "height", "depth", "stride"};
    int side = wg_name_index(field.type->declared.name, names, WG_COUNT(names));
    bool fits =
        buffer && side >= 0 && field.type->channels == 1 && !wg_scalar_is_float(field.type->scalar);
    return fits ? WG_SCENE_TEXT(scene, "%s_%s", buffer, names[side % 3]) : NULL;
}

static bool bind_field(wg_binder *binder, wg_slot field, const char *buffer)
{
    static const char rule[] = "a field of a struct that a buffer line names";
    wg_bind_result named = wg_bind_named(binder, field);
    const char *side = side_of_held(binder->scene, field, buffer);
    if (named != WG_BIND_UNNAMED)
        return named == WG_BIND_DONE;
    if (buffer && field.type->is_pointer)
        return to_buffer(binder, field, buffer, rule);
    if (side)
        return wg_bind_to_expr(binder, field, side, side, rule);
    if (field.type->fields.count ||
        (!binder->only_named && (field.type->channels || wg_type_is_texture(field.type))))
        if (!field.type->is_pointer)
            return wg_bind_unnamed(binder, field);
    if (field.type->is_pointer && !binder->only_named) {
        tell(binder, field, "NULL", "a pointer field that no line names");
        WG_SCENE_NOTE(binder->scene, false, field.type->declared.place,
                      "%s is NULL; if the kernel uses it, add: // wg: buffer %s size=...",
                      field.name, field.name);
    }
    return true;
}

static bool bind_fields(wg_binder *binder, wg_slot slot, const char *buffer)
{
    wg_scene *scene = binder->scene;
    size_t count = wg_type_count(slot.type);
    if (count > MOST_STRUCTS)
        return binder->only_named ||
               WG_FAIL_AT(
                   scene->error, slot.type->declared.place,
                   "'%s' holds %zu structs, too many for controls; pass a pointer to a buffer",
                   slot.name, count);
    for (size_t i = 0; i < count; i++) {
        const char *owner =
            slot.type->rank ? WG_SCENE_TEXT(scene, "%s[%zu]", slot.name, i) : slot.name;
        WG_EACH (wg_type *const, field, slot.type->fields) {
            wg_slot inner = {*field, WG_SCENE_TEXT(scene, "%s.%s", owner, (*field)->declared.name),
                             slot.offset + i * slot.type->element_bytes + (*field)->offset, NULL};
            if (binder->fills->count > WG_DIRECTIVE_LIMIT)
                return WG_FAIL_AT(scene->error, slot.type->declared.place,
                                  "'%s' has too many fields for controls", slot.name);
            if (!bind_field(binder, inner, buffer))
                return false;
        }
    }
    return true;
}

static bool is_matrix(const wg_type *type)
{
    static const char *const names[] = {"mat2", "mat3", "mat4"};
    return type->fields.count == 1 &&
           wg_name_index(type->declared.base, names, WG_COUNT(names)) >= 0;
}

bool wg_bind_unnamed(wg_binder *binder, wg_slot slot)
{
    if (wg_type_is_texture(slot.type))
        return to_texture(binder, slot, slot.name, "any other texture is the test picture");
    if (slot.type->fields.count && (!is_matrix(slot.type) || binder->only_named))
        return bind_fields(binder, slot, NULL);
    return to_param(binder, slot, slot.name,
                    strchr(slot.name, '.') ? "a field of a struct is a control"
                                           : "any other number is a control");
}

static bool to_named_param(wg_binder *binder, wg_slot slot, const wg_directive *line,
                           const char *rule)
{
    if (!slot.type->fields.count || is_matrix(slot.type) || wg_directive_pair(line, "default") ||
        wg_directive_pair(line, "widget") || wg_directive_pair(line, "value"))
        return to_param(binder, slot, line->names.items[0], rule);
    wg_binder whole = *binder;
    whole.only_named = false;
    return bind_fields(&whole, slot, NULL);
}

static bool to_target(wg_binder *binder, wg_slot slot, const char *target)
{
    static const char rule[] = "named by bind=";
    wg_scene *scene = binder->scene;
    const wg_directive *param = wg_script_find(&scene->script, WG_LINE_PARAM, target);
    bool is_buffer = wg_plan_buffer(&scene->plan, target) >= 0;
    wg_strings_add(&binder->targets_used, scene->arena, slot.name);
    if (slot.type->is_pointer)
        return !is_buffer && strcmp(target, "pixels") == 0 ? wg_bind_to_canvas(binder, slot, rule)
                                                           : to_buffer(binder, slot, target, rule);
    if (wg_type_is_texture(slot.type)) {
        wg_strings names = wg_script_names(&scene->script, WG_LINE_TEXTURE);
        return wg_plan_texture(&scene->plan, target) >= 0
                   ? to_texture(binder, slot, target, rule)
                   : WG_FAIL_AT(scene->error, place_of(binder, slot),
                                "there is no texture '%.60s'%s", target,
                                wg_name_hint(target, names.items, names.count).text);
    }
    if (is_buffer && slot.type->fields.count)
        return bind_fields(binder, slot, target);
    if (param)
        return to_param(binder, slot, target, rule);
    if (!slot.type->channels || slot.type->rank)
        return WG_FAIL_AT(scene->error, place_of(binder, slot),
                          "'%s' is of type %s, so bind its fields one by one, as in %s.FIELD:VALUE",
                          slot.name, slot.type->declared.type, slot.name);
    return strcmp(target, "mouse") == 0 ? wg_bind_to_mouse(binder, slot, rule)
                                        : wg_bind_to_expr(binder, slot, target, target, rule);
}

static bool refuse_kind(wg_binder *binder, wg_slot slot, const wg_directive *line)
{
    const char *name = slot.name, *advice = WG_SCENE_TEXT(binder->scene, "param %s", name);
    if (slot.type->is_pointer)
        advice = WG_SCENE_TEXT(binder->scene, "buffer %s size=...", name);
    else if (wg_type_is_texture(slot.type))
        advice = WG_SCENE_TEXT(binder->scene,
                               line->kind == WG_LINE_BUFFER ? "texture %s from=%s"
                                                            : "texture %s file=%s.png",
                               name, name);
    return WG_FAIL_AT(binder->scene->error, line->place,
                      "'%s' is of type %s, which cannot take a %s. It needs:\n// wg: %s", name,
                      slot.type->declared.type, wg_line_kind_names[line->kind], advice);
}

static wg_bind_result result_of(bool ok)
{
    return ok ? WG_BIND_DONE : WG_BIND_FAILED;
}

wg_bind_result wg_bind_named(wg_binder *binder, wg_slot slot)
{
    wg_scene *scene = binder->scene;
    const wg_type *type = slot.type;
    const char *target = wg_site_target(scene, binder->site, slot.name);
    const wg_directive *buffer = wg_script_find(&scene->script, WG_LINE_BUFFER, slot.name);
    const wg_directive *texture = wg_script_find(&scene->script, WG_LINE_TEXTURE, slot.name);
    const wg_directive *param = wg_script_find(&scene->script, WG_LINE_PARAM, slot.name);
    if (target)
        return result_of(to_target(binder, slot, target));
    if (type->is_pointer && wg_plan_buffer(&scene->plan, slot.name) >= 0)
        return result_of(
            to_buffer(binder, slot, slot.name,
                      buffer ? "named by a buffer line" : "an array of known size is a buffer"));
    if (texture && !type->is_pointer &&
        (wg_type_is_texture(type) || (type->scalar == WG_UINT64 && type->bytes == 8)))
        return result_of(to_texture(binder, slot, slot.name, "named by a texture line"));
    if (param && !type->is_pointer && !wg_type_is_texture(type))
        return result_of(to_named_param(binder, slot, param, "named by a param line"));
    if (buffer && !type->is_pointer && wg_type_element(scene->arena, type).holds_pointers)
        return result_of(bind_fields(binder, slot, slot.name));
    const wg_directive *line = buffer ? buffer : texture ? texture : param;
    return line ? result_of(refuse_kind(binder, slot, line)) : WG_BIND_UNNAMED;
}
