// What the engine adds to a launch: a scene of many small passes against the same launches from a
// plain loop. Both are timed until the GPU is done, in turns, and must give the same numbers.
#include <string.h>

#include "base/clock.h"
#include "cli/bench.h"
#include "cli/cuda/bare.h"
#include "device/cuda/state.h"
#include "engine/engine.h"

enum { PASSES = 50, COUNT = 4096, BLOCK = 256, ROUNDS = 501 };
static const double timeout = 10;

static const char kernel[] =
    "extern \"C\" __global__ void stir(unsigned *data, int n, int amount)\n"
    "{\n"
    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    if (i < n)\n"
    "        data[i] = data[i] * 3 + i + amount;\n"
    "}\n";

typedef struct {
    wg_device *device;
    wg_stream *stream;
    wg_engine *engine;
    CUmodule module;
    CUfunction function;
    unsigned char *data;
} contest;

static bool prepare_scene(wg_bench *bench, contest *c, wg_error *error)
{
    wg_text text = {0};
    wg_text_printf(&text, "// wg: buffer data size=%d\n", COUNT);
    for (int i = 0; i < PASSES; i++)
        wg_text_printf(&text, "// wg: pass stir as=p%d threads=%d block=%d bind=n:%d,amount:%d\n",
                       i, COUNT, BLOCK, COUNT, i);
    wg_text_add(&text, kernel);
    wg_scene_request request = {.path = wg_bench_file(bench, "passes.cu", text.data, error)};
    wg_text_free(&text);

    wg_strings files = {0};
    wg_program *program =
        request.path ? wg_program_build(c->device, &request, NULL, &bench->arena, &files, error)
                     : NULL;
    if (program)
        wg_engine_adopt(c->engine, program);
    return program != NULL;
}

static bool prepare_loop(contest *c, wg_error *error)
{
    const wg_driver *driver = &wg_cuda_device_of(c->device)->driver;
    wg_text cubin = {0};
    c->data = wg_device_alloc(c->device, COUNT * sizeof(unsigned), error);
    bool ok = c->data && wg_bare_compile(c->device, kernel, &cubin, error) &&
              wg_cuda_check_driver(c->device, driver->cuModuleLoadData(&c->module, cubin.data),
                                   "cuModuleLoadData", error) &&
              wg_cuda_check_driver(c->device,
                                   driver->cuModuleGetFunction(&c->function, c->module, "stir"),
                                   "cuModuleGetFunction", error);
    wg_text_free(&cubin);
    return ok;
}

static void run_loop(contest *c)
{
    const wg_driver *driver = &wg_cuda_device_of(c->device)->driver;
    cudaStream_t stream = wg_cuda_stream(c->stream);
    for (int amount = 0, n = COUNT; amount < PASSES; amount++)
        driver->cuLaunchKernel(c->function, COUNT / BLOCK, 1, 1, BLOCK, 1, 1, 0, stream,
                               (void *[]){&c->data, &n, &amount}, NULL);
    cudaStreamSynchronize(stream);
}

static bool check_results(contest *c, wg_error *error)
{
    unsigned char ours[COUNT * sizeof(unsigned)], theirs[sizeof ours];
    return wg_stream_download(c->stream, ours, wg_engine_buffer(c->engine, 0).data, sizeof ours,
                              error) &&
           wg_stream_download(c->stream, theirs, c->data, sizeof theirs, error) &&
           wg_stream_finish(c->stream, timeout, error) &&
           (memcmp(ours, theirs, sizeof ours) == 0 ||
            WG_FAIL(error, WG_BAD_SCENE, "the scene and the loop gave different numbers"));
}

static bool compare(wg_bench *bench, contest *c, wg_error *error)
{
    double ours[ROUNDS], theirs[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        wg_frame frame = {.target = wg_array_rgba8(NULL, 1280, 720),
                          .stream = c->stream,
                          .number = i,
                          .time = i / 60.0};
        double start = wg_now();
        if (!wg_engine_frame(c->engine, &frame, error) ||
            !wg_stream_finish(c->stream, timeout, error))
            return false;
        ours[i] = wg_now() - start;

        wg_cuda_scope scope = wg_cuda_enter(c->device);
        start = wg_now();
        run_loop(c);
        theirs[i] = wg_now() - start;
        wg_cuda_leave(scope);
    }
    if (!check_results(c, error))
        return false;
    wg_bench_report(bench, (wg_bench_row){"a frame of 50 small passes",
                                          wg_bench_median(ours, ROUNDS), "a cuLaunchKernel loop",
                                          wg_bench_median(theirs, ROUNDS), .most = 1.1});
    return true;
}

bool wg_bench_launch(wg_bench *bench, wg_error *error)
{
    contest c = {.device = wg_bench_device(bench, WG_BACKEND_CUDA, error)};
    if (!c.device)
        return false;
    c.engine = wg_engine_create(c.device);
    c.stream = wg_stream_create(c.device, error);
    wg_cuda_scope scope = wg_cuda_enter(c.device);
    bool ok = c.stream && prepare_loop(&c, error);
    wg_cuda_leave(scope);
    ok = ok && prepare_scene(bench, &c, error) && compare(bench, &c, error);

    wg_stream_destroy(c.stream);
    wg_engine_destroy(c.engine);
    wg_device_release(c.device, c.data);
    if (c.module)
        WG_CUDA_TRY(c.device, wg_cuda_device_of(c.device)->driver.cuModuleUnload(c.module));
    wg_device_close(c.device);
    return ok;
}
