// The rules by which an argument that no line names is bound.
#include <string.h>

#include "scene/bind/bind.h"

#define AMONG(name, ...)                                                                           \
    (wg_name_index(name, (const char *const[]){__VA_ARGS__},                                       \
                   WG_COUNT(((const char *const[]){__VA_ARGS__}))) >= 0)

static bool is_single(const wg_type *type)
{
    return !type->is_pointer && type->channels == 1 && !wg_type_is_texture(type);
}

static bool is_integer(const wg_type *type)
{
    return is_single(type) && !wg_scalar_is_float(type->scalar) && type->scalar != WG_BOOL;
}

static bool is_width(const wg_type *type)
{
    return is_integer(type) && AMONG(type->declared.name, "width", "w", "imageW", "imgw");
}

static bool is_height(const wg_type *type)
{
    return is_integer(type) && AMONG(type->declared.name, "height", "h", "imageH", "imgh");
}

bool wg_is_canvas_side(const wg_type *type)
{
    return is_width(type) || is_height(type);
}

// Beside `pixels`, a name such as cell_size is more likely a setting than the size of an array.
static bool is_size(const wg_type *type, bool has_pixels)
{
    const char *name = type->declared.name;
    if (!is_integer(type))
        return false;
    return AMONG(name, "n", "size", "len", "length", "count", "dim", "rows", "cols", "columns",
                 "pitch", "max_x", "max_y", "max_z", "nx", "ny", "nz", "nrows", "ncols") ||
           strncasecmp(name, "num", 3) == 0 ||
           (!has_pixels && (wg_ends_with(name, "size") || wg_ends_with(name, "count") ||
                            wg_ends_with(name, "_len") || wg_ends_with(name, "length") ||
                            strcmp(name, "M") == 0 || strcmp(name, "K") == 0));
}

static bool is_clock(const wg_type *type)
{
    const char *name = type->declared.name;
    if (is_integer(type))
        return strcmp(name, "frame") == 0 || strcmp(name, "ticks") == 0;
    return is_single(type) && wg_scalar_is_float(type->scalar) &&
           (strcmp(name, "time") == 0 || strcmp(name, "dt") == 0);
}

static wg_bind_result bind_by_rule(wg_binder *binder, wg_slot slot, bool has_pixels)
{
    const wg_type *type = slot.type;
    const char *name = slot.name, *owner = wg_name_side_owner(binder->scene, name);
    bool ok;
    if (type->is_pointer && strcmp(name, "pixels") == 0)
        ok = wg_bind_to_canvas(binder, slot, "a pointer called pixels");
    else if (is_width(type))
        ok = wg_bind_to_expr(binder, slot, "canvas.width", "the canvas's width",
                             "an integer named like a width");
    else if (is_height(type))
        ok = wg_bind_to_expr(binder, slot, "canvas.height", "the canvas's height",
                             "an integer named like a height");
    else if (is_clock(type))
        ok = wg_bind_to_expr(binder, slot, name,
                             is_integer(type) ? "the frame's number"
                             : *name == 't'   ? "the time in seconds"
                                              : "1/fps",
                             "a built-in name");
    else if (strcmp(name, "mouse") == 0 && !type->is_pointer && type->scalar == WG_FLOAT32 &&
             type->channels == 4)
        ok = wg_bind_to_mouse(binder, slot, "a float4 called mouse");
    else if (owner && is_single(type))
        ok = wg_bind_to_expr(
            binder, slot, name,
            WG_SCENE_TEXT(binder->scene, "the %s of %s", name + strlen(owner) + 1, owner),
            "named after a buffer or texture");
    else if (type->is_pointer || is_size(type, has_pixels) ||
             (!type->channels && !type->fields.count))
        return WG_BIND_UNNAMED;
    else
        ok = wg_bind_unnamed(binder, slot);
    return ok ? WG_BIND_DONE : WG_BIND_FAILED;
}

static bool takes_canvas(const wg_pass_plan *pass)
{
    WG_EACH (const wg_fill, fill, pass->fills)
        if (fill->origin == WG_FROM_CANVAS)
            return true;
    return false;
}

