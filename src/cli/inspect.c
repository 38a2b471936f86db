#include <stdio.h>
#include <string.h>

#include "app/difference.h"
#include "cli/probed.h"

enum { MOST_RUNS = 12, MOST_BARRIERS = 10, MOST_ROWS = 4, MOST_COLUMNS = 16 };

typedef struct {
    const char *name;
    const int *at;
    wg_array array;
    const wg_inspection *found;
} subject;

static void print_element(const wg_array *array, size_t index)
{
    wg_text text = {0};
    wg_element_format(array, index, wg_array_resolve(*array).channels, &text);
    fputs(wg_text_string(&text), stdout);
    wg_text_free(&text);
}

static void print_value(const subject *s)
{
    printf("%s[%zu]", s->name, s->found->index);
    if (s->array.depth > 1)
        printf(" (x %d, y %d, z %d)", s->at[0], s->at[1], s->at[2]);
    else if (s->array.height > 1)
        printf(" (x %d, y %d)", s->at[0], s->at[1]);
    fputs(" = ", stdout);
    print_element(&s->found->value, 0);
    putchar('\n');
}

static void print_index(const char *name, const int index[3], const char *of, const int size[3])
{
    printf("  %-10s (%d, %d, %d) of %s (%d, %d, %d)\n", name, index[0], index[1], index[2], of,
           size[0], size[1], size[2]);
}

static void print_writer(const subject *s)
{
    const wg_inspection *found = s->found;
    const wg_thread *t = &found->writer;
    if (found->writes == 1)
        fputs("Written once, by", stdout);
    else
        printf("Written %d times, last by", found->writes);
    printf(" %s at %s:%d\n", found->kernel, found->place.file, found->place.line);
    wg_cli_quote(found->place);
    puts("\nThe thread");
    print_index("threadIdx", t->thread, "blockDim", t->block_size);
    print_index("blockIdx", t->block, "gridDim", t->grid);
    printf("  thread ID  x + y*Dx + z*Dx*Dy = %d + %d*%d + %d*%d*%d = %d\n", t->thread[0],
           t->thread[1], t->block_size[0], t->thread[2], t->block_size[0], t->block_size[1], t->id);
    printf("  warp       %d / 32 = %d\n  lane       %d %% 32 = %d\n", t->id, t->warp, t->id,
           t->lane);
    if (found->sm >= 0)
        printf("  SM         %d\n", found->sm);
    else
        puts("  SM         none on the cpu back end");
    int by_warp = 0;
    WG_EACH (const wg_neighbour, neighbour, found->neighbours)
        by_warp += neighbour->same_warp;
    printf("  Its warp wrote %d element%s of %s, and its block %d.\n", by_warp,
           by_warp == 1 ? "" : "s", s->name, found->neighbours.count);
}

static bool is_alike(const wg_read *a, const wg_read *b)
{
    return a->place.line == b->place.line && strcmp(a->name, b->name) == 0;
}

// The reads of one array on one line, from `first` on. Neighbours are joined: "3, 8..12".
static void print_indices(const wg_read *first, const wg_read *end)
{
    size_t last = first->index, count = 1;
    int runs = 1;
    bool is_run = false;
    printf("%zu", last);
    for (const wg_read *read = first + 1; read < end; read++) {
        if (!is_alike(read, first))
            continue;
        bool follows = read->index == last + 1;
        if (!follows && is_run && runs <= MOST_RUNS)
            printf("..%zu", last);
        if (!follows && ++runs <= MOST_RUNS)
            printf(", %zu", read->index);
        is_run = follows;
        last = read->index;
        count++;
    }
    if (runs > MOST_RUNS)
        fputs(", ...", stdout);
    else if (is_run)
        printf("..%zu", last);
    putchar(']');
    if (count > 1)
        printf("  (%zu %s)", count, first->is_texture ? "texels" : "elements");
}

static void print_reads(const wg_inspection *found)
{
    puts(found->reads.count ? "\nIt read" : "\nIt read no buffer or texture.");
    WG_EACH (const wg_read, read, found->reads) {
        const wg_read *first = found->reads.items;
        while (!is_alike(first, read))
            first++;
        if (first != read)
            continue;
        printf("  line %-5d %s[", read->place.line, read->name);
        print_indices(read, found->reads.items + found->reads.count);
        putchar('\n');
    }
    if (found->reads_left_out)
        printf("  and made %llu more reads\n", (unsigned long long)found->reads_left_out);
}

static void print_shared(const wg_shared_array *shared)
{
    wg_array array = wg_array_resolve(shared->array);
    if (array.height > 1)
        printf("    %s[%d][%d]\n", shared->name, array.height, array.width);
    else
        printf("    %s[%d]\n", shared->name, array.width);
    int columns = WG_MIN(array.width, MOST_COLUMNS / WG_MIN(array.channels, MOST_COLUMNS));
    for (int y = 0; y < WG_MIN(array.height, MOST_ROWS); y++) {
        fputs("     ", stdout);
        for (int x = 0; x < columns; x++) {
            putchar(' ');
            print_element(&array, (size_t)y * (size_t)array.width + (size_t)x);
        }
        puts(columns < array.width ? " ..." : "");
    }
    if (array.height > MOST_ROWS)
        puts("      ...");
}

static void print_barriers(const wg_inspection *found)
{
    int count = WG_MIN(found->barriers.count, MOST_BARRIERS);
    if (count)
        puts("\nIts block's shared memory");
    for (int i = 0; i < count; i++) {
        printf("  at barrier %d, line %d\n", i + 1, found->barriers.items[i].place.line);
        WG_EACH (const wg_shared_array, shared, found->barriers.items[i].arrays)
            print_shared(shared);
    }
    uint64_t more = (uint64_t)(found->barriers.count - count) + found->barriers_left_out;
    if (count && more)
        printf("  and %llu more barriers\n", (unsigned long long)more);
}

