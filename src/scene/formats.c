// The keys that several kinds of directive share.
#include "scene/state.h"

bool wg_scene_read_format(wg_scene *scene, const wg_directive *line, wg_format *format)
{
    static const char *const names[] = {"gray8", "rgb8",   "bgr8",  "rgba8",
                                        "float", "float3", "float4"};
    static const wg_format formats[WG_COUNT(names)] = {
        {"unsigned char", {.scalar = WG_UINT8, .channels = 1}},
        {"uchar3", {.scalar = WG_UINT8, .channels = 3}},
        {"uchar3", {.scalar = WG_UINT8, .channels = 3, .bgr = true}},
        {"uchar4", {.scalar = WG_UINT8, .channels = 4}},
        {"float", {.scalar = WG_FLOAT32, .channels = 1}},
        {"float3", {.scalar = WG_FLOAT32, .channels = 3}},
        {"float4", {.scalar = WG_FLOAT32, .channels = 4}},
    };
    int index = -1;
    if (!wg_pair_choose(wg_directive_pair(line, "format"), names, WG_COUNT(names), &index,
                        scene->error))
        return false;
    if (index >= 0)
        *format = formats[index];
    return true;
}

bool wg_scene_read_planar(wg_scene *scene, const wg_directive *line, wg_array *layout)
{
    static const char *const names[] = {"packed", "planar"};
    int planar = 0;
    if (!wg_pair_choose(wg_directive_pair(line, "layout"), names, WG_COUNT(names), &planar,
                        scene->error))
        return false;
    layout->planar = planar && layout->channels > 1;
    return true;
}

bool wg_scene_read_palette(wg_scene *scene, const wg_directive *line, wg_palette *palette)
{
    const wg_pair *min = wg_directive_pair(line, "min"), *max = wg_directive_pair(line, "max");
    int colormap = WG_COLORMAP_AUTO;
    if (!wg_pair_choose(wg_directive_pair(line, "colormap"), wg_colormap_names, WG_COLORMAP_COUNT,
                        &colormap, scene->error) ||
        !wg_scene_read_real(scene, min, &palette->min) ||
        !wg_scene_read_real(scene, max, &palette->max))
        return false;
    palette->colormap = (wg_colormap)colormap;
    palette->has_min = min != NULL;
    palette->has_max = max != NULL;
    return !min || !max || palette->min < palette->max ||
           WG_FAIL_AT(scene->error, max->place, "min=%s must be below max=%s", min->value,
                      max->value);
}
