#include "cli/bench.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"

static const struct {
    const char *name, *what;
    bool (*run)(wg_bench *bench, wg_error *error);
} sections[] = {
    {"start", "from the program's start to its first frame", wg_bench_start},
    {"paths", "a whole frame on each path from kernel to screen", wg_bench_paths},
    {"reload", "from a save to its new pixels", wg_bench_reload},
    {"launch", "what the engine adds to a launch", wg_bench_launch},
    {"gallery", "a frame of each gallery scene at 1080p, off screen", wg_bench_gallery},
    {"kernels", "the kernels alone of five scenes at 1080p", wg_bench_kernels},
    {"xray", "the same kernels under the probes", wg_bench_xray},
    {"export", "a frame of an export at 1080p, against its slowest stage", wg_bench_export},
    {"memory", "growth over many frames, reloads and resizes", wg_bench_memory},
    {"cpu", "the cpu back end against plain loops", wg_bench_cpu},
};

static void print_time(double seconds)
{
    printf(" %9.3f ms", seconds * 1000);
}

static void add_json(wg_bench *bench, wg_bench_row row, double figure)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "section", bench->section);
    cJSON_AddStringToObject(json, "name", row.name);
    cJSON_AddNumberToObject(json, "seconds", row.seconds);
    if (row.baseline) {
        cJSON_AddStringToObject(json, "baseline", row.baseline);
        cJSON_AddNumberToObject(json, "baseline_seconds", row.baseline_seconds);
        cJSON_AddNumberToObject(json, "ratio", figure);
    }
    if (row.most > 0) {
        cJSON_AddNumberToObject(json, "target", row.most);
        cJSON_AddBoolToObject(json, "met", figure <= row.most);
    }
    cJSON_AddItemToArray(bench->rows, json);
}

void wg_bench_report(wg_bench *bench, wg_bench_row row)
{
    double figure = row.baseline ? row.seconds / row.baseline_seconds : row.seconds;
    if (bench->rows) {
        add_json(bench, row, figure);
        return;
    }
    printf("  %-34s", row.name);
    print_time(row.seconds);
    if (row.baseline)
        printf("  %6.3fx %s (%.3f ms)", figure, row.baseline, row.baseline_seconds * 1000);
    if (row.most > 0)
        printf("; target %.4g%s %s", row.baseline ? row.most : row.most * 1000,
               row.baseline ? "x" : " ms", figure <= row.most ? "met" : "MISSED");
    putchar('\n');
    fflush(stdout);
}

void wg_bench_note(wg_bench *bench, const char *format, ...)
{
    wg_text text = {0};
    va_list values;
    va_start(values, format);
    wg_text_vprintf(&text, format, values);
    va_end(values);
    fprintf(bench->rows ? stderr : stdout, "  %s\n", wg_text_string(&text));
    wg_text_free(&text);
}

double wg_bench_median(double *samples, int count)
{
    wg_sort_doubles(samples, count);
    return samples[count / 2];
}

wg_device *wg_bench_device(wg_bench *bench, wg_backend backend, wg_error *error)
{
    wg_session session = *bench->session;
    if (backend && session.backend && backend != session.backend) {
        WG_FAIL(error, WG_LACKING, "it is for the %s back end", wg_backend_names[backend]);
        return NULL;
    }
    session.backend = backend ? backend : session.backend;
    wg_text why = {0};
    wg_device *device = wg_session_device(&session, -1, &why, error);
    wg_text_free(&why);
    return device;
}

const char *wg_bench_file(wg_bench *bench, const char *name, const char *text, wg_error *error)
{
    const char *path = wg_path_join(&bench->arena, bench->folder, name);
    return wg_file_write(path, text, strlen(text), error) ? path : NULL;
}

static bool check_names(const wg_strings *wanted, wg_error *error)
{
    const char *names[WG_COUNT(sections)];
    for (int i = 0; i < WG_COUNT(sections); i++)
        names[i] = sections[i].name;
    wg_strings known = {names, WG_COUNT(names), 0};
    WG_EACH (const char *const, name, *wanted)
        if (wg_strings_find(&known, *name) < 0)
            return WG_FAIL(error, WG_BAD_USAGE, "bench has no section '%s'%s", *name,
                           wg_name_hint(*name, names, known.count).text);
    return true;
}

static bool run_section(wg_cli *cli, int index, cJSON *rows, wg_error *error)
{
    wg_bench bench = {.session = &cli->session, .section = sections[index].name, .rows = rows};
    fprintf(rows ? stderr : stdout, "%s: %s\n", bench.section, sections[index].what);
    bench.folder = wg_temp_folder(&bench.arena, error);
    bool ok = bench.folder && sections[index].run(&bench, error);
    if (!ok && error->status == WG_LACKING && !cli->words.count) {
        wg_bench_note(&bench, "skipped: %s", error->message);
        ok = true;
    }
    wg_folder_remove(bench.folder);
    wg_arena_free(&bench.arena);
    return ok;
}

bool wg_cli_bench(wg_cli *cli, wg_error *error)
{
    if (!check_names(&cli->words, error))
        return false;
    if (cli->session.backend == WG_BACKEND_CUDA) {
        wg_device *device = wg_cli_device(cli, error);
        if (!device)
            return false;
        wg_device_close(device);
    }
    cJSON *rows = cli->json ? cJSON_CreateArray() : NULL;
    bool ok = true;
    for (int i = 0; i < WG_COUNT(sections) && ok; i++)
        if (!cli->words.count || wg_strings_find(&cli->words, sections[i].name) >= 0)
            ok = run_section(cli, i, rows, error);
    if (rows)
        wg_cli_print_json(rows);
    return ok;
}
