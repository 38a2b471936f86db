#include <math.h>

#include "base/clock.h"
#include "xray/state.h"

wg_xray *wg_xray_create(wg_device *device, void (*wake)(void))
{
    wg_xray *xray = WG_NEW(wg_xray, 1);
    xray->observer = (wg_observer){wg_xray_before, wg_xray_after};
    xray->device = device;
    xray->table = wg_probes_table_of(device);
    xray->builds = wg_builds_create(device, wake);
    return xray;
}

void wg_xray_destroy(wg_xray *xray)
{
    if (!xray)
        return;
    const wg_scratch *all[] = {&xray->staged, &xray->threads, &xray->blocks,
                               &xray->costs,  &xray->trace,   &xray->value,
                               &xray->checks, &xray->cells,   &xray->ranges};
    for (int i = 0; i < WG_COUNT(all); i++)
        wg_device_release(xray->device, all[i]->data);
    for (int i = 0; i < WG_COUNT(xray->results); i++)
        wg_device_release(xray->device, xray->results[i].data);
    for (int i = 0; i < WG_COUNT(xray->slots); i++) {
        wg_device_release(xray->device, xray->slots[i].marks.data);
        wg_device_release(xray->device, xray->slots[i].values.data);
    }
    wg_xray_release_outgrown(xray);
    wg_snapshot_destroy(xray->snapshot);
    wg_builds_destroy(xray->builds);
    wg_arena_free(&xray->arena);
    free(xray->outgrown.items);
    free(xray->launches.items);
    free(xray->values.items);
    free(xray);
}

static wg_probes_kind kind_of(const wg_xray_request *request)
{
    return request->job == WG_XRAY_CHECK     ? WG_PROBES_CHECK
           : request->job == WG_XRAY_INSPECT ? WG_PROBES_TRACE
                                             : wg_overlay_probes(request->overlay);
}

static wg_xray_state obtain(wg_xray *xray, const wg_engine *engine, const wg_xray_request *request,
                            double seconds, wg_probes **probes, wg_error *error)
{
    bool paints = request->job == WG_XRAY_OVERLAY;
    const char *why_not = paints ? xray->table->why_not(request->overlay) : NULL;
    if (why_not) {
        wg_error_set(error, WG_LACKING, (wg_place){0}, "there is no %s overlay here: %s",
                     wg_overlay_names[request->overlay], why_not);
        return WG_XRAY_FAILED;
    }
    const wg_unit *unit = wg_scene_unit(wg_engine_program(engine)->scene);
    double until = wg_now() + seconds;
    wg_builds_start(xray->builds, unit, (int)kind_of(request));
    if (paints)
        wg_builds_start(xray->builds, unit, WG_BUILD_PAINTER);
    wg_xray_state state = wg_builds_wait(xray->builds, (int)kind_of(request), until, probes, error);
    if (state != WG_XRAY_READY || !paints)
        return state;
    return wg_builds_wait(xray->builds, WG_BUILD_PAINTER, until, &xray->painter, error);
}

wg_xray_state wg_xray_prepare(wg_xray *xray, const wg_engine *engine,
                              const wg_xray_request *request, double seconds, wg_error *error)
{
    wg_probes *probes;
    return obtain(xray, engine, request, seconds, &probes, error);
}

bool wg_xray_run_task(wg_xray *xray, wg_probe_task task, wg_error *error)
{
    wg_frame probed = xray->frame;
    probed.observer = &xray->observer;
    probed.module = xray->probes->module;
    xray->launch.task = task;
    xray->launches.count = xray->slot_count = 0;
    return wg_engine_frame(xray->engine, &probed, error) && wg_xray_find_slots(xray, error);
}

// A build's site keys stay from frame to frame, and must not reach a later build.
static bool attach_results(wg_xray *xray, wg_error *error)
{
    wg_scratch *results = &xray->results[kind_of(&xray->request)];
    if (!xray->probes->has_run && !wg_xray_zero(xray, results, sizeof(wg_probe_results), error))
        return false;
    xray->probes->has_run = true;
    xray->launch = (wg_probe_launch){.results = (wg_probe_results *)results->data};
    return true;
}

bool wg_xray_frame(wg_xray *xray, wg_engine *engine, const wg_frame *frame,
                   const wg_xray_request *request, wg_error *error)
{
    if (obtain(xray, engine, request, INFINITY, &xray->probes, error) != WG_XRAY_READY)
        return false;
    wg_xray_release_outgrown(xray);
    xray->request = *request;
    xray->request.adds &= xray->probes->has_run;
    xray->engine = engine;
    xray->plan = wg_engine_program(engine)->plan;
    xray->frame = *frame;
    bool ok = attach_results(xray, error) && wg_xray_switch_off(xray, error) &&
              (request->job == WG_XRAY_OVERLAY   ? wg_values_frame(xray, error)
               : request->job == WG_XRAY_INSPECT ? wg_inspect_frame(xray, error)
                                                 : wg_check_frame(xray, error));
    if (!ok)
        wg_error_locate(error, (wg_place){.file = xray->plan->path});
    return ok;
}

const wg_xray_report *wg_xray_collect(wg_xray *xray, wg_error *error)
{
    wg_arena_free(&xray->arena);
    wg_text output = {0};
    wg_module_take_output(xray->probes->module, xray->frame.stream, &output);
    // An inspection runs the frame twice, and would print everything twice.
    bool prints = xray->request.job != WG_XRAY_INSPECT;
    xray->report = (wg_xray_report){
        .output = wg_arena_strdup(&xray->arena, prints ? wg_text_string(&output) : "")};
    wg_text_free(&output);

    xray->site_keys = wg_xray_fetch(xray, xray->launch.results->site_keys,
                                    (size_t)xray->probes->site_count * sizeof(wg_u64), error);
    wg_xray_job job = xray->request.job;
    bool ok = xray->site_keys && (job == WG_XRAY_OVERLAY   ? wg_values_collect(xray, error)
                                  : job == WG_XRAY_INSPECT ? wg_inspect_collect(xray, error)
                                                           : wg_check_collect(xray, error));
    return ok ? &xray->report : NULL;
}

const wg_xray_report *wg_xray_run(wg_xray *xray, wg_engine *engine, const wg_frame *frame,
                                  const wg_xray_request *request, double timeout, wg_error *error)
{
    // A frame that fails half way has still queued work, which uses the X-ray's module and memory.
    bool queued = wg_xray_frame(xray, engine, frame, request, error);
    bool finished = wg_stream_finish(frame->stream, timeout, queued ? error : &(wg_error){0});
    return queued && finished ? wg_xray_collect(xray, error) : NULL;
}
