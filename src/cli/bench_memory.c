// Whether memory stays flat while a player runs, reloads and is resized, off screen. --frames sets
// the number of frames, and there is a reload and a resize for every fifty.
#include <unistd.h>

#include "app/player.h"
#include "base/clock.h"
#include "base/process.h"
#include "cli/bench.h"
#include "present/window.h"

enum { WIDTH = 320, HEIGHT = 200, MIB = 1 << 20, FLAT_BYTES = 4 * MIB };
static const double PATIENCE = 120; // seconds for one compile

typedef struct {
    wg_bench *bench;
    wg_session session;
    wg_window *window;
    wg_player *player;
    int saves;
} rig;

// Each save differs, so that no cache holds it.
static bool save(rig *r, wg_error *error)
{
    wg_text text = {0};
    wg_text_printf(
        &text,
        "// wg: buffer trail size=width,height\n"
        "__global__ void k(uchar4 *pixels, float *trail, cudaTextureObject_t photo, int w, int h)\n"
        "{\n"
        "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
        "    if (x < w && y < h) {\n"
        "        trail[y * w + x] += x + y ? 1 : tex2D<float4>(photo, 0.5f, 0.5f).x;\n"
        "        pixels[y * w + x] = make_uchar4(x, y, (int)trail[y * w + x] + %d, 255);\n"
        "    }\n"
        "}\n",
        r->saves++);
    r->session.scene.path = wg_bench_file(r->bench, "memory.cu", text.data, error);
    wg_text_free(&text);
    return r->session.scene.path != NULL;
}

static bool is_well(const rig *r, wg_error *error)
{
    const wg_error *problem = wg_player_problem(r->player);
    if (problem)
        *error = *problem;
    return !problem;
}

static bool draw(rig *r, int width, int height, wg_error *error)
{
    wg_player_launch(r->player, (wg_offer){.width = width, .height = height});
    while (r->player->in_flight)
        wg_player_collect(r->player, 1);
    wg_window_clear(r->window, 0, 0, 0);
    wg_surface_draw(r->player->surface, &(wg_placement){.screen = {0, 0, WIDTH, HEIGHT}});
    wg_window_swap(r->window);
    return is_well(r, error);
}

static bool await_program(rig *r, int programs, wg_error *error)
{
    for (double end = wg_now() + PATIENCE; r->player->programs == programs; wg_sleep(0.002)) {
        wg_player_collect(r->player, 0);
        if (!is_well(r, error))
            return false;
        if (wg_now() > end)
            return WG_FAIL(error, WG_LACKING, "a save was not noticed within %g s", PATIENCE);
    }
    return true;
}

static bool one_frame(rig *r, int step, wg_error *error)
{
    (void)step;
    return draw(r, WIDTH, HEIGHT, error);
}

static bool one_reload(rig *r, int step, wg_error *error)
{
    return save(r, error) && await_program(r, r->player->programs, error) &&
           one_frame(r, step, error);
}

static bool one_resize(rig *r, int step, wg_error *error)
{
    return draw(r, 1 + step * 389 % 1280, 1 + step * 211 % 720, error);
}

typedef struct {
    int64_t host, device; // bytes; of the second only differences mean anything
    int descriptors;
} usage;

// Both of the surface's pictures are brought back to the usual size first.
static bool measure(rig *r, usage *now, wg_error *error)
{
    for (int i = 0; i < 3; i++)
        if (!one_frame(r, i, error))
            return false;
    wg_process_usage process = wg_process_measure(getpid());
    *now = (usage){(int64_t)process.resident_bytes,
                   (int64_t)wg_device_used_bytes(r->player->device), process.descriptors};
    return true;
}

static void report(wg_bench *bench, const char *name, usage before, usage after)
{
    double host = (double)(after.host - before.host),
           device = (double)(after.device - before.device);
    int descriptors = after.descriptors - before.descriptors;
    bool met = host <= FLAT_BYTES && device <= FLAT_BYTES && descriptors <= 0;
    if (!bench->rows) {
        wg_bench_note(
            bench,
            "%-14s host %+6.2f MiB (to %.0f), device %+6.2f MiB, files %+d; target %d MiB %s", name,
            host / MIB, (double)after.host / MIB, device / MIB, descriptors, FLAT_BYTES / MIB,
            met ? "met" : "MISSED");
        return;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "section", bench->section);
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddNumberToObject(json, "host_growth_bytes", host);
    cJSON_AddNumberToObject(json, "device_growth_bytes", device);
    cJSON_AddNumberToObject(json, "file_growth", descriptors);
    cJSON_AddNumberToObject(json, "target", FLAT_BYTES);
    cJSON_AddBoolToObject(json, "met", met);
    cJSON_AddItemToArray(bench->rows, json);
}

// A tenth as many steps again come first, for caches and pools to fill.
static bool watch(rig *r, const char *what, int count, bool (*step)(rig *, int, wg_error *),
                  wg_error *error)
{
    usage before = {0}, after;
    int warm = count / 10 + 1;
    for (int i = 0; i < warm + count; i++)
        if ((i == warm && !measure(r, &before, error)) || !step(r, i, error))
            return false;
    if (!measure(r, &after, error))
        return false;
    report(r->bench, wg_arena_printf(&r->bench->arena, "%d %s", count, what), before, after);
    return true;
}

static bool open_rig(rig *r, wg_error *error)
{
    r->session.backend = r->bench->session->backend;
    r->session.device = r->bench->session->device;
    r->session.timeout = r->bench->session->timeout;
    r->session.frames = INT64_MAX; // counted frames wait for no clock
    r->window = wg_window_open(
        &(wg_window_options){.width = WIDTH, .height = HEIGHT, .hidden = true}, error);
    if (!r->window || !save(r, error))
        return false;
    r->player = wg_player_create(&r->session, wg_window_cuda_device(r->window), NULL, error);
    if (!r->player || !await_program(r, 0, error) || !one_frame(r, 0, error))
        return false;
    wg_bench_note(r->bench, "on %s, by the %s path; a GPU's figure counts other programs too",
                  wg_device_describe(r->player->device)->name,
                  wg_path_names[wg_surface_path(r->player->surface, NULL)]);
    return true;
}

bool wg_bench_memory(wg_bench *bench, wg_error *error)
{
    rig r = {.bench = bench, .session = wg_session_default()};
    int frames = bench->session->frames ? (int)WG_MIN(bench->session->frames, 1 << 22) : 10000;
    int changes = WG_MAX(frames / 50, 1);
    bool ok = open_rig(&r, error) && watch(&r, "frames", frames, one_frame, error) &&
              watch(&r, "reloads", changes, one_reload, error) &&
              watch(&r, "resizes", changes, one_resize, error);
    wg_player_destroy(r.player);
    wg_window_close(r.window);
    wg_session_free(&r.session);
    return ok;
}
