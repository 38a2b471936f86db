// Tells the probes about each launch, and gives them memory to write to.
#include <math.h>

#include "xray/state.h"

enum { CELL_BYTES = 3 * sizeof(wg_u64), MOST_SHARED_SETS = 8192, MOST_SHARED_CELLS = 4 << 20 };

static bool watches(const wg_xray *xray, int array)
{
    const wg_xray_request *request = &xray->request;
    if (request->job == WG_XRAY_OVERLAY)
        return array == WG_XRAY_CANVAS || request->with_buffers || !xray->plan->canvas.used;
    return request->job == WG_XRAY_CHECK && array == WG_XRAY_CANVAS && !request->faults_only;
}

static bool start_watching(wg_xray *xray, wg_slot *slot, wg_error *error)
{
    size_t count = wg_array_count(&slot->array);
    const float unwritten = NAN;
    return wg_xray_zero(xray, &slot->marks, count * sizeof(unsigned), error) &&
           (xray->request.job != WG_XRAY_OVERLAY ||
            (wg_xray_reserve(xray, &slot->values, count * sizeof(float), error) &&
             wg_stream_fill(xray->frame.stream, slot->values.data,
                            (const unsigned char *)&unwritten, sizeof unwritten, count, error)));
}

bool wg_xray_find_slots(wg_xray *xray, wg_error *error)
{
    if (xray->slot_count)
        return true;
    if (xray->plan->buffers.count >= WG_PROBE_SLOTS)
        return WG_FAIL(error, WG_BAD_SCENE, "the X-ray follows at most %d buffers",
                       WG_PROBE_SLOTS - 1);
    for (int array = WG_XRAY_CANVAS; array < xray->plan->buffers.count; array++) {
        wg_slot *slot = &xray->slots[xray->slot_count++];
        slot->array = wg_xray_array(xray, array);
        slot->is_watched = slot->array.data && watches(xray, array);
        if (slot->is_watched && !start_watching(xray, slot, error))
            return false;
    }
    return true;
}

int wg_xray_slot_of(const wg_xray *xray, int array)
{
    const void *data = wg_xray_array(xray, array).data;
    for (int i = 0; data && i < xray->slot_count; i++)
        if (xray->slots[i].array.data == data)
            return i;
    return -1;
}

static int shift_of(size_t bytes)
{
    return bytes & (bytes - 1) ? -1 : __builtin_ctzl(bytes);
}

static wg_probe_region region_of(const wg_xray *xray, int array, int variable)
{
    wg_probe_region region = {.array = array, .variable = variable, .stride = 1};
    region.slot = wg_xray_slot_of(xray, array);
    if (region.slot >= 0) {
        const wg_slot *slot = &xray->slots[region.slot];
        const wg_array *layout = &slot->array;
        region.start = (uintptr_t)layout->data;
        region.bytes = wg_array_bytes(layout);
        region.plane_bytes = wg_array_count(layout) * layout->stride;
        region.marks = slot->is_watched ? (unsigned *)slot->marks.data : NULL;
        region.stride = (unsigned)layout->stride;
        region.stride_shift = shift_of(layout->stride);
        region.cell_shift = (unsigned)shift_of(WG_MIN(wg_scalar_size(layout->scalar), 4));
        if (wg_scalar_is_float(layout->scalar))
            region.float_bytes = (int)wg_scalar_size(layout->scalar);
    } else {
        region.bytes = wg_module_variable_bytes(xray->probes->module, variable);
        region.plane_bytes = region.bytes;
    }
    if (variable >= 0)
        region.start = xray->table->address ? xray->table->address(xray->probes, variable) : 0;
    return region;
}

// Until a check shares out its memory, `cell_count` only says that the launch can write the region.
static bool add_region(wg_xray *xray, int array, int variable, bool writable, wg_error *error)
{
    wg_probe_launch *launch = &xray->launch;
    wg_probe_region region = region_of(xray, array, variable);
    bool matters = xray->request.job == WG_XRAY_OVERLAY
                       ? (writable && region.marks) || launch->costs
                   : xray->request.job == WG_XRAY_INSPECT ? region.slot >= 0
                                                          : true;
    int at = 0;
    while (at < launch->region_count && launch->regions[at].array != array)
        at++;
    if (!matters)
        return true;
    if (at == WG_PROBE_REGIONS)
        return WG_FAIL(error, WG_BAD_SCENE, "the X-ray follows at most %d arrays in one kernel",
                       WG_PROBE_REGIONS);
    if (at == launch->region_count)
        launch->regions[launch->region_count++] = region;
    launch->regions[at].cell_count |= writable;
    return true;
}