// The only writable pointer that is still unbound, or -1.
static int lone_output(const wg_site *site, const bool *unbound)
{
    int found = -1;
    for (int i = 0; i < site->arguments.count; i++) {
        const wg_type *type = site->arguments.items[i];
        if (!unbound[i] || !type->is_pointer || type->is_const)
            continue;
        if (found >= 0)
            return -1;
        found = i;
    }
    return found;
}

static bool check_targets(const wg_binder *binder)
{
    wg_scene *scene = binder->scene;
    const wg_pair *bind = wg_directive_pair(binder->site->line, "bind");
    wg_strings items = bind ? wg_value_split(scene->arena, bind->value) : (wg_strings){0},
               names = {0};
    WG_EACH (const wg_declared, argument, binder->site->kernel->arguments)
        WG_SCENE_PUSH(scene, names, argument->name);
    WG_EACH (const char *const, item, items) {
        const char *name = wg_arena_strndup(scene->arena, *item, strcspn(*item, ": "));
        if (!strchr(*item, ':'))
            return WG_FAIL_AT(scene->error, bind->place,
                              "bind= takes ARGUMENT:VALUE, and '%.60s' has no colon", *item);
        if (wg_strings_find(&binder->targets_used, name) < 0 && !scene->request.directives_from)
            return WG_FAIL_AT(scene->error, bind->place, "%s has no argument '%.60s'%s",
                              binder->site->spelling, name,
                              wg_name_hint(name, names.items, names.count).text);
    }
    return true;
}

// The canvas is bound last, and its row moved back to where its argument stands.
static void move_last_binding(wg_pass_plan *pass, int to)
{
    wg_binding *rows = pass->bindings.items, last = rows[pass->bindings.count - 1];
    memmove(rows + to + 1, rows + to, sizeof last * (size_t)(pass->bindings.count - 1 - to));
    rows[to] = last;
}

bool wg_bind_arguments(wg_scene *scene, const wg_site *site, wg_pass_plan *pass)
{
    int count = site->arguments.count, missing = 0;
    bool *unbound = WG_ARENA_NEW(scene->arena, bool, count + 1), has_pixels = false,
         has_width = false, has_height = false;
    wg_slot *slots = WG_ARENA_NEW(scene->arena, wg_slot, count + 1);
    int *rows = WG_ARENA_NEW(scene->arena, int, count + 1);
    for (int i = 0; i < count; i++) {
        const wg_type *type = site->arguments.items[i];
        size_t offset =
            (pass->argument_bytes + type->alignment - 1) / type->alignment * type->alignment;
        slots[i] = (wg_slot){type, type->declared.name, offset, NULL};
        pass->argument_bytes = offset + type->bytes;
        has_pixels |= strcmp(type->declared.name, "pixels") == 0;
        has_width |= is_width(type);
        has_height |= is_height(type);
    }
    wg_binder binder = {.scene = scene, .site = site, .pass = pass, .fills = &pass->fills};
    for (int i = 0; i < count; i++) {
        rows[i] = pass->bindings.count;
        // The kernel cannot read an argument that has no name.
        wg_bind_result result = *slots[i].name ? wg_bind_named(&binder, slots[i]) : WG_BIND_DONE;
        result = result == WG_BIND_UNNAMED ? bind_by_rule(&binder, slots[i], has_pixels) : result;
        if (result == WG_BIND_FAILED)
            return false;
        unbound[i] = result == WG_BIND_UNNAMED;
        missing += unbound[i];
    }
    if (!check_targets(&binder))
        return false;
    int output = scene->script.lines[WG_LINE_SHOW].count || takes_canvas(pass)
                     ? -1
                     : lone_output(site, unbound);
    if (missing > (output >= 0)) {
        // With a width and a height it is surely a picture. Otherwise the advice makes it a buffer.
        if (output >= 0 && has_width && has_height)
            unbound[output] = false;
        return wg_advise_bindings(scene, site, unbound);
    }
    if (output >= 0) {
        if (!wg_bind_to_canvas(&binder, slots[output],
                               "the only writable pointer that is still unbound"))
            return false;
        move_last_binding(pass, rows[output]);
    }
    if (!has_width && !has_height && !site->line && !scene->script.lines[WG_LINE_CANVAS].count)
        wg_advise_launch(scene, site);
    return true;
}
