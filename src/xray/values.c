// Overlays: from the probes' marks to a value for each element, and from values to colours.
#include <string.h>

#include "xray/state.h"

enum { PAINTER_BLOCK = 256 };

static bool run_painter(wg_xray *xray, int kernel, const void *job, size_t job_bytes, size_t count,
                        wg_stream *stream, wg_error *error)
{
    wg_launch launch = {.kernel = kernel,
                        .grid = {(int)((count + PAINTER_BLOCK - 1) / PAINTER_BLOCK), 1, 1},
                        .block = {PAINTER_BLOCK, 1, 1},
                        .arguments = job,
                        .argument_bytes = job_bytes};
    return wg_module_launch(xray->painter->module, &launch, stream, error);
}

bool wg_values_resolve(wg_xray *xray, const wg_probe_region *region, wg_error *error)
{
    const wg_probe_launch *launch = &xray->launch;
    const wg_slot *slot = &xray->slots[region->slot];
    size_t count = wg_array_count(&slot->array);
    wg_resolve_job job = {.marks = region->marks,
                          .values = (float *)slot->values.data,
                          .threads = launch->threads,
                          .blocks = launch->blocks,
                          .measure = wg_overlay_measure(xray->request.overlay),
                          .count = (unsigned)count,
                          .element_bytes = (unsigned)(region->bytes / count),
                          .block_threads = launch->block_threads,
                          .block_count = launch->grid[0] * launch->grid[1] * launch->grid[2]};
    return run_painter(xray, WG_PAINTER_RESOLVE, &job, sizeof job, count, xray->frame.stream,
                       error);
}

static size_t cost_bytes(const wg_xray *xray)
{
    wg_probes_kind kind = wg_overlay_probes(xray->request.overlay);
    bool has_costs = kind == WG_PROBES_SECTORS || kind == WG_PROBES_BANKS;
    size_t sites = has_costs ? (size_t)xray->probes->site_count : 0;
    return sites * 2 * WG_PROBE_STRIPES * sizeof(wg_probe_cost);
}

static wg_range *range_of(const wg_xray *xray, int array)
{
    return (wg_range *)xray->ranges.data + (array - WG_XRAY_CANVAS);
}

static bool needs_range(wg_overlay overlay)
{
    const wg_overlay_info *info = wg_overlay_describe(overlay);
    return !info->is_category && !(info->palette.has_min && info->palette.has_max);
}

// Names are settled only once the frame's last `swap` is done.
static bool name_values(wg_xray *xray, wg_error *error)
{
    for (int array = WG_XRAY_CANVAS; array < xray->plan->buffers.count; array++) {
        int index = wg_xray_slot_of(xray, array);
        wg_array values = {0};
        if (index >= 0 && xray->slots[index].is_watched) {
            const wg_slot *slot = &xray->slots[index];
            values = (wg_array){.data = slot->values.data,
                                .width = slot->array.width,
                                .height = slot->array.height,
                                .depth = slot->array.depth,
                                .bottom_up = slot->array.bottom_up};
        }
        WG_PUSH(xray->values, values);
        if (values.data && needs_range(xray->overlay) &&
            !wg_stream_range(xray->frame.stream, &values, range_of(xray, array), error))
            return false;
    }
    return true;
}

bool wg_values_frame(wg_xray *xray, wg_error *error)
{
    xray->overlay = xray->request.overlay;
    xray->values.count = 0;
    if (!wg_xray_reserve(xray, &xray->ranges, WG_PROBE_SLOTS * sizeof(wg_range), error) ||
        !wg_xray_zero(xray, &xray->costs, cost_bytes(xray), error))
        return false;
    xray->launch.costs = cost_bytes(xray) ? (wg_probe_cost *)xray->costs.data : NULL;
    bool counts = xray->overlay == WG_OVERLAY_WRITES;
    return wg_xray_run_task(xray, counts ? WG_PROBE_MARK_BYTES : WG_PROBE_MARK_WRITERS, error) &&
           name_values(xray, error);
}

wg_array wg_xray_values(const wg_xray *xray, int array)
{
    int index = array - WG_XRAY_CANVAS;
    return index >= 0 && index < xray->values.count ? xray->values.items[index] : (wg_array){0};
}

