#include "app/doctor.h"

#include <string.h>

#include "app/run.h"
#include "base/file.h"
#include "base/process.h"
#include "present/window.h"

enum { WIDTH = 67, HEIGHT = 33, BLUE = 90 };

typedef struct {
    const wg_session *session;
    wg_arena arena;
    wg_device *devices[WG_BACKEND_COUNT];
    wg_run runs[WG_BACKEND_COUNT]; // each has its scene once that has run
    wg_session scene;
    wg_window *window;
    bool is_stuck;        // GL is, so that cleaning up would never end
    wg_health health[16]; // of each check so far
} exam;

static bool check_driver(exam *e, wg_text *out, wg_error *error)
{
    (void)e;
    return wg_driver_describe(out, error);
}

static bool check_nvrtc(exam *e, wg_text *out, wg_error *error)
{
    (void)e;
    return wg_nvrtc_describe(out, error);
}

static bool check_toolkit(exam *e, wg_text *out, wg_error *error)
{
    (void)e;
    return wg_toolkit_describe(out, error);
}

// The first line of what a program says of its version, up to any copyright.
static bool ask_version(const char *program, const char *flag, wg_text *out, wg_error *error)
{
    wg_process_result result;
    wg_command command = {.argv = (const char *[]){program, flag, NULL}};
    bool ok = wg_process_run(&command, NULL, 60, &result, error) &&
              (result.status == 0 || WG_FAIL(error, WG_LACKING, "%s %s ends with status %d",
                                             program, flag, result.status));
    const char *text = result.out.data, *copyright = strstr(text, " Copyright");
    size_t length = strcspn(text, "\n");
    wg_text_add_bytes(out, text, copyright ? WG_MIN(length, (size_t)(copyright - text)) : length);
    wg_process_result_free(&result);
    return ok;
}

static bool check_compiler(exam *e, wg_text *out, wg_error *error)
{
    const char *compiler = wg_host_compiler(&e->arena, error);
    if (compiler && ask_version(compiler, "--version", out, error))
        return true;
    wg_error_append(error, "\nBoth back ends need g++ or clang++, to read a scene. WARPGLASS_CXX "
                           "may name another one.");
    return false;
}

static bool check_ffmpeg(exam *e, wg_text *out, wg_error *error)
{
    (void)e;
    if (ask_version("ffmpeg", "-version", out, error))
        return true;
    wg_error_append(error, "\nOnly .mp4, .webm and .gif need it:\n  sudo apt install ffmpeg");
    return false;
}

static bool check_display(exam *e, wg_text *out, wg_error *error)
{
    (void)e;
    if (!wg_display_exists())
        return WG_FAIL(error, WG_LACKING,
                       "neither DISPLAY nor WAYLAND_DISPLAY is set\n"
                       "Only the window needs one; render, check and inspect do not. On a server, "
                       "use a remote desktop, or log in with ssh -X.");
    static const char *const variables[] = {"DISPLAY", "WAYLAND_DISPLAY"};
    for (int i = 0; i < WG_COUNT(variables); i++)
        if (getenv(variables[i]))
            wg_text_printf(out, "%s%s=%s", out->length ? ", " : "", variables[i],
                           getenv(variables[i]));
    return true;
}

static bool check_gl(exam *e, wg_text *out, wg_error *error)
{
    e->window = wg_window_open(
        &(wg_window_options){.width = WIDTH, .height = HEIGHT, .hidden = true}, error);
    if (e->window)
        wg_text_add(out, wg_window_renderer(e->window));
    else
        wg_error_append(error, "\nSee whether glxinfo -B works, and names OpenGL 3.3 or later. "
                               "Mesa's software renderer will do:\n"
                               "  sudo apt install libgl1-mesa-dri\n"
                               "  LIBGL_ALWAYS_SOFTWARE=1 warpglass");
    return e->window != NULL;
}

static bool check_gpu(exam *e, wg_text *out, wg_error *error)
{
    int index = e->session->device;
    if (index < 0)
        index = e->window ? WG_MAX(wg_window_cuda_device(e->window), 0) : 0;
    wg_device *device = e->devices[WG_BACKEND_CUDA] = wg_device_open(WG_BACKEND_CUDA, index, error);
    if (!device)
        return false;
    const wg_device_info *info = wg_device_describe(device);
    wg_text_printf(out, "device %d, %s, sm_%d, %zu MiB free", index, info->name, info->architecture,
                   wg_device_free_bytes(device) >> 20);
    return true;
}