static bool add_pointers(wg_xray *xray, const wg_fills *fills, wg_error *error)
{
    WG_EACH (const wg_fill, fill, *fills) {
        if (fill->origin != WG_FROM_CANVAS && fill->origin != WG_FROM_BUFFER)
            continue;
        int array = fill->origin == WG_FROM_CANVAS ? WG_XRAY_CANVAS : fill->index;
        if (!add_region(xray, array, -1, fill->writable, error))
            return false;
        for (int i = 0; i < xray->launch.region_count; i++)
            if (xray->launch.regions[i].array == array)
                xray->launch.regions[i].is_vector = fill->channels == 2 || fill->channels == 4;
    }
    return true;
}

static int array_of_variable(const wg_plan *plan, int variable)
{
    for (int i = 0; i < plan->buffers.count; i++)
        if (plan->buffers.items[i].variable == variable)
            return i;
    return plan->buffers.count + variable;
}

// A pointer that an earlier kernel has left in memory may lead to any buffer.
static bool may_keep_pointers(const wg_plan *plan, const wg_pass_plan *pass)
{
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        if (buffer->element.holds_pointers)
            return true;
    WG_EACH (const int, variable, pass->variables)
        if (plan->variables.items[*variable].is_state)
            return true;
    return false;
}

static bool add_regions(wg_xray *xray, const wg_pass_plan *pass, wg_error *error)
{
    const wg_plan *plan = xray->plan;
    xray->launch.region_count = 0;
    if (!add_pointers(xray, &pass->fills, error))
        return false;
    WG_EACH (const int, index, pass->variables) {
        const wg_variable_plan *variable = &plan->variables.items[*index];
        if (!add_region(xray, array_of_variable(plan, *index), *index, variable->is_state, error) ||
            !add_pointers(xray, &variable->fills, error))
            return false;
    }
    for (int i = 0; i < plan->buffers.count && may_keep_pointers(plan, pass); i++)
        if (plan->buffers.items[i].variable < 0 && !add_region(xray, i, -1, false, error))
            return false;
    return true;
}

static size_t count_shared_cells(wg_probe_launch *launch, const wg_probed_kernel *kernel,
                                 size_t dynamic_bytes, size_t blocks)
{
    size_t step = (size_t)kernel->shared_store_bytes;
    size_t count = (kernel->shared_bytes + dynamic_bytes + step - 1) / step;
    launch->shared_cell_shift = (unsigned)shift_of(step);
    launch->shared_cell_count = (unsigned)count;
    launch->shared_sets = 1;
    while (launch->shared_sets < WG_MIN(blocks, MOST_SHARED_SETS) &&
           count * launch->shared_sets * 2 <= MOST_SHARED_CELLS)
        launch->shared_sets *= 2;
    return count * launch->shared_sets;
}

// The shadow memory of one launch: its size depends on the arrays, and not on what is done to them.
static bool add_cells(wg_xray *xray, const wg_launch *shape, size_t blocks, wg_error *error)
{
    wg_probe_launch *launch = &xray->launch;
    const wg_probed_kernel *kernel = &xray->probes->kernels.items[shape->kernel];
    size_t shared = count_shared_cells(launch, kernel, shape->shared_bytes, blocks);
    if (xray->request.faults_only)
        shared = launch->shared_cell_count = 0;
    size_t cells = shared;
    for (int i = 0; i < launch->region_count; i++) {
        wg_probe_region *region = &launch->regions[i];
        unsigned least = (unsigned)shift_of((size_t)kernel->global_store_bytes);
        region->cell_shift = WG_MAX(region->cell_shift, least);
        bool has_cells = region->cell_count && !xray->request.faults_only;
        region->cell_count = has_cells ? (region->bytes >> region->cell_shift) + 1 : 0;
        region->cell_count = (region->cell_count + 15) / 16 * 16;
        cells += region->cell_count;
    }
    if (!wg_xray_zero(xray, &xray->cells, cells * CELL_BYTES + launch->shared_sets * sizeof(wg_u64),
                      error))
        return false;
    wg_u64 *next = (wg_u64 *)xray->cells.data;
    for (int i = 0; i < launch->region_count; i++) {
        launch->regions[i].cells = launch->regions[i].cell_count ? next : NULL;
        next += 3 * launch->regions[i].cell_count;
    }
    launch->shared_cells = next;
    launch->barriers = next + 3 * shared;
    return true;
}

