// Lines that set things with one click: `preset`, `try` and `exercise`.
#include <string.h>

#include "scene/bind/bind.h"

static void bind_preset(wg_scene *scene, const wg_line *line)
{
    wg_preset preset = {.name = line->name, .place = line->directive.place};
    WG_EACH (const wg_pair, pair, line->directive.pairs)
        WG_SCENE_PUSH(scene, preset.settings, (wg_setting){pair->key, pair->value});
    WG_SCENE_PUSH(scene, scene->plan.presets, preset);
}

static void bind_try(wg_scene *scene, const wg_directive *line)
{
    static const char *const keys[] = {"overlay", "block", "path", "view", "preset", "against"};
    wg_try attempt = {.text = line->text};
    const char **const parts[] = {&attempt.overlay, &attempt.block,  &attempt.path,
                                  &attempt.view,    &attempt.preset, &attempt.against};
    WG_EACH (const wg_pair, pair, line->pairs) {
        int key = wg_name_index(pair->key, keys, WG_COUNT(keys));
        // A param keeps its name, even that of one of our keys.
        if (key < 0 || wg_params_find(&scene->plan.params, pair->key))
            WG_SCENE_PUSH(scene, attempt.settings, (wg_setting){pair->key, pair->value});
        else
            *parts[key] = parts[key] == &attempt.against && !strchr(pair->value, '=')
                              ? wg_plan_file(&scene->plan, pair)
                              : pair->value;
    }
    WG_SCENE_PUSH(scene, scene->plan.tries, attempt);
}

static bool bind_exercise(wg_scene *scene, const wg_directive *exercise)
{
    const wg_pair *against = wg_directive_pair(exercise, "against");
    if (!against)
        return WG_FAIL_AT(scene->error, exercise->place,
                          "an exercise needs against=FILE, the answer that marks it");
    const wg_pair *tolerance = wg_directive_pair(exercise, "tolerance");
    double *allowed = &scene->plan.exercise_tolerance;
    if (tolerance && !(wg_parse_number(tolerance->value, allowed) && *allowed >= 0))
        return WG_FAIL_AT(scene->error, exercise->place,
                          "tolerance= takes a number from 0 up, not '%s'", tolerance->value);
    scene->plan.exercise = exercise->text;
    scene->plan.exercise_against = wg_plan_file(&scene->plan, against);
    return true;
}

bool wg_bind_lesson(wg_scene *scene)
{
    WG_EACH_LINE(line, scene->script, WG_LINE_PRESET)
    bind_preset(scene, line);
    WG_EACH_LINE(line, scene->script, WG_LINE_TRY)
    bind_try(scene, &line->directive);
    scene->plan.exercise_tolerance = -1;
    const wg_directive *exercise = wg_script_find(&scene->script, WG_LINE_EXERCISE, "");
    return !exercise || bind_exercise(scene, exercise);
}