static bool check_gl_device(exam *e, wg_text *out, wg_error *error)
{
    int under_gl = wg_window_cuda_device(e->window);
    int index = wg_device_describe(e->devices[WG_BACKEND_CUDA])->index;
    const char *renderer = wg_window_renderer(e->window);
    if (under_gl < 0)
        return WG_FAIL(error, WG_LACKING,
                       "OpenGL runs on no CUDA device, so the window takes the copy path\n%s",
                       wg_doctor_interop_remedy(renderer));
    wg_text_printf(out, "OpenGL runs on CUDA device %d", under_gl);
    return under_gl == index ||
           WG_FAIL(error, WG_LACKING, "%s, and kernels on device %d\nLeave --device out.",
                   out->data, index);
}

static bool require_gradient(const wg_array *picture, const char *what, wg_error *error)
{
    const wg_rgba *pixel = picture->data;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++, pixel++)
            if (pixel->r != x || pixel->g != y || pixel->b != BLUE)
                return WG_FAIL(error, WG_LACKING, "%s gave the wrong colour at (%d, %d)", what, x,
                               y);
    return true;
}

static bool run_kernel(exam *e, wg_backend backend, wg_text *out, wg_error *error)
{
    wg_run *run = &e->runs[backend];
    wg_array picture = {0};
    bool ok = wg_run_open(run, e->devices[backend], &e->scene, NULL, error) &&
              wg_run_until(run, 1, error) && wg_run_fetch(run, &run->target, &picture, error) &&
              require_gradient(&picture, "the kernel", error);
    free(picture.data);
    wg_text_printf(out, "compiled and ran a kernel on %s",
                   wg_device_describe(e->devices[backend])->name);
    return ok;
}

static bool check_cuda_kernel(exam *e, wg_text *out, wg_error *error)
{
    if (run_kernel(e, WG_BACKEND_CUDA, out, error))
        return true;
    wg_error_append(error, "\nIf NVRTC is newer than the driver, update the driver, or set "
                           "CUDA_HOME to an older toolkit. --backend cpu needs neither.");
    return false;
}

static bool check_cpu_kernel(exam *e, wg_text *out, wg_error *error)
{
    e->devices[WG_BACKEND_CPU] = wg_device_open(WG_BACKEND_CPU, 0, error);
    if (e->devices[WG_BACKEND_CPU] && wg_compiler_check(WG_BACKEND_CPU, error) &&
        run_kernel(e, WG_BACKEND_CPU, out, error))
        return true;
    wg_error_append(error,
                    "\nIt needs a C++17 compiler, and a cache folder with room, from which "
                    "programs may run. Set WARPGLASS_CXX or XDG_CACHE_HOME to choose others.");
    return false;
}

static bool draw_through(exam *e, wg_run *run, wg_surface *surface, wg_error *error)
{
    wg_frame frame = {.stream = run->stream};
    if (!wg_surface_map(surface, WIDTH, HEIGHT, run->stream, &frame.target, error))
        return false;
    bool ran = wg_engine_frame(run->engine, &frame, error) && wg_run_finish(run, error);
    if (!wg_surface_unmap(surface, run->stream, ran, error) || !ran)
        return false;
    wg_window_clear(e->window, 0, 0, 0);
    wg_surface_draw(surface, &(wg_placement){.screen = {0, 0, WIDTH, HEIGHT}});
    e->is_stuck =
        !wg_window_finish(e->window, WG_MAX(e->session->timeout, wg_session_default().timeout));
    if (e->is_stuck)
        return false;
    wg_array picture = {0};
    bool ok = wg_window_capture(e->window, &picture, error) &&
              require_gradient(&picture, "OpenGL", error);
    free(picture.data);
    return ok;
}

static bool round_trip(exam *e, wg_backend backend, wg_path path, wg_error *error)
{
    wg_surface *surface = e->is_stuck ? NULL : wg_surface_create(e->devices[backend], path, error);
    const char *reason = "";
    bool ok = surface && draw_through(e, &e->runs[backend], surface, error) &&
              (wg_surface_path(surface, &reason) == path ||
               WG_FAIL(error, WG_LACKING, "%.*s", (int)strcspn(reason, ";"), reason));
    if (!e->is_stuck)
        wg_surface_destroy(surface);
    return ok;
}

static bool check_interop(exam *e, wg_text *out, wg_error *error)
{
    wg_text_add(out, "registered, mapped, ran, unmapped and drew: pbo, classic and image");
    for (wg_path path = 0; path < WG_PATH_COPY; path++) {
        if (!round_trip(e, WG_BACKEND_CUDA, path, error)) {
            wg_error_append(error, "\nThe window goes on by itself with the copy path, which is "
                                   "slower and draws the same pixels.");
            return false;
        }
    }
    return true;
}

typedef enum {
    DRIVER,
    NVRTC,
    TOOLKIT,
    COMPILER,
    DISPLAY,
    GL,
    GPU,
    GL_DEVICE,
    CUDA_KERNEL,
    CPU_KERNEL,
    INTEROP,
    COPY,
    FFMPEG,
    CHECK_COUNT,
} check_number;

