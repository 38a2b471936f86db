// From the numbers in the probes' records to what people know things by.
#include <string.h>

#include "xray/state.h"

wg_array wg_xray_array(const wg_xray *xray, int array)
{
    if (array >= xray->plan->buffers.count)
        return (wg_array){0};
    wg_array found = array == WG_XRAY_CANVAS ? wg_engine_canvas(xray->engine)
                                             : wg_engine_buffer(xray->engine, array);
    return found.data ? wg_array_resolve(found) : found;
}

const char *wg_xray_array_name(wg_xray *xray, int array)
{
    const wg_plan *plan = xray->plan;
    if (array == WG_XRAY_CANVAS)
        return "pixels";
    int buffers = plan->buffers.count;
    return wg_arena_strdup(&xray->arena, array < buffers
                                             ? plan->buffers.items[array].name
                                             : plan->variables.items[array - buffers].name);
}

wg_place wg_xray_keep_place(wg_xray *xray, wg_place place)
{
    const char *file = place.file ? place.file : xray->plan->path;
    return (wg_place){wg_arena_strdup(&xray->arena, file), place.line};
}

wg_place wg_xray_place(wg_xray *xray, unsigned site)
{
    return wg_xray_keep_place(xray, xray->table->place(xray->probes, site, xray->site_keys[site]));
}

static void unflatten(unsigned flat, const unsigned size[3], int index[3], int copy[3])
{
    for (int axis = 0; axis < 3; axis++) {
        index[axis] = (int)(flat % size[axis]);
        copy[axis] = (int)size[axis];
        flat /= size[axis];
    }
}

wg_thread wg_thread_of(const unsigned grid[3], const unsigned block[3], unsigned flat_block,
                       unsigned rank)
{
    wg_thread thread = {.id = (int)rank, .warp = (int)rank / 32, .lane = (int)rank % 32};
    unflatten(flat_block, grid, thread.block, thread.grid);
    unflatten(rank, block, thread.thread, thread.block_size);
    return thread;
}

size_t wg_element_at_offset(const wg_array *array, size_t offset)
{
    return offset / array->stride % wg_array_count(array);
}

int wg_place_compare(wg_place a, wg_place b)
{
    int order = strcmp(a.file, b.file);
    return order ? order : a.line - b.line;
}
