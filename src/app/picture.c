#include "app/picture.h"

#include <math.h>
#include <string.h>

void wg_picture_free(wg_picture *picture, wg_device *device)
{
    wg_device_release(device, picture->rgba8.data);
    wg_device_release(device, picture->range);
    picture->rgba8 = (wg_array){0};
    picture->range = NULL;
}

static bool resize(wg_picture *picture, wg_device *device, int width, int height, wg_error *error)
{
    if (picture->rgba8.data && picture->rgba8.width == width && picture->rgba8.height == height)
        return true;
    wg_picture_free(picture, device);
    picture->rgba8 = wg_array_rgba8(NULL, width, height);
    picture->range = wg_device_alloc(device, sizeof(wg_range), error);
    if (picture->range)
        picture->rgba8.data = wg_device_alloc(device, wg_array_bytes(&picture->rgba8), error);
    return picture->rgba8.data != NULL;
}

static bool of_canvas(wg_picture *picture, const wg_run *run, wg_error *error)
{
    if (!resize(picture, run->device, run->target.width, run->target.height, error))
        return false;
    picture->rgba8.bottom_up = run->plan->canvas.layout.bottom_up;
    return wg_stream_copy(run->stream, picture->rgba8.data, run->target.data,
                          wg_array_bytes(&run->target), error);
}

// One pixel for each element unless --size says otherwise; the middle slice of a volume.
static bool of_array(wg_picture *picture, const wg_run *run, const wg_array *array,
                     wg_palette palette, wg_error *error)
{
    const wg_session *session = run->session;
    int width = session->width ? session->width : WG_MIN(array->width, WG_CANVAS_SIDE_LIMIT);
    int height = session->height ? session->height : WG_MIN(array->height, WG_CANVAS_SIDE_LIMIT);
    if (!resize(picture, run->device, width, height, error))
        return false;
    wg_range *range = (wg_range *)picture->range;
    wg_region slice = {0, 0, array->width, array->height, array->depth / 2};
    palette = wg_palette_for(array, palette);
    return wg_stream_range(run->stream, array, range, error) &&
           wg_stream_paint(run->stream, array, slice, &palette, range, &picture->rgba8, error);
}

// Twice the root mean square of the distance from the origin: a few strays do not shrink the view.
static double extent_of(const wg_array *points)
{
    double sum = 0, counted = 0;
    for (size_t i = 0; i < wg_array_count(points); i++) {
        double square = pow(wg_array_get(points, i, 0), 2) + pow(wg_array_get(points, i, 1), 2);
        sum += isfinite(square) ? square : 0;
        counted += isfinite(square) != 0;
    }
    return sum > 0 ? 2 * sqrt(sum / counted) : 1;
}

// Seen along z, with y up, and brighter where they crowd.
static void splat(const wg_array *points, double extent, wg_colormap colormap, wg_array *rgba8)
{
    size_t pixels = wg_array_count(rgba8), lit = 0;
    uint32_t *hits = rgba8->data;
    double scale = WG_MIN(rgba8->width, rgba8->height) / (2 * extent), landed = 0;
    for (size_t i = 0; i < wg_array_count(points); i++) {
        double x = rgba8->width / 2.0 + wg_array_get(points, i, 0) * scale;
        double y = rgba8->height / 2.0 - wg_array_get(points, i, 1) * scale;
        if (x >= 0 && x < rgba8->width && y >= 0 && y < rgba8->height) {
            lit += hits[(size_t)y * (size_t)rgba8->width + (size_t)x]++ == 0;
            landed++;
        }
    }
    double usual = lit ? landed / (double)lit : 1;
    wg_rgba *colours = rgba8->data;
    for (size_t i = 0; i < pixels; i++)
        colours[i] = wg_colormap_entry(colormap ? colormap : WG_COLORMAP_INFERNO,
                                       (int)(255 * hits[i] / (hits[i] + usual)));
}

static bool of_points(wg_picture *picture, const wg_run *run, const wg_array *array,
                      wg_colormap colormap, wg_error *error)
{
    wg_array points = {0}, host = wg_array_rgba8(NULL, run->target.width, run->target.height);
    bool ok = resize(picture, run->device, host.width, host.height, error) &&
              wg_stream_finish(run->stream, run->session->timeout, error) &&
              wg_run_fetch(run, array, &points, error) && wg_array_alloc(&host, error);
    if (ok) {
        picture->extent = picture->extent > 0 ? picture->extent : extent_of(&points);
        splat(&points, picture->extent, colormap, &host);
        ok = wg_stream_upload(run->stream, picture->rgba8.data, host.data, wg_array_bytes(&host),
                              error);
    }
    free(points.data);
    free(host.data);
    return ok;
}

// A buffer that no `show` line names is shown in the default way.
static wg_show_plan show_of(const wg_plan *plan, const char *name)
{
    WG_EACH (const wg_show_plan, show, plan->shows)
        if (strcmp(plan->buffers.items[show->buffer].name, name) == 0)
            return *show;
    return (wg_show_plan){0};
}

static bool lay_overlay(const wg_picture *picture, const wg_run *run, int array, int slice,
                        wg_error *error)
{
    wg_xray_style style = {.opacity = WG_OVERLAY_OPACITY,
                           .replays = run->overlay.replays,
                           .progress = picture->progress,
                           .slice = slice};
    return !run->xray || !wg_xray_values(run->xray, array).data ||
           wg_xray_paint(run->xray, array, style, &picture->rgba8, run->stream, error);
}

// The first that is shown. An overlay is about what kernels write, and so passes over their inputs.
static bool choose_buffer(wg_picture *picture, const wg_run *run, wg_error *error)
{
    const wg_plan *plan = run->plan;
    picture->buffer = plan->buffers.items[plan->shows.items[0].buffer].name;
    if (!run->xray)
        return true;
    wg_range *scratch = (wg_range *)wg_device_alloc(run->device, sizeof *scratch, error);
    bool ok =
        scratch && wg_stream_finish(run->stream, run->session->timeout * WG_PROBED_TIMEOUTS, error);
    for (int i = plan->shows.count - 1; ok && i >= 0; i--)
        if (wg_overlay_covers(run->xray, plan->shows.items[i].buffer, scratch, run->stream))
            picture->buffer = plan->buffers.items[plan->shows.items[i].buffer].name;
    wg_device_release(run->device, (unsigned char *)scratch);
    return ok;
}

bool wg_picture_take(wg_picture *picture, const wg_run *run, wg_error *error)
{
    const wg_plan *plan = run->plan;
    const char *name = run->pictured;
    if (plan->canvas.used && (!name || strcmp(name, "pixels") == 0))
        return of_canvas(picture, run, error) &&
               lay_overlay(picture, run, WG_XRAY_CANVAS, 0, error);
    if (!name && !plan->shows.count)
        return WG_FAIL_AT(error, (wg_place){.file = plan->path},
                          "there is nothing to picture: no kernel takes the canvas (a pointer "
                          "called `pixels`) and there is no buffer");
    if (!name && !picture->buffer && !choose_buffer(picture, run, error))
        return false;
    name = name ? name : picture->buffer;
    wg_show_plan show = show_of(plan, name);
    wg_array array;
    if (!wg_run_find(run, name, &array, error))
        return false;
    if (show.as == WG_SHOW_POINTS && array.channels >= 2 && !run->xray)
        return of_points(picture, run, &array, show.palette.colormap, error);
    return of_array(picture, run, &array, show.palette, error) &&
           lay_overlay(picture, run, wg_plan_buffer(plan, name), array.depth / 2, error);
}
