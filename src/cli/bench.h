// `warpglass bench`. Each section is a file bench_NAME.c and a row in bench.c; one that calls CUDA
// itself lies in cuda/, with a twin in no_cuda/ that fails with WG_LACKING.
#pragma once

#include "cli/cli.h"

typedef struct {
    wg_arena arena;
    const wg_session *session; // the command line's flags
    const char *folder;        // an empty one for scratch files, removed afterwards
    const char *section;
    cJSON *rows; // NULL without --json
} wg_bench;

// One comparison, both sides from this run. A target is met when seconds / baseline_seconds is at
// most `most`; 0 is no target. With no baseline, `baseline` is NULL and `most` is in seconds.
typedef struct {
    const char *name;
    double seconds;
    const char *baseline;
    double baseline_seconds;
    double most;
} wg_bench_row;

void wg_bench_report(wg_bench *bench, wg_bench_row row);
// A line about the set-up, such as the device's name.
void wg_bench_note(wg_bench *bench, const char *format, ...) WG_PRINTF(2, 3);
double wg_bench_median(double *samples, int count); // sorts them

// A device of that back end with a working compiler, as --device chooses; AUTO follows --backend.
wg_device *wg_bench_device(wg_bench *bench, wg_backend backend, wg_error *error);
// Writes a file in the scratch folder and returns its path, or NULL.
const char *wg_bench_file(wg_bench *bench, const char *name, const char *text, wg_error *error);

// A section that fails with WG_LACKING is skipped with its reason, unless it was asked for by name.
bool wg_bench_start(wg_bench *bench, wg_error *error);
bool wg_bench_paths(wg_bench *bench, wg_error *error);
bool wg_bench_launch(wg_bench *bench, wg_error *error);
bool wg_bench_reload(wg_bench *bench, wg_error *error);
bool wg_bench_gallery(wg_bench *bench, wg_error *error);
bool wg_bench_kernels(wg_bench *bench, wg_error *error);
bool wg_bench_xray(wg_bench *bench, wg_error *error);
bool wg_bench_export(wg_bench *bench, wg_error *error);
bool wg_bench_memory(wg_bench *bench, wg_error *error);
bool wg_bench_cpu(wg_bench *bench, wg_error *error);
