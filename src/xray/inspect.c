// Who wrote one element, and what that thread saw.
#include "xray/state.h"

static bool find_element(wg_xray *xray, wg_error *error)
{
    const wg_xray_request *request = &xray->request;
    wg_array array = wg_xray_array(xray, request->array);
    if (!array.data)
        return WG_FAIL(error, WG_BAD_USAGE, "this scene has no canvas: name a buffer");
    const int *at = request->at, size[3] = {array.width, array.height, array.depth};
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < 0 || at[axis] >= size[axis])
            return WG_FAIL(error, WG_BAD_USAGE, "%d,%d,%d lies outside %s, which is %d x %d x %d",
                           at[0], at[1], at[2], wg_xray_array_name(xray, request->array), size[0],
                           size[1], size[2]);
    xray->launch.element =
        (wg_u64)at[0] + ((wg_u64)at[1] + (wg_u64)at[2] * (wg_u64)size[1]) * (wg_u64)size[0];
    return true;
}

static wg_array one_element(const wg_array *array, unsigned char *data)
{
    wg_array element = {
        .width = 1, .scalar = array->scalar, .channels = array->channels, .bgr = array->bgr};
    element.data = data;
    return element;
}

static bool keep_value(wg_xray *xray, wg_error *error)
{
    wg_array array = wg_xray_array(xray, xray->request.array), value = one_element(&array, NULL);
    if (!wg_xray_reserve(xray, &xray->value, wg_array_bytes(&value), error))
        return false;
    value.data = xray->value.data;
    return wg_stream_gather(xray->frame.stream, &array, xray->request.at, &value, error);
}

// The probes of the second run read the first one's answer on the device, so nothing waits.
bool wg_inspect_frame(wg_xray *xray, wg_error *error)
{
    wg_stream *stream = xray->frame.stream;
    if (!wg_engine_rehearse(xray->engine, &xray->frame, error) || !find_element(xray, error) ||
        !wg_xray_reserve(xray, &xray->trace, sizeof(wg_probe_trace), error) ||
        !wg_xray_zero(xray, &xray->trace, offsetof(wg_probe_trace, reads), error))
        return false;
    xray->launch.trace = (wg_probe_trace *)xray->trace.data;
    if (!wg_engine_save(xray->engine, &xray->snapshot, stream, error) ||
        !wg_xray_run_task(xray, WG_PROBE_FIND_WRITER, error))
        return false;
    xray->launch.slot = wg_xray_slot_of(xray, xray->request.array);
    return wg_engine_restore(xray->engine, xray->snapshot, stream, error) &&
           wg_xray_run_task(xray, WG_PROBE_FOLLOW_WRITER, error) && keep_value(xray, error);
}

static void collect_writer(wg_xray *xray, const wg_probe_trace *trace, size_t element_bytes)
{
    wg_inspection *inspection = &xray->report.inspection;
    const wg_probe_writer *writer = &trace->writers[xray->launch.slot];
    const wg_launch_shape *shape = &xray->launches.items[(writer->last >> 44) - 1];
    unsigned threads = shape->block[0] * shape->block[1] * shape->block[2];
    unsigned number = (unsigned)writer->last;
    inspection->writes = (int)((writer->bytes + element_bytes - 1) / element_bytes);
    inspection->pass = shape->pass;
    inspection->kernel =
        wg_arena_strdup(&xray->arena, xray->plan->passes.items[shape->pass].kernel_name);
    inspection->place = wg_xray_place(xray, (unsigned)(writer->last >> 32) % WG_PROBE_SITES);
    inspection->writer =
        wg_thread_of(shape->grid, shape->block, number / threads, number % threads);
    inspection->sm = (int)trace->sm - 1;
}

static void collect_barriers(wg_xray *xray, wg_probe_trace *trace)
{
    wg_inspection *inspection = &xray->report.inspection;
    for (unsigned i = 0; i < trace->view_count; i++) {
        const wg_probe_view *view = &trace->views[i];
        if (i == 0 || view->barrier != view[-1].barrier)
            WG_ARENA_PUSH(&xray->arena, inspection->barriers,
                          (wg_barrier_view){.place = wg_xray_place(xray, view->site)});
        wg_shared_array shared = {
            wg_arena_strdup(&xray->arena, xray->probes->shared.items[view->variable].name),
            wg_shared_layout(xray, inspection->pass, view->variable, view->bytes)};
        shared.array.data = trace->view_bytes + view->offset;
        if (view->bytes)
            WG_ARENA_PUSH(&xray->arena,
                          inspection->barriers.items[inspection->barriers.count - 1].arrays,
                          shared);
    }
    inspection->barriers_left_out = trace->barrier_count - (unsigned)inspection->barriers.count;
}

static int compare_neighbours(const void *first, const void *second)
{
    unsigned a = *(const unsigned *)first, b = *(const unsigned *)second;
    return (a > b) - (a < b);
}

static void collect_neighbours(wg_xray *xray, wg_probe_trace *trace)
{
    size_t count = WG_MIN(trace->neighbour_count, WG_PROBE_NEIGHBOURS);
    const unsigned *codes = trace->neighbours;
    qsort(trace->neighbours, count, sizeof *codes, compare_neighbours);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || codes[i + 1] / 2 != codes[i] / 2)
            WG_ARENA_PUSH(&xray->arena, xray->report.inspection.neighbours,
                          (wg_neighbour){codes[i] / 2, codes[i] % 2});
}

bool wg_inspect_collect(wg_xray *xray, wg_error *error)
{
    wg_array array = wg_xray_array(xray, xray->request.array);
    wg_probe_trace *trace = wg_xray_fetch(xray, xray->trace.data, sizeof *trace, error);
    unsigned char *value =
        trace ? wg_xray_fetch(xray, xray->value.data, xray->value.bytes, error) : NULL;
    if (!value)
        return false;
    xray->report.inspection = (wg_inspection){
        .index = xray->launch.element, .value = one_element(&array, value), .sm = -1};
    if (!trace->writers[xray->launch.slot].last)
        return true;
    collect_writer(xray, trace, wg_array_bytes(&array) / wg_array_count(&array));
    wg_reads_collect(xray, trace);
    collect_barriers(xray, trace);
    collect_neighbours(xray, trace);
    return true;
}
