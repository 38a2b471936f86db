// The `canvas` line, and what a kernel's pointer says about the pixels.
#include <string.h>

#include "scene/bind/bind.h"

static const wg_directive *canvas_line(const wg_scene *scene)
{
    return wg_script_find(&scene->script, WG_LINE_CANVAS, "");
}

// Zero channels where it is no kind of pixel.
static wg_array pixel_of(wg_scene *scene, const wg_type *pointer)
{
    wg_element element = wg_type_element(scene->arena, pointer);
    wg_array pixel = element.layout;
    bool is_bytes = pixel.scalar == WG_UINT8 || pixel.scalar == WG_INT8;
    if (element.opaque || pixel.channels > 4)
        return (wg_array){0};
    if (pixel.channels == 1 && (is_bytes || pixel.scalar == WG_UINT32))
        return (wg_array){.scalar = WG_UINT8, .channels = 4};
    pixel.scalar = is_bytes ? WG_UINT8 : pixel.scalar;
    return pixel;
}

bool wg_bind_canvas_pointer(wg_scene *scene, const wg_type *pointer, const char *name)
{
    wg_canvas_plan *canvas = &scene->plan.canvas;
    wg_place place = pointer->declared.place;
    wg_format format = {0};
    if (!wg_scene_read_format(scene, canvas_line(scene), &format))
        return false;
    wg_array pixel = format.type ? format.layout : pixel_of(scene, pointer);
    if (!pixel.channels)
        return WG_FAIL_AT(scene->error, place,
                          "'%s' would get the canvas, but %s is no kind of pixel. Add one of:\n"
                          "// wg: canvas format=rgba8\n// wg: buffer %s size=width,height",
                          name, pointer->declared.base, name);
    if (canvas->used && wg_array_resolve(pixel).stride != wg_array_resolve(canvas->layout).stride)
        return WG_FAIL_AT(
            scene->error, place,
            "'%s' would get the canvas as %s, but an earlier pass takes it as another type. "
            "If it is not the canvas, add:\n// wg: buffer %s size=width,height",
            name, pointer->declared.type, name);
    if (!canvas->used)
        *canvas = (wg_canvas_plan){.used = true, .layout = pixel, .place = place};
    return true;
}

// One number for every channel, one for each, #rrggbb, or RGBA8 as an `unsigned`.
static bool read_clear(wg_scene *scene, const wg_pair *pair, wg_canvas_plan *canvas)
{
    wg_array pixel = canvas->layout;
    wg_param colour = {.name = "clear",
                       .type = wg_scalar_name(pixel.scalar),
                       .scalar = pixel.scalar,
                       .count = pixel.channels,
                       .values = canvas->clear};
    wg_number whole;
    int written = wg_value_split(scene->arena, pair->value).count;
    canvas->clears = true;
    colour.count = written == 3 && pixel.channels == 4 ? 3 : colour.count;
    if (written == 1 && *pair->value != '#') {
        if (!wg_parse_number(pair->value, &whole.real) &&
            !wg_scene_constant(scene, pair->value, pair->place, &whole))
            return false;
        bool is_packed = pixel.scalar == WG_UINT8 && pixel.channels == 4 && whole.real > 255 &&
                         whole.real <= UINT32_MAX;
        for (int c = 0; c < pixel.channels; c++)
            canvas->clear[c] = is_packed ? (uint32_t)whole.real >> 8 * c & 255 : whole.real;
    } else if (!wg_param_set_text(&colour, pair->value, scene->error)) {
        return WG_FAIL_AT(scene->error, pair->place, "%s", scene->error->message);
    }
    double red = canvas->clear[0];
    canvas->clear[0] = canvas->clear[pixel.bgr ? 2 : 0];
    canvas->clear[pixel.bgr ? 2 : 0] = red;
    return true;
}

bool wg_bind_canvas(wg_scene *scene)
{
    static const char *const origins[] = {"top", "bottom"};
    const wg_directive *line = canvas_line(scene);
    wg_canvas_plan *canvas = &scene->plan.canvas;
    const wg_pair *clear = wg_directive_pair(line, "clear");
    int bottom_up = 0;
    if (!line)
        return true;
    canvas->place = line->place;
    bool ok = wg_scene_read_extent(scene, wg_directive_pair(line, "size"), &canvas->size) &&
              wg_pair_choose(wg_directive_pair(line, "origin"), origins, WG_COUNT(origins),
                             &bottom_up, scene->error) &&
              wg_scene_read_format(scene, line, &(wg_format){0}) &&
              wg_scene_read_planar(scene, line, &canvas->layout) &&
              wg_scene_read_palette(scene, line, &canvas->palette) &&
              (!clear || !canvas->used || read_clear(scene, clear, canvas));
    canvas->layout.bottom_up = bottom_up;
    return ok && (canvas->size.count == 0 || canvas->size.count == 2 ||
                  WG_FAIL_AT(scene->error, line->place, "a canvas has two sides: write size=W,H"));
}
