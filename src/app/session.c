#include "app/session.h"

#include <string.h>

#include "base/file.h"
#include "engine/reload.h"

wg_session wg_session_default(void)
{
    return (wg_session){.device = -1, .fps = 60, .timeout = 5, .tolerance = -1};
}

void wg_session_forget_settings(wg_session *session)
{
    while (session->scene.settings.count)
        wg_session_put(session, session->scene.settings.items[0].name, NULL);
}

void wg_session_free(wg_session *session)
{
    wg_session_forget_settings(session);
    free(session->scene.settings.items);
    wg_arena_free(&session->arena);
    *session = wg_session_default();
}

wg_session wg_session_copy(const wg_session *session)
{
    wg_session copy = *session;
    copy.arena = (wg_arena){0};
    copy.scene = wg_request_copy(&copy.arena, &session->scene);
    copy.scene.settings = (wg_settings){0};
    WG_EACH (const wg_setting, setting, session->scene.settings)
        wg_session_put(&copy, setting->name, setting->value);
    const char **texts[] = {&copy.against, &copy.overlay, &copy.screenshot, &copy.view};
    for (int i = 0; i < WG_COUNT(texts); i++)
        *texts[i] = *texts[i] ? wg_arena_strdup(&copy.arena, *texts[i]) : NULL;
    return copy;
}

bool wg_session_counts_frames(const wg_session *session)
{
    return session->frames > 0 || session->screenshot;
}

static wg_setting *find(const wg_session *session, const char *name)
{
    WG_EACH (wg_setting, setting, session->scene.settings)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

// Settings are on the heap rather than in the arena, since a slider makes thousands.
void wg_session_put(wg_session *session, const char *name, const char *value)
{
    wg_settings *settings = &session->scene.settings;
    wg_setting *old = find(session, name), fresh = {0};
    if (value)
        fresh = (wg_setting){wg_strdup(name), wg_strdup(value)};
    if (old) {
        free((char *)old->name);
        free((char *)old->value);
        settings->count--;
        memmove(old, old + 1, (size_t)(settings->items + settings->count - old) * sizeof *old);
    }
    if (value)
        WG_PUSH(*settings, fresh);
}

const char *wg_session_get(const wg_session *session, const char *name)
{
    const wg_setting *setting = find(session, name);
    return setting ? setting->value : NULL;
}

void wg_session_open(wg_session *session, const char *path)
{
    wg_scene_request *scene = &session->scene;
    wg_session_forget_settings(session);
    *scene = (wg_scene_request){.path = wg_arena_strdup(&session->arena, path),
                                .include_folders = scene->include_folders,
                                .settings = scene->settings};
    memset(session->block, 0, sizeof session->block);
    session->against = NULL;
    session->tolerance = -1;
}

static wg_device *open_with_compiler(wg_backend backend, int index, wg_error *error)
{
    wg_device *device = wg_device_open(backend, index, error);
    if (device && wg_compiler_check(backend, error))
        return device;
    wg_device_close(device);
    return NULL;
}

wg_device *wg_session_device(const wg_session *session, int gl_device, wg_text *why_not_cuda,
                             wg_error *error)
{
    int index = session->device >= 0 ? session->device : WG_MAX(gl_device, 0);
    if (session->backend != WG_BACKEND_CPU) {
        wg_device *device = open_with_compiler(WG_BACKEND_CUDA, index, error);
        // Naming a device asks for cuda as surely as naming the back end does.
        if (device || session->backend == WG_BACKEND_CUDA || session->device >= 0)
            return device;
        wg_text_add(why_not_cuda, error->message);
    }
    return open_with_compiler(WG_BACKEND_CPU, 0, error);
}

typedef struct {
    wg_arena *arena;
    wg_strings *arguments;
} command_line;

static void add(command_line line, const char *word)
{
    WG_ARENA_PUSH(line.arena, *line.arguments, wg_arena_strdup(line.arena, word));
}

static void add_text(command_line line, const char *flag, const char *value)
{
    if (value) {
        add(line, flag);
        add(line, value);
    }
}

static void add_each(command_line line, const char *flag, const wg_strings *values)
{
    WG_EACH (const char *const, value, *values)
        add_text(line, flag, *value);
}

static void add_number(command_line line, const char *flag, double value, double usual)
{
    wg_text text = {0};
    wg_text_add_number(&text, value, false);
    add_text(line, flag, value == usual ? NULL : text.data);
    wg_text_free(&text);
}

static void add_scene(command_line line, const wg_scene_request *scene)
{
    // A bare name could be taken for a flag, a command or a built-in scene.
    bool plain = strchr(scene->path, '/') || wg_ends_with(scene->path, ".cu");
    add(line, plain && scene->path[0] != '-' ? scene->path
                                             : wg_arena_printf(line.arena, "./%s", scene->path));
    add_each(line, "-I", &scene->include_folders);
    add_each(line, "-D", &scene->defines);
    add_each(line, "--with", &scene->with);
    add_text(line, "--kernel", scene->kernel);
    add_text(line, "--preset", scene->preset);
    WG_EACH (const wg_setting, setting, scene->settings)
        add_text(line, "--set",
                 wg_arena_printf(line.arena, "%s=%s", setting->name, setting->value));
}

static void add_window(command_line line, const wg_session *session)
{
    add_text(line, "--path", session->path ? wg_path_names[session->path] : NULL);
    add_text(line, "--against", session->against);
    add_number(line, "--tolerance", session->tolerance, -1);
    add_text(line, "--screenshot", session->screenshot);
    add_number(line, "--ui-scale", session->ui_scale, 0);
    if (session->no_panel)
        add(line, "--no-panel");
    if (session->fullscreen)
        add(line, "--fullscreen");
    if (session->paused)
        add(line, "--paused");
}

void wg_session_arguments(const wg_session *session, bool for_window, wg_arena *arena,
                          wg_strings *arguments)
{
    command_line line = {arena, arguments};
    wg_session usual = wg_session_default();
    const int *block = session->block;
    add_scene(line, &session->scene);
    add_text(line, "--backend", session->backend ? wg_backend_names[session->backend] : NULL);
    add_number(line, "--device", session->device, usual.device);
    if (session->width)
        add_text(line, "--size", wg_arena_printf(arena, "%dx%d", session->width, session->height));
    if (block[0])
        add_text(line, "--block",
                 block[2] > 1 ? wg_arena_printf(arena, "%d,%d,%d", block[0], block[1], block[2])
                              : wg_arena_printf(arena, "%d,%d", block[0], WG_MAX(block[1], 1)));
    add_number(line, "--frames", (double)session->frames, 0);
    add_number(line, "--time", session->time, usual.time);
    add_number(line, "--fps", session->fps, usual.fps);
    add_number(line, "--timeout", session->timeout, usual.timeout);
    add_text(line, "--overlay", session->overlay);
    if (for_window)
        add_window(line, session);
}
