// The lines that a kernel still needs, filled in from the file's own cudaMalloc and <<<...>>>.
#include <string.h>

#include "scene/bind/bind.h"

static const char guessed_size[] = "1024";

// The launch that tells the most.
static wg_host_launch host_launch(const wg_site *site)
{
    wg_host_launch best = {0};
    int most = -1;
    WG_EACH (const wg_host_launch, launch, site->kernel->launches) {
        int known = !!launch->grid + !!launch->block;
        WG_EACH (const char *const, value, launch->values)
            known += *value != NULL;
        best = known > most ? *launch : best;
        most = WG_MAX(most, known);
    }
    return best;
}

static const char *quoted(wg_scene *scene, const char *value)
{
    return strchr(value, ' ') ? WG_SCENE_TEXT(scene, "\"%s\"", value) : value;
}

// `threads` serves where the host's grid cannot be told.
static void add_pass(wg_scene *scene, const wg_site *site, const char *threads, wg_text *lines)
{
    wg_host_launch launch = host_launch(site);
    wg_text_printf(lines, "\n// wg: pass %s", quoted(scene, site->spelling));
    if (launch.grid && launch.block)
        wg_text_printf(lines, " grid=%s", quoted(scene, launch.grid));
    else
        wg_text_printf(lines, " threads=%s", quoted(scene, threads));
    if (launch.block)
        wg_text_printf(lines, " block=%s", quoted(scene, launch.block));
    if (launch.shared && strcmp(launch.shared, "0") != 0)
        wg_text_printf(lines, " shared=%s", quoted(scene, launch.shared));
}

typedef struct {
    wg_text lines, shown;
    const char *first_size;
    bool has_guess, has_canvas;
} advice;

// "N*N" as "N,N", so that it is shown as a matrix.
static const char *as_square(wg_scene *scene, const char *count)
{
    int side = (int)strcspn(count, "*+-/");
    const char *other = count + side + 1;
    bool is_square =
        count[side] == '*' && strlen(other) == (size_t)side && wg_starts_with(count, other);
    return is_square ? WG_SCENE_TEXT(scene, "%s,%s", other, other) : count;
}

static void advise_argument(wg_scene *scene, const wg_type *type, const char *value, bool is_filled,
                            advice *given)
{
    const char *name = type->declared.name;
    if (!type->is_pointer && !type->channels) {
        wg_text_printf(&given->lines,
                       "\n(nothing can give '%s' a value of type %s; pass its parts as numbers)",
                       name, type->declared.type);
        return;
    }
    const char *fallback = given->has_canvas && type->is_pointer ? "width,height" : guessed_size;
    given->has_guess |= !value;
    value = value ? value : fallback;
    if (!type->is_pointer) {
        wg_text_printf(&given->lines, "\n// wg: param %s value=%s", name, quoted(scene, value));
        return;
    }
    given->first_size = given->first_size ? given->first_size : value;
    wg_text_printf(&given->lines, "\n// wg: buffer %s size=%s%s%s", name,
                   quoted(scene, as_square(scene, value)), type->element_bytes ? "" : " type=float",
                   (type->is_const || is_filled) && type->channels ? " init=i" : "");
    wg_text_printf(&given->shown, " %s", name);
}

static bool is_plain_control(const wg_scene *scene, const wg_type *type, const char *value)
{
    double number;
    const char *end;
    if (!value || type->is_pointer || type->channels != 1 ||
        !wg_params_find(&scene->plan.params, type->declared.name) ||
        wg_script_find(&scene->script, WG_LINE_PARAM, type->declared.name))
        return false;
    number = wg_strtod(value, &end);
    return end != value && (!*end || strcmp(end, "f") == 0) && number != 1;
}

// In a scene with no canvas, the `Width` of a matrix must not be the window's.
static bool takes_canvas_side(wg_scene *scene, const wg_site *site, const wg_type *type)
{
    const char *name = type->declared.name;
    return wg_is_canvas_side(type) && !scene->plan.canvas.used &&
           !scene->script.lines[WG_LINE_CANVAS].count &&
           !wg_script_find(&scene->script, WG_LINE_PARAM, name) &&
           !wg_site_target(scene, site, name);
}

