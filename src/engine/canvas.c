// Where kernels write the picture, and how it becomes the frame's RGBA8 target.
#include "engine/state.h"

void wg_canvas_free(wg_engine *engine)
{
    wg_device_release(engine->device, engine->own_canvas.data);
    wg_device_release(engine->device, engine->canvas_range);
    engine->own_canvas = engine->canvas = (wg_array){0};
    engine->canvas_range = NULL;
}

bool wg_engine_canvas_size(wg_engine *engine, int offered_width, int offered_height, int *width,
                           int *height, bool *fixed, wg_error *error)
{
    const wg_canvas_plan *plan = &engine->plan->canvas;
    int size[3] = {offered_width, offered_height, 1};
    *fixed = plan->size.count > 0;
    if (*fixed) {
        wg_array last = engine->frame.target;
        engine->frame.target = wg_array_rgba8(NULL, offered_width, offered_height);
        bool ok = wg_engine_compute_params(engine, error) &&
                  wg_measure_extent(&plan->size, &engine->scope,
                                    (wg_subject){"size", "canvas", plan->place}, size, error);
        engine->frame.target = last;
        if (!ok)
            return false;
    }
    *width = size[0];
    *height = size[1];
    return WG_MAX(*width, *height) <= WG_CANVAS_SIDE_LIMIT ||
           WG_FAIL_AT(error, plan->place, "a canvas of %d x %d is over the limit of %d for a side",
                      *width, *height, WG_CANVAS_SIDE_LIMIT);
}

static bool use_own(wg_engine *engine, wg_error *error)
{
    if (!engine->own_canvas.data || !wg_array_same_layout(&engine->canvas, &engine->own_canvas)) {
        wg_array layout = engine->canvas;
        wg_canvas_free(engine);
        engine->must_restart |= wg_plan_starts_canvas(engine->plan);
        engine->canvas_range = wg_device_alloc(engine->device, sizeof(wg_range), error);
        if (!engine->canvas_range)
            return false;
        engine->own_canvas = layout;
        engine->own_canvas.data = wg_device_alloc(engine->device, wg_array_bytes(&layout), error);
    }
    engine->canvas = engine->own_canvas;
    return engine->canvas.data != NULL;
}

static bool clear(wg_engine *engine, wg_error *error)
{
    const wg_array *canvas = &engine->canvas;
    const double *values = engine->plan->canvas.clear;
    size_t size = wg_scalar_size(canvas->scalar);
    unsigned char pattern[4 * sizeof(double)], *data = canvas->data;
    for (int c = 0; c < canvas->channels; c++)
        wg_scalar_store(canvas->scalar, pattern + (size_t)c * size, values[c]);
    for (int plane = 0; plane < (canvas->planar ? canvas->channels : 1); plane++)
        if (!wg_stream_fill(engine->frame.stream, data + wg_array_offset(canvas, 0, plane),
                            pattern + (size_t)plane * size, canvas->stride, wg_array_count(canvas),
                            error))
            return false;
    return true;
}

bool wg_canvas_begin(wg_engine *engine, wg_error *error)
{
    const wg_canvas_plan *plan = &engine->plan->canvas;
    if (!plan->used)
        return true;
    wg_array target = engine->frame.target, layout = plan->layout;
    target.bottom_up = layout.bottom_up;
    layout.width = target.width;
    layout.height = target.height;
    layout.pitch = 0;
    layout.data = target.data;
    engine->canvas = wg_array_resolve(layout);
    // What a start pass draws must outlast the borrowed target.
    bool direct = wg_array_same_layout(&layout, &target) && !wg_plan_starts_canvas(engine->plan);
    return (direct || use_own(engine, error)) && (!plan->clears || clear(engine, error));
}

bool wg_canvas_end(wg_engine *engine, wg_error *error)
{
    const wg_array *canvas = &engine->canvas;
    if (!engine->plan->canvas.used || canvas->data == engine->frame.target.data)
        return true;
    wg_palette palette = wg_palette_for(canvas, engine->plan->canvas.palette);
    wg_range *range = (wg_range *)engine->canvas_range;
    bool is_colour = canvas->channels >= 3 && !palette.colormap;
    bool needs_range = !is_colour && !(palette.has_min && palette.has_max);
    return (!needs_range || wg_stream_range(engine->frame.stream, canvas, range, error)) &&
           wg_stream_paint(engine->frame.stream, canvas, (wg_region){0}, &palette, range,
                           &engine->frame.target, error);
}
