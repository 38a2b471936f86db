// A whole frame on each path, off screen: map, a trivial kernel, unmap, draw, and wait for GL. And
// a frame of libwarpglass, which shows a float field of that size in a window of that size.
#include <GLFW/glfw3.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "cli/bench.h"
#include "embed/viewer.h"
#include "present/interop.h"
#include "present/painter.h"
#include "present/window.h"

// The ways take turns, so that a machine that changes its pace affects all alike.
enum { ROUNDS = 5, WARM_FRAMES = 3, TIMED_FRAMES = 12 };
enum { TUTORIAL = WG_PATH_COUNT, VIEWER, WAYS };

typedef struct {
    const char *name;
    int width, height;
    double most_of_classic, most_of_tutorial, most_of_pbo;
} frame_size;

// The tutorials' way without interop: copy to pinned memory, and hand that to glTexSubImage2D.
typedef struct {
    wg_array on_device, on_host;
    bool pinned;
    wg_painter painter;
    wg_gl_picture picture;
} tutorial;

typedef struct {
    frame_size size;
    wg_window *window;
    wg_device *device;
    wg_stream *stream;
    wg_surface *surface;
    tutorial tutorial;
    wg_viewer *viewer;
    wg_array field;
    wg_rgba colour; // of the latest frame
} frame_rig;

static bool open_tutorial(frame_rig *rig, wg_error *error)
{
    tutorial *way = &rig->tutorial;
    int width = rig->size.width, height = rig->size.height;
    way->on_host = way->on_device = wg_array_rgba8(NULL, width, height);
    size_t bytes = wg_array_bytes(&way->on_host);
    way->picture =
        (wg_gl_picture){wg_gl_texture(GL_RGBA8, width, height, error), false, width, height};
    if (!way->picture.texture || !wg_painter_init(&way->painter, error) ||
        !wg_array_alloc(&way->on_host, error))
        return false;
    way->pinned = wg_interop_of(rig->device)->pin(rig->device, way->on_host.data, bytes);
    if (!way->pinned)
        return WG_FAIL(error, WG_LACKING, "cannot pin %zu bytes of host memory", bytes);
    way->on_device.data = wg_device_alloc(rig->device, bytes, error);
    return way->on_device.data != NULL;
}

static bool open_viewer(frame_rig *rig, const wg_window_options *options, wg_error *error)
{
    static const float waves[] = {0, 1, 4, 9, 7, 3, 2};
    rig->viewer = wg_viewer_create(options);
    wg_viewer_record(rig->viewer, NULL);
    rig->field = wg_array_of(NULL, WG_FLOAT32, options->width, options->height);
    rig->field.data = wg_device_alloc(rig->device, wg_array_bytes(&rig->field), error);
    return rig->field.data &&
           wg_stream_fill(rig->stream, rig->field.data, (const unsigned char *)waves, sizeof waves,
                          wg_array_bytes(&rig->field) / sizeof waves, error) &&
           wg_stream_finish(rig->stream, INFINITY, error);
}

static bool open_rig(wg_bench *bench, frame_rig *rig, wg_error *error)
{
    wg_window_options options = {
        .width = rig->size.width, .height = rig->size.height, .hidden = true, .title = "bench"};
    rig->device = wg_bench_device(bench, WG_BACKEND_CUDA, error);
    rig->stream = rig->device ? wg_stream_create(rig->device, error) : NULL;
    rig->window = rig->stream ? wg_window_open(&options, error) : NULL;
    rig->surface = rig->window ? wg_surface_create(rig->device, WG_PATH_PBO, error) : NULL;
    if (!rig->surface)
        return false;
    wg_window_clear(rig->window, 0, 0, 0);
    return open_tutorial(rig, error) && open_viewer(rig, &options, error);
}

// The tutorial's GL objects go with the window.
static void close_rig(frame_rig *rig)
{
    tutorial *way = &rig->tutorial;
    wg_viewer_close(rig->viewer);
    wg_device_release(rig->device, rig->field.data);
    if (way->pinned)
        wg_interop_of(rig->device)->unpin(rig->device, way->on_host.data);
    if (way->on_device.data)
        wg_device_release(rig->device, way->on_device.data);
    free(way->on_host.data);
    wg_surface_destroy(rig->surface);
    wg_window_close(rig->window);
    wg_stream_destroy(rig->stream);
    wg_device_close(rig->device);
}

static bool run_kernel(frame_rig *rig, const wg_array *target, wg_error *error)
{
    rig->colour = (wg_rgba){(unsigned char)(rig->colour.r + 1), 90, 200, 255};
    return wg_stream_fill(rig->stream, target->data, &rig->colour.r, sizeof rig->colour,
                          wg_array_count(target), error);
}

static bool draw_by_path(frame_rig *rig, const wg_placement *placement, wg_error *error)
{
    wg_array target;
    if (!wg_surface_map(rig->surface, rig->size.width, rig->size.height, rig->stream, &target,
                        error))
        return false;
    bool launched = run_kernel(rig, &target, error);
    if (!wg_surface_unmap(rig->surface, rig->stream, launched, error) || !launched)
        return false;
    wg_surface_draw(rig->surface, placement);
    return true;
}

