// An export at 1080p against the slowest of its stages, each timed alone over the same frames.
#include <math.h>
#include <string.h>

#include "app/export.h"
#include "app/sink.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/bench.h"

enum { WIDTH = 1920, HEIGHT = 1080, FEWEST_FRAMES = 8, MOST_FRAMES = 480, STOCK = 4 };
static const double SECONDS_FOR_EACH = 1.5, LEAST_SHARE = 0.9;

// `work` costs time and leaves the picture as it is, and so the cost of encoding it.
static const char scene[] =
    "// wg: param work default=0\n"
    "__global__ void waves(uchar4 *pixels, int width, int height, int frame, int work)\n"
    "{\n"
    "    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + "
    "threadIdx.y;\n"
    "    if (x >= width || y >= height) return;\n"
    "    float idle = x * 1e-4f;\n"
    "    for (int i = 0; i < work; i++) idle = 3.9f * idle * (1 - idle);\n"
    "    int ring = (x * x + y * y) / 4096 + 3 * (frame % 4);\n"
    "    pixels[y * width + x] = make_uchar4(x / 8, y / 5, ring % 256, idle > 0.5f);\n"
    "}\n";

typedef struct {
    wg_bench *bench;
    wg_session session;
    wg_run run;
    wg_array stock[STOCK]; // all the frames that the scene has, in host memory
    const char *path;
} rig;

// Each gives the seconds for one frame, over the session's count of them.
static bool time_render(rig *r, double *seconds, wg_error *error)
{
    double start = wg_now();
    bool ok = wg_run_until(&r->run, r->session.frames, error);
    *seconds = (wg_now() - start) / (double)r->session.frames;
    return ok;
}

static bool time_copy(rig *r, double *seconds, wg_error *error)
{
    double start = wg_now();
    for (int64_t i = 0; i < r->session.frames; i++)
        if (!wg_stream_download(r->run.stream, r->stock[STOCK - 1].data, r->run.target.data,
                                wg_array_bytes(&r->run.target), error) ||
            !wg_stream_finish(r->run.stream, WG_COPY_TIMEOUT, error))
            return false;
    *seconds = (wg_now() - start) / (double)r->session.frames;
    return true;
}

static bool time_encode(rig *r, double *seconds, wg_error *error)
{
    double start = wg_now();
    wg_sink *sink = wg_sink_open(r->path, r->session.fps, r->session.frames, error);
    bool ok = sink != NULL;
    for (int64_t i = 0; ok && i < r->session.frames; i++) {
        const wg_array *frame = &r->stock[i % STOCK];
        unsigned char *host = wg_sink_begin(sink, frame, error);
        ok =
            host && memcpy(host, frame->data, wg_array_bytes(frame)) && wg_sink_end(sink, i, error);
    }
    ok = wg_sink_close(sink, ok, ok ? error : &(wg_error){0}) && ok;
    *seconds = (wg_now() - start) / (double)r->session.frames;
    return ok;
}

static bool time_export(rig *r, double *seconds, wg_error *error)
{
    double start = wg_now();
    bool ok = wg_export_run(&(wg_export){.path = r->path}, &r->run, error);
    *seconds = (wg_now() - start) / (double)r->session.frames;
    return ok;
}

static bool set_work(rig *r, double work, wg_error *error)
{
    return wg_engine_set(r->run.engine, "work", wg_arena_printf(&r->bench->arena, "%.0f", work),
                         error);
}

// Stages that cost about the same are the hardest case: one after another they would take twice as
// long.
static bool slow_kernel_to(rig *r, double seconds, wg_error *error)
{
    int64_t frames = r->session.frames;
    r->session.frames = 2;
    double work = 16, took = 0;
    bool ok = true;
    for (int tries = 0; ok && tries < 5; tries++) {
        ok = set_work(r, work, error) && time_render(r, &took, error);
        work = fmax(work * fmin(seconds / took, 100), 1);
    }
    r->session.frames = frames;
    return ok;
}

// On the CPU the stages share the same cores, so there is nothing for overlap to win.
static void report(rig *r, const char *name, double whole, const double stages[static 3])
{
    static const char *const names[] = {"rendering alone", "copying alone", "encoding alone"};
    int slowest = 0;
    for (int i = 1; i < WG_COUNT(names); i++)
        slowest = stages[i] > stages[slowest] ? i : slowest;
    bool overlaps = wg_device_describe(r->run.device)->backend == WG_BACKEND_CUDA;
    wg_bench_report(r->bench, (wg_bench_row){name, whole, names[slowest], stages[slowest],
                                             overlaps ? 1 / LEAST_SHARE : 0});
}

static bool time_format(rig *r, const char *name, const char *file, wg_error *error)
{
    r->path = wg_path_join(&r->bench->arena, r->bench->folder, file);
    double stages[3], whole;
    r->session.frames = (int64_t)2 * FEWEST_FRAMES;
    if (!time_encode(r, &stages[2], error))
        return false;
    r->session.frames =
        llround(fmin(fmax(SECONDS_FOR_EACH / stages[2], FEWEST_FRAMES), MOST_FRAMES));
    if (!set_work(r, 0, error) || !time_render(r, &stages[0], error) ||
        !time_encode(r, &stages[2], error) || !time_copy(r, &stages[1], error) ||
        !time_export(r, &whole, error))
        return false;
    report(r, wg_arena_printf(&r->bench->arena, "%s, a light kernel", name), whole, stages);
    if (!slow_kernel_to(r, 1.25 * stages[2], error) || !time_render(r, &stages[0], error) ||
        !time_export(r, &whole, error))
        return false;
    report(r, wg_arena_printf(&r->bench->arena, "%s, a heavy kernel", name), whole, stages);
    return true;
}

static bool time_formats(rig *r, wg_error *error)
{
    for (int i = 0; i < STOCK; i++)
        if (!wg_run_queue(&r->run, i, error) || !wg_run_finish(&r->run, error) ||
            !wg_run_fetch(&r->run, &r->run.target, &r->stock[i], error))
            return false;
    if (!time_format(r, "PNG frames", "f_%04d.png", error))
        return false;
    if (wg_process_find(&r->bench->arena, "ffmpeg"))
        return time_format(r, "MP4", "film.mp4", error);
    wg_bench_note(r->bench, "MP4 is skipped: there is no ffmpeg");
    return true;
}

bool wg_bench_export(wg_bench *bench, wg_error *error)
{
    const char *path = wg_bench_file(bench, "waves.cu", scene, error);
    wg_device *device = path ? wg_bench_device(bench, WG_BACKEND_AUTO, error) : NULL;
    if (!device)
        return false;
    wg_bench_note(bench, "on %s", wg_device_describe(device)->name);
    rig r = {.bench = bench, .session = wg_session_default()};
    wg_session_open(&r.session, path);
    r.session.width = WIDTH;
    r.session.height = HEIGHT;
    r.session.timeout = bench->session->timeout;
    bool ok = wg_run_open(&r.run, device, &r.session, NULL, error) && time_formats(&r, error);
    for (int i = 0; i < STOCK; i++)
        free(r.stock[i].data);
    wg_run_close(&r.run);
    wg_session_free(&r.session);
    wg_device_close(device);
    return ok;
}