static void print_text(const subject *s)
{
    print_value(s);
    if (!s->found->writes) {
        puts("No thread wrote it in this frame.");
        return;
    }
    print_writer(s);
    print_reads(s->found);
    print_barriers(s->found);
}

static cJSON *scalars_json(const wg_array *host)
{
    wg_array array = wg_array_resolve(*host);
    cJSON *json = cJSON_CreateArray();
    for (size_t i = 0; i < wg_array_count(&array); i++)
        for (int channel = 0; channel < array.channels; channel++)
            cJSON_AddItemToArray(json,
                                 wg_json_number(wg_array_get(&array, i, channel), array.scalar));
    return json;
}

static cJSON *writer_json(const wg_inspection *found)
{
    if (!found->writes)
        return cJSON_CreateNull();
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kernel", found->kernel);
    cJSON_AddStringToObject(json, "file", found->place.file);
    cJSON_AddNumberToObject(json, "line", found->place.line);
    wg_json_add_thread(json, &found->writer);
    cJSON_AddItemToObject(json, "sm",
                          found->sm < 0 ? cJSON_CreateNull() : cJSON_CreateNumber(found->sm));
    return json;
}

static cJSON *barrier_json(const wg_barrier_view *view)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "line", view->place.line);
    cJSON *arrays = cJSON_AddObjectToObject(json, "shared");
    WG_EACH (const wg_shared_array, shared, view->arrays)
        cJSON_AddItemToObject(arrays, shared->name, scalars_json(&shared->array));
    return json;
}

static void print_json(const subject *s)
{
    const wg_inspection *found = s->found;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "buffer", s->name);
    cJSON_AddNumberToObject(json, "index", (double)found->index);
    cJSON_AddItemToObject(json, "value", scalars_json(&found->value));
    cJSON_AddNumberToObject(json, "writes", found->writes);
    cJSON_AddItemToObject(json, "writer", writer_json(found));
    cJSON *reads = cJSON_AddArrayToObject(json, "reads");
    WG_EACH (const wg_read, read, found->reads) {
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "buffer", read->name);
        cJSON_AddNumberToObject(item, "index", (double)read->index);
        cJSON_AddNumberToObject(item, "line", read->place.line);
        cJSON_AddItemToArray(reads, item);
    }
    cJSON_AddNumberToObject(json, "reads_left_out", (double)found->reads_left_out);
    cJSON *barriers = cJSON_AddArrayToObject(json, "barriers");
    WG_EACH (const wg_barrier_view, view, found->barriers)
        cJSON_AddItemToArray(barriers, barrier_json(view));
    cJSON_AddNumberToObject(json, "barriers_left_out", (double)found->barriers_left_out);
    wg_cli_print_json(json);
}

static const char *subject_name(const wg_cli *cli, const wg_plan *plan)
{
    if (cli->buffer)
        return cli->buffer;
    if (plan->canvas.used || !plan->shows.count)
        return "pixels";
    return plan->buffers.items[plan->shows.items[0].buffer].name;
}

// The frames first run bare, so that a kernel that faults or does not end is stopped as usual. The
// last is then run again; all are, if kernels allocate, since that memory is one build's own.
static const wg_xray_report *probe_last_frame(wg_xray *xray, wg_run *run,
                                              const wg_xray_request *request, wg_error *error)
{
    int64_t last = wg_run_frame_count(run) - 1, first = run->plan->allocates ? 0 : last;
    wg_snapshot *before = NULL;
    bool ok = wg_xray_prepare(xray, run->engine, request, 0, error) != WG_XRAY_FAILED &&
              wg_run_until(run, last, error) &&
              (first == 0 || wg_engine_save(run->engine, &before, run->stream, error)) &&
              wg_run_queue(run, last, error) && wg_run_finish(run, error);
    if (ok && before)
        ok = wg_engine_restore(run->engine, before, run->stream, error) &&
             wg_stream_finish(run->stream, WG_COPY_TIMEOUT, error);
    else if (ok)
        wg_engine_restart(run->engine);
    wg_snapshot_destroy(before);
    const wg_xray_report *report = NULL;
    for (int64_t number = first; ok && number <= last; number++)
        ok = (report = wg_cli_probe(xray, run, number, request, error)) != NULL;
    return report;
}

static bool inspect(wg_cli *cli, wg_run *run, wg_error *error)
{
    subject s = {.name = subject_name(cli, run->plan), .at = cli->at};
    if (!wg_run_find(run, s.name, &s.array, error))
        return false;
    int buffer = wg_plan_buffer(run->plan, s.name);
    wg_xray_request request = {.job = WG_XRAY_INSPECT,
                               .array = buffer < 0 ? WG_XRAY_CANVAS : buffer};
    memcpy(request.at, cli->at, sizeof request.at);
    wg_xray *xray = wg_xray_create(run->device, NULL);
    const wg_xray_report *report = probe_last_frame(xray, run, &request, error);
    if (report) {
        s.found = &report->inspection;
        (cli->json ? print_json : print_text)(&s);
    }
    wg_xray_destroy(xray);
    return report != NULL;
}

bool wg_cli_inspect(wg_cli *cli, wg_error *error)
{
    if (!cli->has_at)
        return WG_FAIL(error, WG_BAD_USAGE, "inspect needs a pixel or element: --at X[,Y[,Z]]");
    return wg_cli_with_run(cli, inspect, error);
}
