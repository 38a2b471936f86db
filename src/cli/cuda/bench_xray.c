// What the probes cost, at 1080p. Kernels are timed with events around each launch; frames and
// clicks on the host's clock, with all that the X-ray adds around the kernels.
#include <string.h>

#include "app/run.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/bench.h"
#include "xray/xray.h"

enum { WARM_UP = 2, SAMPLES = 15, MOST_LAUNCHES = 16 };
static const char *const scenes[] = {"plasma", "warp", "solid", "mandelbrot", "blur"};
static const double patience = 120;

typedef struct {
    wg_observer observer;
    wg_bench *bench;
    const char *name;
    wg_session session;
    wg_run run;
    wg_xray *xray;
    wg_event *events[2 * MOST_LAUNCHES];
    int recorded;
} timer;

typedef struct {
    double kernels, frame;
} timing;

static bool record(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                   wg_error *error)
{
    (void)pass;
    (void)launch;
    timer *t = (timer *)observer;
    if (t->recorded == WG_COUNT(t->events))
        return WG_FAIL(error, WG_BAD_SCENE, "%s has too many launches to time", t->name);
    wg_event **event = &t->events[t->recorded++];
    if (!*event && !(*event = wg_event_create(t->run.device, error)))
        return false;
    wg_event_record(*event, stream);
    return true;
}

static bool run_frame(timer *t, const wg_xray_request *request, wg_error *error)
{
    wg_frame frame;
    t->recorded = 0;
    if (!wg_run_make_frame(&t->run, 0, &frame, error))
        return false;
    if (!request)
        return wg_engine_frame(t->run.engine, &frame, error) &&
               wg_stream_finish(frame.stream, patience, error);
    return wg_xray_frame(t->xray, t->run.engine, &frame, request, error) &&
           (request->job != WG_XRAY_OVERLAY ||
            wg_xray_paint(t->xray, WG_XRAY_CANVAS, (wg_xray_style){.opacity = 0.7}, &frame.target,
                          frame.stream, error)) &&
           wg_stream_finish(frame.stream, patience, error) && wg_xray_collect(t->xray, error);
}

// `request` is NULL for the bare kernels.
static bool measure(timer *t, const wg_xray_request *request, timing *median, wg_error *error)
{
    double kernels[WARM_UP + SAMPLES] = {0}, frames[WARM_UP + SAMPLES];
    for (int i = 0; i < WARM_UP + SAMPLES; i++) {
        double start = wg_now(), seconds = 0;
        if (!run_frame(t, request, error))
            return false;
        frames[i] = wg_now() - start;
        for (int e = 0; e < t->recorded; e += 2)
            kernels[i] += wg_event_seconds(t->events[e], t->events[e + 1], &seconds) ? seconds : 0;
    }
    *median = (timing){wg_bench_median(kernels + WARM_UP, SAMPLES),
                       wg_bench_median(frames + WARM_UP, SAMPLES)};
    return true;
}

static void report(timer *t, const char *what, wg_bench_row row)
{
    row.name = wg_arena_printf(&t->bench->arena, "%s: %s", t->name, what);
    wg_bench_report(t->bench, row);
}

static bool report_overlays(timer *t, timing bare, wg_error *error)
{
    wg_overlay slowest = WG_OVERLAY_BLOCK;
    timing probed[WG_OVERLAY_COUNT];
    for (wg_overlay overlay = WG_OVERLAY_BLOCK; overlay < WG_OVERLAY_COUNT; overlay++) {
        if (!measure(t, &(wg_xray_request){.overlay = overlay}, &probed[overlay], error))
            return false;
        slowest = probed[overlay].frame > probed[slowest].frame ? overlay : slowest;
        report(t, wg_overlay_names[overlay],
               (wg_bench_row){NULL, probed[overlay].kernels, "bare", bare.kernels,
                              overlay <= WG_OVERLAY_CYCLES ? 3 : 0});
    }
    report(t, wg_arena_printf(&t->bench->arena, "slowest frame (%s)", wg_overlay_names[slowest]),
           (wg_bench_row){.seconds = probed[slowest].frame, .most = 1.0 / 60});
    return true;
}

