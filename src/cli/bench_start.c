// From starting the program to its having drawn a frame and ended, with a scene that no cache
// holds.
#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "cli/bench.h"
#include "present/window.h"

static bool time_once(wg_bench *bench, const char *plasma, double *seconds, wg_error *error)
{
    wg_arena *arena = &bench->arena;
    const char *text =
        wg_arena_printf(arena, "%s\n__device__ double unique = %.9f;\n", plasma, wg_now());
    const char *scene = wg_bench_file(bench, "start.cu", text, error);
    if (!scene)
        return false;
    const char *argv[] = {wg_program_path(arena),
                          scene,
                          "--frames=1",
                          "--backend",
                          wg_backend_names[bench->session->backend],
                          NULL};
    wg_process_result result;
    double start = wg_now();
    bool ok = wg_process_run(&(wg_command){.argv = argv}, NULL, 60, &result, error) &&
              (result.status == 0 || WG_FAIL(error, WG_LACKING, "%s", result.err.data));
    *seconds = wg_now() - start;
    wg_process_result_free(&result);
    return ok;
}

bool wg_bench_start(wg_bench *bench, wg_error *error)
{
    if (!wg_display_exists())
        return WG_FAIL(error, WG_LACKING, "there is no display");
    double samples[5];
    wg_text plasma = {0};
    bool ok = wg_file_read_text(wg_data_path(&bench->arena, "kernels/gallery/plasma.cu"), SIZE_MAX,
                                &plasma, error);
    for (int i = 0; i < WG_COUNT(samples) && ok; i++)
        ok = time_once(bench, plasma.data, &samples[i], error);
    wg_text_free(&plasma);
    if (ok)
        wg_bench_report(bench,
                        (wg_bench_row){"start, one frame of plasma, exit",
                                       wg_bench_median(samples, WG_COUNT(samples)), .most = 1});
    return ok;
}