bool wg_advise_bindings(wg_scene *scene, const wg_site *site, const bool *unbound)
{
    wg_host_launch launch = host_launch(site);
    advice given = {0};
    const wg_type *first = NULL;
    for (int i = 0; i < site->arguments.count; i++) {
        const wg_type *type = site->arguments.items[i];
        given.has_canvas |= type->is_pointer && !unbound[i] &&
                            wg_plan_buffer(&scene->plan, type->declared.name) < 0 &&
                            !wg_site_target(scene, site, type->declared.name);
    }
    for (int i = 0; i < site->arguments.count; i++) {
        const wg_type *type = site->arguments.items[i];
        const char *value = i < launch.values.count ? launch.values.items[i] : NULL;
        first = !first && unbound[i] ? type : first;
        if (unbound[i] || (!given.has_canvas && takes_canvas_side(scene, site, type)))
            advise_argument(scene, type, value, value && launch.is_filled.items[i], &given);
        else if (is_plain_control(scene, type, value))
            wg_text_printf(&given.lines, "\n// wg: param %s default=%s", type->declared.name,
                           value);
    }
    if (!site->line && !given.has_canvas && (given.first_size || launch.grid))
        add_pass(scene, site, given.first_size ? given.first_size : guessed_size, &given.lines);
    if (given.shown.length && !given.has_canvas && !scene->script.lines[WG_LINE_SHOW].count &&
        !scene->plan.canvas.used)
        wg_text_printf(&given.lines, "\n// wg: show%s", given.shown.data);
    if (first)
        WG_FAIL_AT(scene->error, first->declared.place,
                   "%s's argument '%s' %s. Add these lines%s:%s", site->spelling,
                   first->declared.name,
                   first->is_pointer ? "points to memory of unknown size"
                   : first->channels ? "is named like a size, and a guess would run and be wrong"
                                     : "cannot be bound",
                   given.has_guess ? ", with your own sizes" : "", wg_text_string(&given.lines));
    wg_text_free(&given.lines);
    wg_text_free(&given.shown);
    return false;
}

// The threads along one axis of the host's launch, or NULL.
static const char *host_side(wg_scene *scene, wg_host_launch launch, int axis)
{
    wg_strings grid = wg_value_split(scene->arena, launch.grid),
               block = wg_value_split(scene->arena, launch.block);
    const char *blocks = axis < grid.count ? grid.items[axis] : "1",
               *threads = axis < block.count ? block.items[axis] : "1";
    if (strcmp(blocks, "1") == 0 || strcmp(threads, "1") == 0)
        return strcmp(blocks, "1") == 0 ? threads : blocks;
    return WG_SCENE_TEXT(scene, "(%s)*(%s)", blocks, threads);
}

void wg_advise_launch(wg_scene *scene, const wg_site *site)
{
    wg_host_launch launch = host_launch(site);
    wg_text lines = {0};
    bool has_canvas = scene->plan.canvas.used;
    if (has_canvas && launch.grid && launch.block)
        wg_text_printf(&lines, "\n// wg: canvas size=%s",
                       quoted(scene, WG_SCENE_TEXT(scene, "%s,%s", host_side(scene, launch, 0),
                                                   host_side(scene, launch, 1))));
    else if (has_canvas)
        wg_text_add(&lines, "\n// wg: canvas size=512,512");
    if (!has_canvas || (launch.grid && launch.block))
        add_pass(scene, site,
                 scene->plan.buffers.count
                     ? WG_SCENE_TEXT(scene, "%s_width", scene->plan.buffers.items[0].name)
                     : "1",
                 &lines);
    WG_SCENE_NOTE(scene, true, site->kernel->place,
                  "%s takes no width or height, yet gets a thread for each pixel of the canvas. To "
                  "launch it as it expects, add%s:%s",
                  site->spelling, launch.grid && launch.block ? "" : " the likes of",
                  wg_text_string(&lines));
    wg_text_free(&lines);
}
