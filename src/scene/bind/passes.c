// `pass` and `loop` lines.
#include <string.h>

#include "scene/bind/bind.h"

static bool read_repeat(wg_scene *scene, const wg_directive *line, wg_repeat *repeat)
{
    const wg_pair *swap = wg_directive_pair(line, "swap");
    wg_strings names = swap ? wg_value_split(scene->arena, swap->value) : (wg_strings){0};
    if (names.count % 2)
        return WG_FAIL_AT(scene->error, swap->place,
                          "swap= takes pairs of buffers, as in swap=now,next");
    WG_EACH (const char *const, name, names) {
        int buffer = wg_bind_find_buffer(scene, *name, swap->place);
        if (buffer < 0)
            return false;
        WG_SCENE_PUSH(scene, repeat->swaps, buffer);
    }
    return wg_scene_read_expr(scene, wg_directive_pair(line, "repeat"), &repeat->repeat);
}

static bool read_shape(wg_scene *scene, const wg_directive *line, wg_pass_plan *pass)
{
    static const char *const usual_blocks[] = {"256", "16,16", "16,16"};
    const wg_pair *threads = wg_directive_pair(line, "threads"),
                  *grid = wg_directive_pair(line, "grid");
    const wg_pair *block = wg_directive_pair(line, "block");
    wg_pair whole_canvas = {"threads", "canvas.width,canvas.height", pass->place};
    if (!wg_scene_read_extent(scene, grid, &pass->grid) ||
        !wg_scene_read_extent(scene, threads || grid ? threads : &whole_canvas, &pass->threads))
        return false;
    wg_pair usual = {"block", usual_blocks[WG_MAX(pass->threads.count, pass->grid.count) - 1],
                     pass->place};
    return wg_scene_read_extent(scene, block ? block : &usual, &pass->block);
}

static bool bind_pass(wg_scene *scene, const wg_site *site)
{
    static const char *const times[] = {"frame", "start"};
    const wg_directive *line = site->line;
    wg_pass_plan pass = {.label = site->label,
                         .kernel_name = site->spelling,
                         .place = line ? line->place : site->kernel->place,
                         .kernel_place = site->kernel->place,
                         .kernel = site->unit_kernel};
    int at_start = 0;
    if (!read_shape(scene, line, &pass) || !read_repeat(scene, line, &pass.repeat) ||
        !wg_scene_read_expr(scene, wg_directive_pair(line, "shared"), &pass.shared) ||
        !wg_scene_read_expr(scene, wg_directive_pair(line, "if"), &pass.condition) ||
        !wg_pair_choose(wg_directive_pair(line, "when"), times, WG_COUNT(times), &at_start,
                        scene->error) ||
        !wg_bind_arguments(scene, site, &pass))
        return false;
    pass.at_start = at_start;
    for (int i = 0; i < scene->plan.variables.count; i++)
        if (wg_strings_find(&site->kernel->reaches, scene->plan.variables.items[i].name) >= 0)
            WG_SCENE_PUSH(scene, pass.variables, i);
    scene->plan.allocates |= site->kernel->allocates;
    WG_SCENE_PUSH(scene, scene->plan.passes, pass);
    return true;
}

static bool is_in_a_loop(const wg_plan *plan, int pass)
{
    WG_EACH (const wg_loop_plan, loop, plan->loops)
        if (pass >= loop->first && pass < loop->first + loop->count)
            return true;
    return false;
}

static bool fits_at(const wg_plan *plan, const wg_strings *labels, int first)
{
    for (int i = 0; i < labels->count; i++)
        if (first + i >= plan->passes.count || is_in_a_loop(plan, first + i) ||
            strcmp(plan->passes.items[first + i].label, labels->items[i]) != 0 ||
            plan->passes.items[first + i].at_start != plan->passes.items[first].at_start)
            return false;
    return true;
}

static bool bind_loop(wg_scene *scene, const wg_directive *line)
{
    wg_plan *plan = &scene->plan;
    wg_strings labels = {0};
    WG_EACH (const wg_pass_plan, pass, plan->passes)
        WG_SCENE_PUSH(scene, labels, pass->label);
    WG_EACH (const char *const, name, line->names)
        if (wg_strings_find(&labels, *name) < 0)
            return WG_FAIL_AT(scene->error, line->place, "no pass has the label '%.60s'%s", *name,
                              wg_name_hint(*name, labels.items, labels.count).text);
    wg_loop_plan loop = {.count = line->names.count, .place = line->place};
    while (loop.first < plan->passes.count && !fits_at(plan, &line->names, loop.first))
        loop.first++;
    if (loop.first == plan->passes.count)
        return WG_FAIL_AT(scene->error, line->place,
                          "a loop takes neighbouring passes, in their order, with the same when=, "
                          "and in no other loop");
    if (!read_repeat(scene, line, &loop.repeat))
        return false;
    WG_SCENE_PUSH(scene, plan->loops, loop);
    return true;
}

bool wg_bind_passes(wg_scene *scene)
{
    WG_EACH (const wg_site, site, scene->sites)
        if (!bind_pass(scene, site))
            return false;
    WG_EACH_LINE(line, scene->script, WG_LINE_LOOP)
    if (!bind_loop(scene, &line->directive))
        return false;
    return true;
}