static bool draw_by_tutorial(frame_rig *rig, const wg_placement *placement, wg_error *error)
{
    tutorial *way = &rig->tutorial;
    if (!run_kernel(rig, &way->on_device, error) ||
        !wg_stream_download(rig->stream, way->on_host.data, way->on_device.data,
                            wg_array_bytes(&way->on_host), error) ||
        !wg_stream_finish(rig->stream, INFINITY, error))
        return false;
    glBindTexture(GL_TEXTURE_2D, way->picture.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, rig->size.width, rig->size.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, way->on_host.data);
    wg_painter_draw(&way->painter, &way->picture, placement);
    return true;
}

// A time counts only for the path that was asked for, and if its last frame arrived.
static bool check_way(frame_rig *rig, int way, wg_error *error)
{
    const char *reason = NULL;
    if (way != TUTORIAL && wg_surface_path(rig->surface, &reason) != (wg_path)way)
        return WG_FAIL(error, WG_LACKING, "no %s path: %s", wg_path_names[way], reason);
    wg_rgba drawn;
    glReadPixels(rig->size.width - 1, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &drawn);
    return memcmp(&drawn, &rig->colour, sizeof drawn) == 0 ||
           WG_FAIL(error, WG_BAD_SCENE, "OpenGL did not draw what the kernel wrote");
}

static bool time_way(frame_rig *rig, int way, double *samples, wg_error *error)
{
    wg_placement placement = {.screen = {0, 0, rig->size.width, rig->size.height}};
    if (way != TUTORIAL)
        wg_surface_set_path(rig->surface, (wg_path)way);
    for (int frame = -WARM_FRAMES; frame < TIMED_FRAMES; frame++) {
        double start = wg_now();
        if (!(way == TUTORIAL ? draw_by_tutorial : draw_by_path)(rig, &placement, error))
            return false;
        glFinish();
        if (frame >= 0)
            samples[frame] = wg_now() - start;
    }
    return check_way(rig, way, error);
}

// As from a program with no GL context of its own. The viewer's frame ends by waiting for GL.
static bool time_viewer(frame_rig *rig, double *samples, wg_error *error)
{
    glfwMakeContextCurrent(NULL);
    for (int frame = -WARM_FRAMES; frame < TIMED_FRAMES; frame++) {
        double start = wg_now();
        wg_viewer_show(rig->viewer, "field", rig->field, NULL);
        wg_viewer_frame(rig->viewer);
        if (frame >= 0)
            samples[frame] = wg_now() - start;
    }
    glfwMakeContextCurrent(wg_window_glfw(rig->window));
    const char *problem = wg_viewer_error(rig->viewer), *status = wg_viewer_status(rig->viewer);
    return (!problem && strstr(status, "pbo path")) ||
           WG_FAIL(error, WG_LACKING, "the viewer: %s", problem ? problem : status);
}

static void report(wg_bench *bench, frame_size size, const double seconds[WAYS])
{
    const struct {
        int way, baseline;
        double most;
    } rows[] = {{WG_PATH_PBO, WG_PATH_CLASSIC, size.most_of_classic},
                {WG_PATH_IMAGE, WG_PATH_CLASSIC, 0},
                {WG_PATH_COPY, TUTORIAL, size.most_of_tutorial}};
    for (int i = 0; i < WG_COUNT(rows); i++) {
        const char *name =
            wg_arena_printf(&bench->arena, "%s frame on %s", size.name, wg_path_names[rows[i].way]);
        const char *baseline = rows[i].baseline == TUTORIAL ? "the tutorials' copy" : "classic";
        wg_bench_report(bench, (wg_bench_row){name, seconds[rows[i].way], baseline,
                                              seconds[rows[i].baseline], rows[i].most});
    }
    const char *name = wg_arena_printf(&bench->arena, "%s float field in libwarpglass", size.name);
    wg_bench_report(bench, (wg_bench_row){name, seconds[VIEWER], "pbo", seconds[WG_PATH_PBO],
                                          size.most_of_pbo});
}

static bool measure(wg_bench *bench, frame_rig *rig, wg_error *error)
{
    double samples[WAYS][ROUNDS * TIMED_FRAMES], seconds[WAYS];
    for (size_t round = 0; round < ROUNDS; round++)
        for (int way = 0; way < WAYS; way++) {
            double *next = &samples[way][round * TIMED_FRAMES];
            if (!(way == VIEWER ? time_viewer(rig, next, error) : time_way(rig, way, next, error)))
                return false;
        }
    for (int way = 0; way < WAYS; way++)
        seconds[way] = wg_bench_median(samples[way], ROUNDS * TIMED_FRAMES);
    report(bench, rig->size, seconds);
    return true;
}

bool wg_bench_paths(wg_bench *bench, wg_error *error)
{
    static const frame_size sizes[] = {{"1080p", 1920, 1080, 0.78, 0, 0},
                                       {"4K", 3840, 2160, 0.70, 1.0 / 3, 1.2}};
    bool ok = true;
    for (int i = 0; ok && i < WG_COUNT(sizes); i++) {
        frame_rig rig = {.size = sizes[i]};
        ok = open_rig(bench, &rig, error);
        if (ok && i == 0)
            wg_bench_note(bench, "OpenGL on %s", wg_window_renderer(rig.window));
        ok = ok && measure(bench, &rig, error);
        close_rig(&rig);
    }
    return ok;
}