static double seconds_in(const cJSON *rows, const char *name)
{
    const cJSON *row;
    cJSON_ArrayForEach(row, rows)
    {
        const char *found = cJSON_GetStringValue(cJSON_GetObjectItem(row, "name"));
        if (found && strcmp(found, name) == 0)
            return cJSON_GetNumberValue(cJSON_GetObjectItem(row, "seconds"));
    }
    return 0;
}

static bool report_probes(timer *t, const cJSON *sanitized, wg_error *error)
{
    wg_xray_request inspect = {.job = WG_XRAY_INSPECT, .array = WG_XRAY_CANVAS, .at = {700, 500}};
    wg_xray_request check = {.job = WG_XRAY_CHECK, .timeout = patience};
    timing bare, clicked, checked;
    if (!measure(t, NULL, &bare, error) || !report_overlays(t, bare, error) ||
        !measure(t, &inspect, &clicked, error) || !measure(t, &check, &checked, error))
        return false;
    report(t, "click", (wg_bench_row){.seconds = clicked.frame, .most = 0.1});
    double memcheck = seconds_in(sanitized, t->name);
    report(t, "check",
           memcheck > 0 ? (wg_bench_row){NULL, checked.kernels, "memcheck", memcheck, 1.0 / 3}
                        : (wg_bench_row){NULL, checked.kernels, "bare", bare.kernels, 0});
    return true;
}

static bool report_bare(timer *t, wg_error *error)
{
    timing bare;
    if (!measure(t, NULL, &bare, error))
        return false;
    wg_bench_report(t->bench, (wg_bench_row){.name = t->name, .seconds = bare.kernels});
    return true;
}

static bool time_scenes(wg_bench *bench, wg_device *device, bool probed, const cJSON *sanitized,
                        wg_error *error)
{
    bool ok = true;
    for (int i = 0; i < WG_COUNT(scenes) && ok; i++) {
        timer t = {{record, record}, bench, scenes[i], wg_session_default(), .recorded = 0};
        const char *file = wg_arena_printf(&bench->arena, "kernels/gallery/%s.cu", t.name);
        wg_session_open(&t.session, wg_data_path(&bench->arena, file));
        t.session.width = 1920;
        t.session.height = 1080;
        t.xray = wg_xray_create(device, NULL);
        ok = wg_run_open(&t.run, device, &t.session, NULL, error);
        t.run.observer = &t.observer;
        ok = ok && (probed ? report_probes(&t, sanitized, error) : report_bare(&t, error));
        for (int e = 0; e < WG_COUNT(t.events); e++)
            wg_event_destroy(t.events[e]);
        wg_xray_destroy(t.xray);
        wg_run_close(&t.run);
        wg_session_free(&t.session);
    }
    return ok;
}

bool wg_bench_kernels(wg_bench *bench, wg_error *error)
{
    wg_device *device = wg_bench_device(bench, WG_BACKEND_CUDA, error);
    bool ok = device && time_scenes(bench, device, false, NULL, error);
    wg_device_close(device);
    return ok;
}

// The rows of `bench kernels` under compute-sanitizer, or NULL with a note.
static cJSON *run_sanitized(wg_bench *bench, const wg_device *device)
{
    wg_arena *arena = &bench->arena;
    const char *argv[] = {"compute-sanitizer",
                          "--tool",
                          "memcheck",
                          wg_program_path(arena),
                          "bench",
                          "kernels",
                          "--json",
                          "--device",
                          wg_arena_printf(arena, "%d", wg_device_describe(device)->index),
                          NULL};
    wg_process_result result = {0};
    wg_error error;
    bool ran = wg_process_run(&(wg_command){.argv = argv}, NULL, patience, &result, &error);
    const char *out = wg_text_string(&result.out), *start = strchr(out, '[');
    cJSON *rows = ran && result.status == 0 && start ? cJSON_Parse(start) : NULL;
    if (!rows)
        wg_bench_note(bench, "compute-sanitizer gave no times: %.300s", ran ? out : error.message);
    wg_process_result_free(&result);
    return rows;
}

bool wg_bench_xray(wg_bench *bench, wg_error *error)
{
    wg_device *device = wg_bench_device(bench, WG_BACKEND_CUDA, error);
    if (!device)
        return false;
    cJSON *sanitized = run_sanitized(bench, device);
    bool ok = time_scenes(bench, device, true, sanitized, error);
    cJSON_Delete(sanitized);
    wg_device_close(device);
    return ok;
}
