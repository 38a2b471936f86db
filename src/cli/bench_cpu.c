// A scene on the cpu back end against the same work as a plain -O2 OpenMP loop, which the host's
// compiler builds here and now. Both use all the cores, and their results are compared.
#include <stdint.h>
#include <string.h>

#include "app/run.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/bench.h"

enum { ROUNDS = 5, REPEATS = 9, SECONDS_ALLOWED = 120 };

// Both sides fill `uchar4 *out`, of `width` by `height`, and may read the floats that follow it.
typedef struct {
    const char *name;
    int width, height;
    const char *loop_body; // for the element (x, y)
    const char *kernel;    // NULL: the same body
    double most;
} workload;

static const workload workloads[] = {
    {"gradient, 1920x1080", 1920, 1080,
     "out[y * width + x] = make_uchar4(255.f * x / width, 255.f * y / height, 128, 255);", NULL,
     1.3},
    {"the same, dividing integers", 1920, 1080,
     "out[y * width + x] = make_uchar4(255 * x / width, 255 * y / height, 128, 255);", NULL, 1.3},
    {"plasma, 1920x1080", 1920, 1080,
     "float u = 9.0f * x / height, v = 9.0f * y / height;\n"
     "float s = sinf(u) + sinf(v + 1) + sinf(u + v) + sinf(sqrtf(u * u + v * v));\n"
     "out[y * width + x] = make_uchar4(127.5f + 127 * sinf(s), 127.5f + 127 * cosf(s * 1.3f),\n"
     "                                 127.5f + 127 * sinf(s + 2), 255);",
     NULL, 1.3},
    {"tiled product, 512x512", 512, 512,
     "float *c = (float *)out, *a = c + width * width, *b = a + width * width, sum = 0;\n"
     "for (int k = 0; k < width; k++) sum += a[y * width + k] * b[k * width + x];\n"
     "c[y * width + x] = sum;",
     "float *c = (float *)out, *a = c + width * width, *b = a + width * width, sum = 0;\n"
     "__shared__ float a_tile[16][16], b_tile[16][16];\n"
     "for (int t = 0; t < width; t += 16) {\n"
     "    a_tile[threadIdx.y][threadIdx.x] = a[y * width + t + threadIdx.x];\n"
     "    b_tile[threadIdx.y][threadIdx.x] = b[(t + threadIdx.y) * width + x];\n"
     "    __syncthreads();\n"
     "    for (int k = 0; k < 16; k++) sum += a_tile[threadIdx.y][k] * b_tile[k][threadIdx.x];\n"
     "    __syncthreads();\n"
     "}\n"
     "c[y * width + x] = sum;",
     4},
};

// Small whole numbers, so that sums are exact in any order.
static const float input_pattern[] = {1, -2, 3, 5, -1, 2, 4};

typedef struct {
    const workload *work;
    size_t bytes;        // of the result; the two inputs are as large
    const char *program; // the loop
    wg_text expected;    // what it made
    wg_session session;
    wg_run run;
    wg_array out;
} contest;

// The program writes its result on stdout and its best time on stderr.
static const char *loop_source(wg_arena *arena, const workload *work)
{
    wg_text pattern = {0};
    for (int i = 0; i < WG_COUNT(input_pattern); i++)
        wg_text_printf(&pattern, "%d,", (int)input_pattern[i]);
    const char *source = wg_arena_printf(
        arena,
        "#include <math.h>\n#include <omp.h>\n#include <stdio.h>\n"
        "struct alignas(4) uchar4 { unsigned char x, y, z, w; };\n"
        "typedef unsigned char byte;\n"
        "inline uchar4 make_uchar4(byte x, byte y, byte z, byte w) { return {x, y, z, w}; }\n"
        "volatile int sizes[] = {%d, %d};\n"
        "int main() {\n"
        "    const int width = sizes[0], height = sizes[1], count = width * height;\n"
        "    float *all = new float[3 * count], pattern[] = {%s};\n"
        "    for (int i = 0; i < 3 * count; i++) all[i] = pattern[i %% %d];\n"
        "    uchar4 *out = (uchar4 *)all;\n"
        "    double best = 1e9;\n"
        "    for (int repeat = 0; repeat < %d; repeat++) {\n"
        "        double start = omp_get_wtime();\n"
        "        #pragma omp parallel for firstprivate(out, width, height)\n"
        "        for (int y = 0; y < height; y++) for (int x = 0; x < width; x++) {\n%s\n}\n"
        "        best = fmin(best, omp_get_wtime() - start);\n"
        "    }\n"
        "    fwrite(out, 4, count, stdout);\n"
        "    fprintf(stderr, \"%%.9f\", best);\n"
        "}\n",
        work->width, work->height, pattern.data, WG_COUNT(input_pattern), REPEATS, work->loop_body);
    wg_text_free(&pattern);
    return source;
}