static wg_backend working_backend(const exam *e)
{
    const wg_session *session = e->session;
    if (session->backend != WG_BACKEND_CPU && e->health[CUDA_KERNEL] == WG_HEALTH_OK)
        return WG_BACKEND_CUDA;
    bool wants_cuda = session->backend == WG_BACKEND_CUDA ||
                      (session->backend == WG_BACKEND_AUTO && session->device >= 0);
    return !wants_cuda && e->health[CPU_KERNEL] == WG_HEALTH_OK ? WG_BACKEND_CPU : WG_BACKEND_AUTO;
}

static bool check_copy(exam *e, wg_text *out, wg_error *error)
{
    wg_backend backend = working_backend(e) == WG_BACKEND_CUDA ? WG_BACKEND_CUDA : WG_BACKEND_CPU;
    wg_text_printf(out, "drew a picture from the %s back end", wg_backend_names[backend]);
    if (round_trip(e, backend, WG_PATH_COPY, error))
        return true;
    wg_error_append(error, "\nUpdate the graphics driver, or try Mesa's software renderer:\n"
                           "  LIBGL_ALWAYS_SOFTWARE=1 warpglass");
    return false;
}

static const struct {
    const char *name;
    bool (*run)(exam *e, wg_text *out, wg_error *error);
    int needs; // a bit for each earlier check that must have passed
} checks[CHECK_COUNT] = {
    [DRIVER] = {"driver", check_driver, 0},
    [NVRTC] = {"NVRTC", check_nvrtc, 0},
    [TOOLKIT] = {"toolkit", check_toolkit, 1 << NVRTC},
    [COMPILER] = {"host compiler", check_compiler, 0},
    [DISPLAY] = {"display", check_display, 0},
    [GL] = {"OpenGL", check_gl, 1 << DISPLAY},
    [GPU] = {"GPU", check_gpu, 1 << DRIVER},
    [GL_DEVICE] = {"OpenGL's GPU", check_gl_device, 1 << GL | 1 << GPU},
    [CUDA_KERNEL] = {"cuda back end", check_cuda_kernel, 1 << GPU | 1 << NVRTC | 1 << COMPILER},
    [CPU_KERNEL] = {"cpu back end", check_cpu_kernel, 1 << COMPILER},
    [INTEROP] = {"interop", check_interop, 1 << GL | 1 << CUDA_KERNEL},
    [COPY] = {"copy path", check_copy, 1 << GL | 1 << CPU_KERNEL},
    [FFMPEG] = {"ffmpeg", check_ffmpeg, 0},
};

static wg_checkup run_check(exam *e, check_number number, wg_arena *arena)
{
    const char *name = checks[number].name;
    for (check_number other = 0; other < number; other++)
        if (checks[number].needs & 1 << other && e->health[other] != WG_HEALTH_OK)
            return (wg_checkup){name, WG_HEALTH_SKIPPED,
                                wg_arena_printf(arena, "needs: %s", checks[other].name), ""};
    wg_text out = {0};
    wg_error error = {0};
    bool ok = checks[number].run(e, &out, &error);
    if (!ok && e->is_stuck && checks[number].needs & 1 << GL)
        WG_FAIL(&error, WG_LACKING, "%s", wg_gl_stuck);
    char *finding = wg_arena_strdup(arena, ok ? wg_text_string(&out) : error.message);
    wg_text_free(&out);
    char *remedy = finding + strcspn(finding, "\n");
    if (*remedy)
        *remedy++ = '\0';
    return (wg_checkup){name, ok ? WG_HEALTH_OK : WG_HEALTH_FAILED, finding, remedy};
}

wg_diagnosis wg_doctor_examine(const wg_session *session)
{
    exam e = {.session = session, .scene = wg_session_default()};
    _Static_assert(CHECK_COUNT <= WG_COUNT(e.health), "a health for each check");
    e.scene.scene.path = wg_data_path(&e.arena, "assets/doctor.cu");
    e.scene.width = WIDTH;
    e.scene.height = HEIGHT;
    e.scene.timeout = session->timeout;
    wg_diagnosis diagnosis = {0};
    for (check_number number = 0; number < CHECK_COUNT; number++) {
        wg_checkup checkup = run_check(&e, number, &diagnosis.arena);
        e.health[number] = checkup.health;
        WG_ARENA_PUSH(&diagnosis.arena, diagnosis.checkups, checkup);
    }
    diagnosis.backend = working_backend(&e);
    if (e.is_stuck)
        return diagnosis;
    for (int i = 0; i < WG_BACKEND_COUNT; i++) {
        wg_run_close(&e.runs[i]);
        wg_device_close(e.devices[i]);
    }
    wg_window_close(e.window);
    wg_arena_free(&e.arena);
    return diagnosis;
}
