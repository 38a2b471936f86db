// A stream is a thread that runs a queue of tasks in order.
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "device/cpu/cpu.h"

typedef struct {
    wg_stream base;
    pthread_t thread;
    pthread_mutex_t lock; // guards all below
    pthread_cond_t has_work, drained;
    wg_cpu_task *first, *last; // the first stays in the queue while it runs
    bool running, abandoning, closing, failed;
    wg_error failure;
} cpu_stream;

static void release(wg_cpu_task *task)
{
    if (task->release)
        task->release(task);
    else
        free(task);
}

static void run_first(cpu_stream *self)
{
    wg_cpu_task *task = self->first;
    if (!self->failed && !self->abandoning) {
        self->running = true;
        pthread_mutex_unlock(&self->lock);
        bool ok = task->run(task, &self->failure);
        pthread_mutex_lock(&self->lock);
        self->running = false;
        self->failed = !ok;
    }
    self->first = task->next;
    release(task);
    if (!self->first)
        pthread_cond_broadcast(&self->drained);
}

static void *serve(void *argument)
{
    cpu_stream *self = argument;
    pthread_mutex_lock(&self->lock);
    while (!self->closing) {
        if (self->first)
            run_first(self);
        else
            pthread_cond_wait(&self->has_work, &self->lock);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

// Signals are for the program's own threads.
static int start_thread(cpu_stream *self)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&self->thread, NULL, serve, self);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static void free_stream(cpu_stream *self)
{
    pthread_cond_destroy(&self->has_work);
    pthread_cond_destroy(&self->drained);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

wg_stream *wg_cpu_stream_create(wg_device *device, wg_error *error)
{
    cpu_stream *self = WG_NEW(cpu_stream, 1);
    self->base.device = device;
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->has_work, NULL);
    pthread_cond_init(&self->drained, NULL);
    int cause = start_thread(self);
    if (cause == 0)
        return &self->base;
    WG_FAIL(error, WG_LACKING, "cannot start a thread: %s", strerror(cause));
    free_stream(self);
    return NULL;
}

void wg_cpu_stream_destroy(wg_stream *stream)
{
    cpu_stream *self = (cpu_stream *)stream;
    wg_cpu_stream_abandon(stream);
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_signal(&self->has_work);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    free_stream(self);
}

void wg_cpu_stream_queue(wg_stream *stream, wg_cpu_task *task)
{
    cpu_stream *self = (cpu_stream *)stream;
    task->next = NULL;
    pthread_mutex_lock(&self->lock);
    *(self->first ? &self->last->next : &self->first) = task;
    self->last = task;
    pthread_mutex_unlock(&self->lock);
    pthread_cond_signal(&self->has_work);
}

bool wg_cpu_stream_is_idle(wg_stream *stream)
{
    cpu_stream *self = (cpu_stream *)stream;
    pthread_mutex_lock(&self->lock);
    bool idle = !self->first && !self->failed;
    pthread_mutex_unlock(&self->lock);
    return idle;
}

static void wait_until_drained(cpu_stream *self, double seconds)
{
    double deadline = wg_now() + fmin(seconds, 1e9);
    struct timespec until = {.tv_sec = (time_t)deadline};
    until.tv_nsec = (long)((deadline - floor(deadline)) * 1e9);
    while (self->first &&
           pthread_cond_clockwait(&self->drained, &self->lock, CLOCK_MONOTONIC, &until) == 0) {
    }
}

wg_stream_state wg_cpu_stream_poll(wg_stream *stream, double seconds, wg_error *error)
{
    cpu_stream *self = (cpu_stream *)stream;
    pthread_mutex_lock(&self->lock);
    if (seconds > 0)
        wait_until_drained(self, seconds);
    wg_stream_state state = self->first    ? WG_STREAM_BUSY
                            : self->failed ? WG_STREAM_FAILED
                                           : WG_STREAM_IDLE;
    if (state == WG_STREAM_FAILED) {
        *error = self->failure;
        self->failed = false;
    }
    pthread_mutex_unlock(&self->lock);
    return state;
}

void wg_cpu_stream_abandon(wg_stream *stream)
{
    cpu_stream *self = (cpu_stream *)stream;
    pthread_mutex_lock(&self->lock);
    self->abandoning = true;
    if (self->running && self->first->cancel)
        self->first->cancel(self->first);
    wait_until_drained(self, INFINITY);
    self->abandoning = self->failed = false;
    pthread_mutex_unlock(&self->lock);
}
