// Every gallery scene at its defaults and 1080p: from queuing a frame to its last pass having
// ended.
#include "app/catalog.h"
#include "app/run.h"
#include "base/clock.h"
#include "cli/bench.h"

enum { WARM_UP_FRAMES = 2, FEWEST_FRAMES = 3, MOST_FRAMES = 240 };
static const double seconds_for_each = 1;
static const double gpu_target = 1.0 / 240;

static bool time_frames(wg_run *run, double *median, wg_error *error)
{
    if (!wg_run_until(run, WARM_UP_FRAMES, error))
        return false;
    double samples[MOST_FRAMES], end = wg_now() + seconds_for_each;
    int count = 0;
    while (count < FEWEST_FRAMES || (count < MOST_FRAMES && wg_now() < end)) {
        double start = wg_now();
        if (!wg_run_queue(run, WARM_UP_FRAMES + count, error) || !wg_run_finish(run, error))
            return false;
        samples[count++] = wg_now() - start;
    }
    *median = wg_bench_median(samples, count);
    return true;
}

static bool time_scene(wg_bench *bench, wg_device *device, const wg_catalog_entry *scene,
                       wg_error *error)
{
    wg_session session = wg_session_default();
    wg_session_open(&session, scene->path);
    session.width = 1920;
    session.height = 1080;
    session.timeout = bench->session->timeout;

    wg_run run;
    wg_bench_row row = {.name = scene->name};
    row.most = wg_device_describe(device)->backend == WG_BACKEND_CUDA ? gpu_target : 0;
    bool ok =
        wg_run_open(&run, device, &session, NULL, error) && time_frames(&run, &row.seconds, error);
    if (ok)
        wg_bench_report(bench, row);
    wg_run_close(&run);
    wg_session_free(&session);
    return ok;
}

bool wg_bench_gallery(wg_bench *bench, wg_error *error)
{
    wg_device *device = wg_bench_device(bench, WG_BACKEND_AUTO, error);
    if (!device)
        return false;
    wg_bench_note(bench, "on %s", wg_device_describe(device)->name);
    wg_catalog catalog = wg_catalog_read(&bench->arena);
    bool ok = true;
    for (int i = 0; i < catalog.count && ok; i++)
        if (!catalog.items[i].lesson)
            ok = time_scene(bench, device, &catalog.items[i], error);
    wg_device_close(device);
    return ok;
}
