// The fronts of our own kernels: ranges, envelopes, painting and gathering.
#include <assert.h>

#include "device/backend.h"

static bool resolve(const wg_array *array, wg_array *resolved, wg_error *error)
{
    *resolved = wg_array_resolve(*array);
    if (!array->data || array->width < 1)
        return WG_FAIL(error, WG_BAD_USAGE, "the array is empty");
    size_t size = wg_scalar_size(array->scalar);
    if (((uintptr_t)array->data | resolved->stride | resolved->pitch) % size)
        return WG_FAIL(error, WG_BAD_USAGE,
                       "the address, stride and pitch of an array of %s must be multiples of %zu",
                       wg_scalar_name(array->scalar), size);
    return true;
}

bool wg_stream_range(wg_stream *stream, const wg_array *array, wg_range *range, wg_error *error)
{
    return wg_stream_envelope(stream, array, -1, 1, range, error);
}

bool wg_stream_envelope(wg_stream *stream, const wg_array *array, int channel, int bins,
                        wg_range *ranges, wg_error *error)
{
    wg_array resolved;
    if (!resolve(array, &resolved, error))
        return false;
    assert(bins >= 1 && channel >= -1 && channel < resolved.channels);
    return stream->device->table->envelope(stream, &resolved, channel, bins, ranges, error);
}

bool wg_stream_paint(wg_stream *stream, const wg_array *array, wg_region region,
                     const wg_palette *palette, const wg_range *range, const wg_array *rgba8,
                     wg_error *error)
{
    wg_paint_job job = {.region = region, .palette = *palette};
    if (!resolve(array, &job.array, error) || !resolve(rgba8, &job.rgba8, error))
        return false;
    assert(((uintptr_t)rgba8->data | job.rgba8.stride | job.rgba8.pitch) % sizeof(wg_rgba) == 0);
    if (region.z < 0 || region.z >= job.array.depth)
        return WG_FAIL(error, WG_BAD_USAGE, "there is no slice %d: they run from 0 to %d", region.z,
                       job.array.depth - 1);
    if (region.width == 0)
        job.region.width = job.array.width;
    if (region.height == 0)
        job.region.height = job.array.height;

    job.as_colour = palette->colormap == WG_COLORMAP_AUTO &&
                    (job.array.channels == 3 || job.array.channels == 4);
    if (!job.as_colour) {
        job.range = palette->has_min && palette->has_max ? NULL : range;
        assert(job.range || (palette->has_min && palette->has_max));
        for (int entry = 0; entry < WG_COUNT(job.map); entry++)
            job.map[entry] = wg_colormap_entry(palette->colormap, entry);
    }
    return stream->device->table->paint(stream, &job, error);
}

bool wg_stream_gather(wg_stream *stream, const wg_array *array, const int origin[3],
                      const wg_array *to, wg_error *error)
{
    wg_array from, box;
    if (!resolve(array, &from, error) || !resolve(to, &box, error))
        return false;
    assert(box.scalar == from.scalar && box.channels == from.channels);
    const int have[3] = {from.width, from.height, from.depth};
    const int want[3] = {box.width, box.height, box.depth};
    for (int axis = 0; axis < 3; axis++)
        if (origin[axis] < 0 || origin[axis] > have[axis] - want[axis])
            return WG_FAIL(error, WG_BAD_USAGE,
                           "%d elements from %c = %d do not lie within the array's %d", want[axis],
                           "xyz"[axis], origin[axis], have[axis]);
    return stream->device->table->gather(stream, &from, origin, &box, error);
}