static bool build_loop(wg_bench *bench, contest *c, wg_error *error)
{
    const char *compiler = wg_host_compiler(&bench->arena, error);
    if (!compiler)
        return false;
    c->program = wg_path_join(&bench->arena, bench->folder, "loop");
    const char *argv[] = {compiler, "-O2", "-fopenmp", "-x", "c++", "-", "-o", c->program, NULL};
    wg_process_result result;
    bool ok = wg_process_run(&(wg_command){.argv = argv}, loop_source(&bench->arena, c->work),
                             SECONDS_ALLOWED, &result, error) &&
              (result.status == 0 || WG_FAIL(error, WG_LACKING, "%s cannot build with OpenMP\n%s",
                                             compiler, result.err.data));
    wg_process_result_free(&result);
    return ok;
}

static bool open_scene(wg_bench *bench, wg_device *device, contest *c, wg_error *error)
{
    const workload *work = c->work;
    size_t patterns = 3 * c->bytes / sizeof input_pattern + 1;
    const char *text =
        wg_arena_printf(&bench->arena,
                        "// wg: canvas size=%d,%d\n"
                        "// wg: buffer out size=%zu\n"
                        "// wg: show out\n"
                        "__global__ void k(uchar4 *out, int width, int height) {\n"
                        "int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
                        "int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
                        "if (x >= width || y >= height) return;\n%s\n}\n",
                        work->width, work->height, patterns * WG_COUNT(input_pattern),
                        work->kernel ? work->kernel : work->loop_body);
    const char *path = wg_bench_file(bench, "contest.cu", text, error);
    if (!path)
        return false;
    wg_session_open(&c->session, path);
    c->session.timeout = SECONDS_ALLOWED;
    return wg_run_open(&c->run, device, &c->session, NULL, error) &&
           wg_run_until(&c->run, 1, error) && wg_run_find(&c->run, "out", &c->out, error) &&
           wg_stream_fill(c->run.stream, c->out.data, (const unsigned char *)input_pattern,
                          sizeof input_pattern, patterns, error);
}

static bool time_loop(wg_bench *bench, contest *c, double *seconds, wg_error *error)
{
    int threads = wg_device_describe(c->run.device)->processors;
    wg_command command = {.argv = (const char *[]){c->program, NULL},
                          .environment = (const char *[]){
                              wg_arena_printf(&bench->arena, "OMP_NUM_THREADS=%d", threads), NULL}};
    wg_process_result result;
    bool ok = wg_process_run(&command, NULL, SECONDS_ALLOWED, &result, error) &&
              ((wg_parse_number(result.err.data, seconds) && result.out.length == c->bytes) ||
               WG_FAIL(error, WG_LACKING, "the OpenMP loop failed\n%s", result.err.data));
    wg_text_clear(&c->expected);
    wg_text_add_bytes(&c->expected, result.out.data, result.out.length);
    wg_process_result_free(&result);
    return ok;
}

// A whole frame, so the trip to the worker and back counts.
static bool time_kernel(contest *c, double *seconds, wg_error *error)
{
    *seconds = SECONDS_ALLOWED;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = wg_now();
        if (!wg_run_queue(&c->run, repeat + 1, error) || !wg_run_finish(&c->run, error))
            return false;
        double taken = wg_now() - start;
        *seconds = WG_MIN(*seconds, taken);
    }
    return true;
}

// Fused multiply-adds may move a colour by one.
static bool check_result(const contest *c, wg_error *error)
{
    unsigned char *got = wg_alloc(c->bytes);
    bool ok = wg_stream_download(c->run.stream, got, c->out.data, c->bytes, error) &&
              wg_stream_finish(c->run.stream, SECONDS_ALLOWED, error);
    int tolerance = c->work->kernel ? 0 : 1;
    for (size_t i = 0; ok && i < c->bytes; i++)
        if (abs(got[i] - (unsigned char)c->expected.data[i]) > tolerance)
            ok = WG_FAIL(error, WG_BAD_SCENE, "%s: the kernel and the loop differ at byte %zu",
                         c->work->name, i);
    free(got);
    return ok;
}

static bool run_contest(wg_bench *bench, wg_device *device, const workload *work, wg_error *error)
{
    contest c = {.work = work,
                 .bytes = (size_t)work->width * (size_t)work->height * 4,
                 .session = wg_session_default()};
    double kernel[ROUNDS], loop[ROUNDS];
    bool ok = build_loop(bench, &c, error) && open_scene(bench, device, &c, error);
    for (int round = 0; ok && round < ROUNDS; round++)
        ok = time_loop(bench, &c, &loop[round], error) && time_kernel(&c, &kernel[round], error);
    ok = ok && check_result(&c, error);
    if (ok)
        wg_bench_report(bench, (wg_bench_row){work->name, wg_bench_median(kernel, ROUNDS),
                                              "an OpenMP loop", wg_bench_median(loop, ROUNDS),
                                              work->most});
    wg_run_close(&c.run);
    wg_session_free(&c.session);
    wg_text_free(&c.expected);
    return ok;
}

bool wg_bench_cpu(wg_bench *bench, wg_error *error)
{
    wg_device *device = wg_bench_device(bench, WG_BACKEND_CPU, error);
    if (!device)
        return false;
    wg_bench_note(bench, "%s; the median of %d rounds, each the best of %d",
                  wg_device_describe(device)->name, ROUNDS, REPEATS);
    bool ok = true;
    for (int i = 0; ok && i < WG_COUNT(workloads); i++)
        ok = run_contest(bench, device, &workloads[i], error);
    wg_device_close(device);
    return ok;
}
