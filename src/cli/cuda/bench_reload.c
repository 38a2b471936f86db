// From saving a file to its new pixels, through the real watcher, against NVRTC alone on the same
// kernel. Each text is new, so that neither side is served from NVRTC's cache.
#include "base/clock.h"
#include "cli/bench.h"
#include "cli/cuda/bare.h"
#include "engine/engine.h"
#include "engine/reload.h"

enum { ROUNDS = 15, WIDTH = 1280, HEIGHT = 720 };
static const double timeout = 30;

typedef struct {
    wg_device *device;
    wg_reloader *reloader;
    wg_engine *engine;
    wg_frame frame;
} viewer;

// Every pixel's alpha is `mark`.
static const char *kernel_text(wg_bench *bench, int mark)
{
    return wg_arena_printf(
        &bench->arena,
        "__global__ void waves(uchar4 *pixels, int width, int height, float time, float scale)\n"
        "{\n"
        "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
        "    if (x >= width || y >= height)\n"
        "        return;\n"
        "    float v = 0.5f + 0.5f * sinf(scale * (x + y) / width + time + %u);\n"
        "    pixels[y * width + x] = make_uchar4(255 * v, 255 * x / width, 255 * y / height, %d);\n"
        "}\n",
        (unsigned)((uint64_t)(wg_now() * 1e4) % (1 << 24)), mark);
}

static bool show_next(viewer *v, int mark, wg_error *error)
{
    wg_program *program = NULL;
    wg_reload_state state = wg_reloader_take(v->reloader, timeout, &program, error);
    if (state != WG_RELOAD_READY)
        return state != WG_RELOAD_FAILED && WG_FAIL(error, WG_BAD_SCENE, "the save went unnoticed");
    wg_engine_adopt(v->engine, program);
    unsigned char pixel[4];
    return wg_engine_frame(v->engine, &v->frame, error) &&
           wg_stream_download(v->frame.stream, pixel, v->frame.target.data, sizeof pixel, error) &&
           wg_stream_finish(v->frame.stream, timeout, error) &&
           (pixel[3] == mark ||
            WG_FAIL(error, WG_BAD_SCENE, "the pixels are not the saved file's"));
}

static bool time_save(wg_bench *bench, viewer *v, int mark, double *seconds, wg_error *error)
{
    double start = wg_now();
    bool ok = wg_bench_file(bench, "waves.cu", kernel_text(bench, mark), error) &&
              show_next(v, mark, error);
    *seconds = wg_now() - start;
    return ok;
}

static bool time_bare(wg_bench *bench, const viewer *v, int mark, double *seconds, wg_error *error)
{
    wg_text cubin = {0};
    double start = wg_now();
    bool ok = wg_bare_compile(v->device, kernel_text(bench, mark), &cubin, error);
    *seconds = wg_now() - start;
    wg_text_free(&cubin);
    return ok;
}

static bool compare(wg_bench *bench, viewer *v, wg_error *error)
{
    wg_scene_request request = {
        .path = wg_bench_file(bench, "waves.cu", kernel_text(bench, 255), error)};
    if (!request.path)
        return false;
    wg_reloader_request(v->reloader, &request);
    if (!show_next(v, 255, error))
        return false;

    double ours[ROUNDS], theirs[ROUNDS];
    for (int i = 0; i < ROUNDS; i++)
        if (!time_bare(bench, v, i, &theirs[i], error) || !time_save(bench, v, i, &ours[i], error))
            return false;
    wg_bench_report(bench, (wg_bench_row){"save to new pixels", wg_bench_median(ours, ROUNDS),
                                          "a bare NVRTC compile", wg_bench_median(theirs, ROUNDS),
                                          .most = 1.5});
    return true;
}

bool wg_bench_reload(wg_bench *bench, wg_error *error)
{
    viewer v = {.device = wg_bench_device(bench, WG_BACKEND_CUDA, error)};
    if (!v.device)
        return false;
    v.engine = wg_engine_create(v.device);
    v.reloader = wg_reloader_create(v.device, NULL, error);
    v.frame.stream = wg_stream_create(v.device, error);
    v.frame.target = wg_array_rgba8(
        wg_device_alloc(v.device, sizeof(wg_rgba) * WIDTH * HEIGHT, error), WIDTH, HEIGHT);
    bool ok = v.reloader && v.frame.stream && v.frame.target.data && compare(bench, &v, error);

    wg_reloader_destroy(v.reloader);
    wg_stream_destroy(v.frame.stream);
    wg_engine_destroy(v.engine);
    wg_device_release(v.device, v.frame.target.data);
    wg_device_close(v.device);
    return ok;
}
