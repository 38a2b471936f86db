#include "engine/reload.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

#include "engine/watch.h"

// An editor that empties a file and then writes it must not flash an error.
static const double failure_grace = 0.1;

typedef struct {
    wg_arena arena;
    wg_scene_request request;
} owned_request;

struct wg_reloader {
    wg_device *device;
    void (*wake)(void);
    pthread_t thread;
    int nudge; // interrupts the thread's wait

    pthread_mutex_t lock; // guards all below
    pthread_cond_t finished;
    owned_request wanted;
    bool requested, stopping;
    wg_reload_state state;
    wg_program *program;
    wg_error error;
};

static const char *copy_text(wg_arena *arena, const char *text)
{
    return text ? wg_arena_strdup(arena, text) : NULL;
}

static wg_strings copy_strings(wg_arena *arena, const wg_strings *strings)
{
    wg_strings copy = {0};
    WG_EACH (const char *const, text, *strings)
        WG_ARENA_PUSH(arena, copy, copy_text(arena, *text));
    return copy;
}

wg_scene_request wg_request_copy(wg_arena *arena, const wg_scene_request *from)
{
    wg_scene_request copy = *from, *to = &copy;
    to->path = copy_text(arena, from->path);
    to->kernel = copy_text(arena, from->kernel);
    to->preset = copy_text(arena, from->preset);
    to->directives_from = copy_text(arena, from->directives_from);
    to->with = copy_strings(arena, &from->with);
    to->include_folders = copy_strings(arena, &from->include_folders);
    to->defines = copy_strings(arena, &from->defines);
    to->settings = (wg_settings){0};
    WG_EACH (const wg_setting, setting, from->settings) {
        wg_setting own = {copy_text(arena, setting->name), copy_text(arena, setting->value)};
        WG_ARENA_PUSH(arena, to->settings, own);
    }
    return copy;
}

static owned_request copy_request(const wg_scene_request *from)
{
    owned_request copy = {0};
    copy.request = wg_request_copy(&copy.arena, from);
    return copy;
}

// False when there is nothing to build.
static bool begin_build(wg_reloader *reloader, bool saved, owned_request *job)
{
    pthread_mutex_lock(&reloader->lock);
    eventfd_t nudges;
    eventfd_read(reloader->nudge, &nudges);
    bool build = (saved || reloader->requested) && !reloader->stopping;
    if (build) {
        *job = copy_request(&reloader->wanted.request);
        job->request.lenient |= !reloader->requested;
        reloader->requested = false;
        if (reloader->state == WG_RELOAD_IDLE)
            reloader->state = WG_RELOAD_BUILDING;
    }
    pthread_mutex_unlock(&reloader->lock);
    return build;
}

static void publish(wg_reloader *reloader, wg_program *program, const wg_error *error)
{
    pthread_mutex_lock(&reloader->lock);
    wg_program *unwanted = program;
    if (!reloader->requested) {
        unwanted = reloader->program;
        reloader->program = program;
        reloader->error = *error;
        reloader->state = program ? WG_RELOAD_READY : WG_RELOAD_FAILED;
        pthread_cond_broadcast(&reloader->finished);
    }
    pthread_mutex_unlock(&reloader->lock);
    if (reloader->wake)
        reloader->wake();
    wg_program_destroy(unwanted);
}

// Returns whether another save has come meanwhile.
static bool build(wg_reloader *reloader, wg_watch *watch, owned_request *job)
{
    wg_error error = {0};
    wg_strings files = {0};
    wg_strings_add(&files, &job->arena, job->request.path);
    wg_watch_mark(watch);
    wg_program *program =
        wg_program_build(reloader->device, &job->request, NULL, &job->arena, &files, &error);
    if (error.file[0] && !program)
        wg_strings_add(&files, &job->arena, error.file);
    wg_watch_set(watch, &files);
    wg_arena_free(&job->arena);
    if (!program && wg_watch_wait(watch, reloader->nudge, failure_grace))
        return true;
    publish(reloader, program, &error);
    return false;
}

static bool is_stopping(wg_reloader *reloader)
{
    pthread_mutex_lock(&reloader->lock);
    bool stopping = reloader->stopping;
    pthread_mutex_unlock(&reloader->lock);
    return stopping;
}

static void *run(void *argument)
{
    wg_reloader *reloader = argument;
    wg_watch *watch = wg_watch_create();
    for (bool saved = false; !is_stopping(reloader);) {
        owned_request job;
        saved = saved || wg_watch_wait(watch, reloader->nudge, 3600);
        saved = begin_build(reloader, saved, &job) && build(reloader, watch, &job);
    }
    wg_watch_destroy(watch);
    return NULL;
}

wg_reloader *wg_reloader_create(wg_device *device, void (*wake)(void), wg_error *error)
{
    wg_reloader *reloader = WG_NEW(wg_reloader, 1);
    *reloader = (wg_reloader){.device = device,
                              .wake = wake,
                              .nudge = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .finished = PTHREAD_COND_INITIALIZER};
    int cause =
        reloader->nudge < 0 ? errno : pthread_create(&reloader->thread, NULL, run, reloader);
    if (!cause)
        return reloader;
    WG_FAIL(error, WG_LACKING, "cannot start the compiling thread: %s", strerror(cause));
    close(reloader->nudge);
    free(reloader);
    return NULL;
}

void wg_reloader_destroy(wg_reloader *reloader)
{
    if (!reloader)
        return;
    pthread_mutex_lock(&reloader->lock);
    reloader->stopping = true;
    eventfd_write(reloader->nudge, 1);
    pthread_mutex_unlock(&reloader->lock);
    pthread_join(reloader->thread, NULL);
    close(reloader->nudge);
    wg_program_destroy(reloader->program);
    wg_arena_free(&reloader->wanted.arena);
    free(reloader);
}

static void want(wg_reloader *reloader, const wg_scene_request *request, bool now)
{
    owned_request copy = copy_request(request);
    wg_program *unwanted = NULL;
    pthread_mutex_lock(&reloader->lock);
    wg_arena_free(&reloader->wanted.arena);
    reloader->wanted = copy;
    if (now) {
        unwanted = reloader->program;
        reloader->program = NULL;
        reloader->requested = true;
        reloader->state = WG_RELOAD_BUILDING;
        eventfd_write(reloader->nudge, 1);
    }
    pthread_mutex_unlock(&reloader->lock);
    wg_program_destroy(unwanted);
}

void wg_reloader_request(wg_reloader *reloader, const wg_scene_request *request)
{
    want(reloader, request, true);
}

void wg_reloader_amend(wg_reloader *reloader, const wg_scene_request *request)
{
    want(reloader, request, false);
}

wg_reload_state wg_reloader_take(wg_reloader *reloader, double seconds, wg_program **program,
                                 wg_error *error)
{
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &end);
    int64_t nanoseconds = end.tv_nsec + (int64_t)(seconds * 1e9);
    end = (struct timespec){end.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};

    pthread_mutex_lock(&reloader->lock);
    while (seconds > 0 && reloader->state < WG_RELOAD_READY &&
           pthread_cond_clockwait(&reloader->finished, &reloader->lock, CLOCK_MONOTONIC, &end) == 0)
        continue;
    wg_reload_state state = reloader->state;
    if (state == WG_RELOAD_READY)
        *program = reloader->program;
    if (state == WG_RELOAD_FAILED)
        *error = reloader->error;
    if (state >= WG_RELOAD_READY) {
        reloader->program = NULL;
        reloader->state = WG_RELOAD_IDLE;
    }
    pthread_mutex_unlock(&reloader->lock);
    return state;
}
