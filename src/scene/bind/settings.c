// The request's preset and settings.
#include <string.h>

#include "scene/bind/bind.h"

static bool pass_over(wg_scene *scene)
{
    bool is_lenient = scene->request.lenient || scene->request.directives_from;
    if (is_lenient)
        WG_SCENE_NOTE(scene, false, ((wg_place){scene->plan.path, 0}),
                      "a setting was passed over: %s", scene->error->message);
    return is_lenient;
}

static bool apply_preset(wg_scene *scene, const char *name)
{
    const wg_directive *line = wg_script_find(&scene->script, WG_LINE_PRESET, name);
    if (!line) {
        wg_strings names = wg_script_names(&scene->script, WG_LINE_PRESET);
        return WG_FAIL(scene->error, WG_BAD_USAGE, "the scene has no preset '%.60s'%s", name,
                       wg_name_hint(name, names.items, names.count).text);
    }
    // A preset may outlive a param that it names, or that param's range.
    WG_EACH (const wg_pair, pair, line->pairs)
        if (!wg_plan_set(&scene->plan, pair->key, pair->value, scene->error))
            WG_SCENE_NOTE(scene, true, pair->place, "preset '%s' leaves out %s: %s", name,
                          pair->key, scene->error->message);
    return true;
}

bool wg_bind_settings(wg_scene *scene)
{
    if (scene->request.preset && !apply_preset(scene, scene->request.preset) && !pass_over(scene))
        return false;
    WG_EACH (const wg_setting, setting, scene->request.settings)
        if (!wg_plan_set(&scene->plan, setting->name, setting->value, scene->error) &&
            !pass_over(scene))
            return false;
    return true;
}
