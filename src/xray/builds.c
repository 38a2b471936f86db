#include "xray/builds.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/clock.h"

extern const char wg_probe_records_text[], wg_probe_canvas_text[], wg_xray_kernels_text[];

typedef struct build {
    struct build *next;
    const wg_builds *owner;
    int kind;
    bool is_stale, has_thread;
    wg_arena arena;
    wg_unit unit; // a copy: the program may be gone before the build ends
    pthread_t thread;
    atomic_bool has_ended;
    wg_probes *probes; // NULL after a failure
    wg_error error;
} build;

struct wg_builds {
    wg_device *device;
    void (*wake)(void);
    build *first;
};

const wg_probes_table *wg_probes_table_of(const wg_device *device)
{
    bool on_gpu = wg_device_describe(device)->backend == WG_BACKEND_CUDA;
    return on_gpu ? &wg_ptx_probes : &wg_host_probes;
}

wg_builds *wg_builds_create(wg_device *device, void (*wake)(void))
{
    wg_builds *builds = WG_NEW(wg_builds, 1);
    *builds = (wg_builds){.device = device, .wake = wake};
    return builds;
}

static void destroy(build *doomed)
{
    if (doomed->has_thread)
        pthread_join(doomed->thread, NULL);
    wg_probes *probes = doomed->probes;
    const wg_probes_table *table = wg_probes_table_of(doomed->owner->device);
    if (probes && doomed->kind != WG_BUILD_PAINTER && table->destroy)
        table->destroy(probes);
    if (probes) {
        wg_module_destroy(probes->module);
        wg_arena_free(&probes->arena);
    }
    free(probes);
    wg_arena_free(&doomed->arena);
    free(doomed);
}

void wg_builds_destroy(wg_builds *builds)
{
    for (build *next, *at = builds->first; at; at = next) {
        next = at->next;
        destroy(at);
    }
    free(builds);
}

static bool same_unit(const wg_unit *a, const wg_unit *b)
{
    if (a->kernels.count != b->kernels.count || a->variables.count != b->variables.count)
        return false;
    for (int i = 0; i < a->kernels.count; i++)
        if (strcmp(a->kernels.items[i].address, b->kernels.items[i].address) != 0)
            return false;
    return strcmp(a->text, b->text) == 0;
}

static wg_unit painter_unit(wg_arena *arena)
{
    wg_unit unit = {.path = "<warpglass>",
                    .text = wg_arena_printf(arena, "%s%s%s", wg_probe_records_text,
                                            wg_probe_canvas_text, wg_xray_kernels_text)};
    WG_ARENA_PUSH(arena, unit.kernels,
                  (wg_unit_kernel){.address = "&wg_resolve", .name = "resolve"});
    WG_ARENA_PUSH(arena, unit.kernels,
                  (wg_unit_kernel){.address = "&wg_overlay", .name = "overlay"});
    return unit;
}

static wg_probes *build_painter(wg_device *device, const wg_unit *unit, wg_error *error)
{
    wg_module *module = wg_module_compile(device, unit, NULL, error);
    if (!module)
        return NULL;
    wg_probes *painter = WG_NEW(wg_probes, 1);
    painter->module = module;
    return painter;
}

static void *run(void *argument)
{
    build *job = argument;
    wg_device *device = job->owner->device;
    job->probes = job->kind == WG_BUILD_PAINTER
                      ? build_painter(device, &job->unit, &job->error)
                      : wg_probes_table_of(device)->build(device, &job->unit,
                                                          (wg_probes_kind)job->kind, &job->error);
    job->has_ended = true;
    if (job->owner->wake)
        job->owner->wake();
    return NULL;
}

static build *find(const wg_builds *builds, int kind)
{
    build *at = builds->first;
    while (at && (at->is_stale || at->kind != kind))
        at = at->next;
    return at;
}

static void drop_stale(wg_builds *builds, const wg_unit *unit)
{
    for (build **link = &builds->first; *link;) {
        build *at = *link;
        at->is_stale |= at->kind != WG_BUILD_PAINTER && !same_unit(&at->unit, unit);
        if (at->is_stale && at->has_ended) {
            *link = at->next;
            destroy(at);
        } else {
            link = &at->next;
        }
    }
}

void wg_builds_start(wg_builds *builds, const wg_unit *unit, int kind)
{
    drop_stale(builds, unit);
    if (find(builds, kind))
        return;
    build *job = WG_NEW(build, 1);
    job->next = builds->first;
    job->owner = builds;
    job->kind = kind;
    job->unit =
        kind == WG_BUILD_PAINTER ? painter_unit(&job->arena) : wg_unit_copy(&job->arena, unit);
    builds->first = job;
    job->has_thread = pthread_create(&job->thread, NULL, run, job) == 0;
    if (!job->has_thread)
        run(job);
}

wg_xray_state wg_builds_wait(wg_builds *builds, int kind, double until, wg_probes **probes,
                             wg_error *error)
{
    const build *job = find(builds, kind);
    while (!job->has_ended && wg_now() < until)
        wg_sleep(0.001);
    if (!job->has_ended)
        return WG_XRAY_BUILDING;
    *probes = job->probes;
    if (!job->probes)
        *error = job->error;
    return job->probes ? WG_XRAY_READY : WG_XRAY_FAILED;
}