bool wg_xray_paint(wg_xray *xray, int array, wg_xray_style style, const wg_array *rgba8,
                   wg_stream *stream, wg_error *error)
{
    wg_array values = wg_xray_values(xray, array);
    if (!values.data || style.slice < 0 || style.slice >= values.depth)
        return WG_FAIL(error, WG_BAD_USAGE, "no overlay has been measured there");
    size_t slice = (size_t)values.width * (size_t)values.height;
    const wg_overlay_info *info = wg_overlay_describe(xray->overlay);
    wg_overlay_job job = {.values = (float *)values.data + (size_t)style.slice * slice,
                          .rgba8 = rgba8->data,
                          .range = &range_of(xray, array)->min,
                          .picture_width = (unsigned)rgba8->width,
                          .picture_height = (unsigned)WG_MAX(rgba8->height, 1),
                          .height = (unsigned)values.height,
                          .width = (unsigned)values.width,
                          .min = (float)info->palette.min,
                          .max = (float)info->palette.max,
                          .has_min = info->palette.has_min,
                          .has_max = info->palette.has_max,
                          .is_category = info->is_category,
                          .replays = style.replays,
                          .is_layer = style.layer,
                          .opacity = (float)style.opacity,
                          .progress = (float)style.progress};
    for (int i = 0; i < WG_COUNT(job.colours); i++) {
        wg_rgba colour = info->is_category ? wg_overlay_colour((unsigned)i)
                                           : wg_colormap_entry(info->palette.colormap, i);
        memcpy(job.colours[i], &colour, sizeof colour);
    }
    return run_painter(xray, WG_PAINTER_OVERLAY, &job, sizeof job, wg_array_count(rgba8), stream,
                       error);
}

static bool collect_legend(wg_xray *xray, wg_error *error)
{
    wg_palette palette = wg_overlay_describe(xray->overlay)->palette;
    wg_overlay_report *report = &xray->report.overlay;
    report->min = palette.min;
    report->max = palette.max;
    if (!needs_range(xray->overlay))
        return true;
    const wg_range *ranges =
        wg_xray_fetch(xray, xray->ranges.data, (size_t)xray->values.count * sizeof *ranges, error);
    for (int i = 0; ranges && i < xray->values.count; i++) {
        const wg_array *values = &xray->values.items[i];
        if (!values->data || ranges[i].nans == wg_array_count(values))
            continue;
        report->min = palette.has_min ? palette.min : ranges[i].min;
        report->max = WG_MAX(palette.max, ranges[i].max);
        break;
    }
    return ranges != NULL;
}

static int compare_costs(const void *first, const void *second)
{
    const wg_line_cost *a = first, *b = second;
    int order = wg_place_compare(a->place, b->place);
    return order ? order : a->writes - b->writes;
}

static void add_cost(wg_xray *xray, unsigned site, bool writes, const wg_probe_cost *stripes)
{
    wg_line_cost cost = {.writes = writes};
    for (int i = 0; i < WG_PROBE_STRIPES; i++) {
        cost.requests += stripes[i].requests;
        cost.actual += stripes[i].actual;
        cost.ideal += stripes[i].ideal;
    }
    if (!cost.requests)
        return;
    cost.place = wg_xray_place(xray, site);
    WG_EACH (wg_line_cost, known, xray->report.overlay.costs) {
        if (compare_costs(known, &cost) == 0) {
            known->requests += cost.requests;
            known->actual += cost.actual;
            known->ideal += cost.ideal;
            return;
        }
    }
    WG_ARENA_PUSH(&xray->arena, xray->report.overlay.costs, cost);
}

bool wg_values_collect(wg_xray *xray, wg_error *error)
{
    if (!collect_legend(xray, error))
        return false;
    if (!xray->launch.costs)
        return true;
    const wg_probe_cost *costs = wg_xray_fetch(xray, xray->launch.costs, cost_bytes(xray), error);
    for (size_t i = 0; costs && i < 2 * (size_t)xray->probes->site_count; i++)
        add_cost(xray, (unsigned)i / 2, i % 2, costs + i * WG_PROBE_STRIPES);
    wg_overlay_report *report = &xray->report.overlay;
    if (report->costs.count)
        qsort(report->costs.items, (size_t)report->costs.count, sizeof(wg_line_cost),
              compare_costs);
    return costs != NULL;
}