static bool add_tallies(wg_xray *xray, size_t blocks, wg_error *error)
{
    wg_probe_launch *launch = &xray->launch;
    bool is_overlay = xray->request.job == WG_XRAY_OVERLAY;
    wg_measure measure = is_overlay ? wg_overlay_measure(xray->request.overlay) : WG_MEASURE_BLOCK;
    if (measure == WG_MEASURE_TALLY || xray->probes->needs_threads) {
        size_t bytes = blocks * launch->block_threads * sizeof(wg_probe_tally);
        if (!wg_xray_zero(xray, &xray->threads, bytes, error))
            return false;
        launch->threads = (wg_probe_tally *)xray->threads.data;
    }
    if (measure == WG_MEASURE_SM || measure == WG_MEASURE_ORDER) {
        if (!wg_xray_zero(xray, &xray->blocks, (blocks + 1) * sizeof(wg_probe_block), error))
            return false;
        launch->blocks = (wg_probe_block *)xray->blocks.data;
        launch->blocks_begun = &launch->blocks[blocks].order;
    }
    return true;
}

static bool describe(wg_xray *xray, int pass, const wg_launch *shape, wg_error *error)
{
    wg_probe_launch *launch = &xray->launch;
    wg_launch_shape kept = {.pass = pass};
    double blocks = 1, threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        blocks *= kept.grid[axis] = launch->grid[axis] = (unsigned)shape->grid[axis];
        threads *= kept.block[axis] = launch->block[axis] = (unsigned)shape->block[axis];
    }
    if (blocks * threads >= UINT32_MAX)
        return WG_FAIL(error, WG_BAD_SCENE,
                       "the X-ray follows fewer than 2^32 threads in a launch, and this has %.0f",
                       blocks * threads);
    launch->pass = pass;
    launch->number = (unsigned)xray->launches.count;
    launch->block_threads = (unsigned)threads;
    WG_PUSH(xray->launches, kept);
    return wg_xray_find_slots(xray, error) &&
           add_regions(xray, &xray->plan->passes.items[pass], error) &&
           add_tallies(xray, (size_t)blocks, error) &&
           (launch->task != WG_PROBE_CHECK || add_cells(xray, shape, (size_t)blocks, error));
}

static bool send(wg_xray *xray, const wg_probe_launch *launch, wg_error *error)
{
    wg_stream *stream = xray->frame.stream;
    size_t bytes =
        offsetof(wg_probe_launch, regions) + (size_t)launch->region_count * sizeof(wg_probe_region);
    return wg_xray_reserve(xray, &xray->staged, sizeof *launch, error) &&
           wg_stream_upload(stream, xray->staged.data, (const unsigned char *)launch, bytes,
                            error) &&
           wg_module_write(xray->probes->module, xray->probes->launch_variable, xray->staged.data,
                           bytes, stream, error);
}

bool wg_xray_before(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                    wg_error *error)
{
    wg_xray *xray = (wg_xray *)observer;
    wg_observer *inner = xray->frame.observer;
    return describe(xray, pass, launch, error) && send(xray, &xray->launch, error) &&
           (!inner || !inner->before || inner->before(inner, pass, launch, stream, error));
}

bool wg_xray_after(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                   wg_error *error)
{
    wg_xray *xray = (wg_xray *)observer;
    wg_observer *inner = xray->frame.observer;
    if (inner && inner->after && !inner->after(inner, pass, launch, stream, error))
        return false;
    for (int i = 0; xray->request.job == WG_XRAY_OVERLAY && i < xray->launch.region_count; i++) {
        const wg_probe_region *region = &xray->launch.regions[i];
        if (region->marks && region->cell_count && !wg_values_resolve(xray, region, error))
            return false;
    }
    return wg_xray_switch_off(xray, error);
}

bool wg_xray_switch_off(wg_xray *xray, wg_error *error)
{
    return send(xray, &(wg_probe_launch){.task = WG_PROBE_OFF}, error);
}
