#include "app/overlay.h"

#include <math.h>
#include <strings.h>

bool wg_overlay_choose(const char *name, wg_overlay_choice *choice, wg_error *error)
{
    bool replays = name && strcasecmp(name, WG_REPLAY_NAME) == 0;
    wg_overlay overlay = replays ? WG_OVERLAY_ORDER : WG_OVERLAY_NONE;
    if (name && !replays && !wg_overlay_find(name, &overlay, error))
        return false;
    *choice = (wg_overlay_choice){overlay, replays};
    return true;
}

const char *wg_overlay_choice_name(wg_overlay_choice choice)
{
    if (choice.replays)
        return WG_REPLAY_NAME;
    return choice.overlay ? wg_overlay_names[choice.overlay] : NULL;
}

const wg_overlay_info *wg_overlay_choice_info(wg_overlay_choice choice)
{
    static const wg_overlay_info replay = {
        .title = "Slow motion",
        .lesson = "The frame fills in block by block, in the order in which the GPU began them. "
                  "A kernel may never count on that order.",
    };
    return choice.replays ? &replay : wg_overlay_describe(choice.overlay);
}

bool wg_overlay_check(wg_overlay_choice choice, const wg_device *device, wg_error *error)
{
    const char *reason = choice.overlay ? wg_overlay_why_not(choice.overlay, device) : NULL;
    return !reason || WG_FAIL(error, WG_LACKING, "the overlay '%s' cannot be measured here: %s",
                              wg_overlay_choice_name(choice), reason);
}

bool wg_overlay_covers(const wg_xray *xray, int buffer, wg_range *scratch, wg_stream *stream)
{
    wg_array values = wg_xray_values(xray, buffer);
    wg_range range;
    wg_error error;
    return values.data && wg_stream_range(stream, &values, scratch, &error) &&
           wg_stream_download(stream, (unsigned char *)&range, (unsigned char *)scratch,
                              sizeof range, &error) &&
           wg_stream_finish(stream, INFINITY, &error) && range.nans < wg_array_count(&values);
}

void wg_overlay_legend(wg_overlay_choice choice, const wg_overlay_report *report, wg_text *out)
{
    const wg_overlay_info *info = wg_overlay_choice_info(choice);
    wg_text_printf(out, "%s: ", info->title);
    if (info->is_category)
        wg_text_printf(out, "each colour is %s. ", info->unit);
    else if (!choice.replays)
        wg_text_printf(out, "%s, in the colour map %s from %.4g (%s) to %.4g (%s). ", info->unit,
                       wg_colormap_names[info->palette.colormap], report->min, info->low,
                       report->max, info->high);
    wg_text_add(out, info->lesson);
}
