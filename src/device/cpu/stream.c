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

static void run_first(cpu_stream *stream)
{
    wg_cpu_task *task = stream->first;
    if (!stream->failed && !stream->abandoning) {
        stream->running = true;
        pthread_mutex_unlock(&stream->lock);
        bool ok = task->run(task, &stream->failure);
        pthread_mutex_lock(&stream->lock);
        stream->running = false;
        stream->failed = !ok;
    }
    stream->first = task->next;
    release(task);
    if (!stream->first)
        pthread_cond_broadcast(&stream->drained);
}

static void *serve(void *argument)
{
    cpu_stream *stream = argument;
    pthread_mutex_lock(&stream->lock);
    while (!stream->closing) {
        if (stream->first)
            run_first(stream);
        else
            pthread_cond_wait(&stream->has_work, &stream->lock);
    }
    pthread_mutex_unlock(&stream->lock);
    return NULL;
}

// Signals are for the program's own threads.
static int start_thread(cpu_stream *stream)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = pthread_create(&stream->thread, NULL, serve, stream);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static void free_stream(cpu_stream *stream)
{
    pthread_cond_destroy(&stream->has_work);
    pthread_cond_destroy(&stream->drained);
    pthread_mutex_destroy(&stream->lock);
    free(stream);
}

wg_stream *wg_cpu_stream_create(wg_device *device, wg_error *error)
{
    cpu_stream *stream = WG_NEW(cpu_stream, 1);
    stream->base.device = device;
    pthread_mutex_init(&stream->lock, NULL);
    pthread_cond_init(&stream->has_work, NULL);
    pthread_cond_init(&stream->drained, NULL);
    int cause = start_thread(stream);
    if (cause == 0)
        return &stream->base;
    WG_FAIL(error, WG_LACKING, "cannot start a thread: %s", strerror(cause));
    free_stream(stream);
    return NULL;
}

void wg_cpu_stream_destroy(wg_stream *base)
{
    cpu_stream *stream = (cpu_stream *)base;
    wg_cpu_stream_abandon(base);
    pthread_mutex_lock(&stream->lock);
    stream->closing = true;
    pthread_cond_signal(&stream->has_work);
    pthread_mutex_unlock(&stream->lock);
    pthread_join(stream->thread, NULL);
    free_stream(stream);
}

void wg_cpu_stream_queue(wg_stream *base, wg_cpu_task *task)
{
    cpu_stream *stream = (cpu_stream *)base;
    task->next = NULL;
    pthread_mutex_lock(&stream->lock);
    *(stream->first ? &stream->last->next : &stream->first) = task;
    stream->last = task;
    pthread_mutex_unlock(&stream->lock);
    pthread_cond_signal(&stream->has_work);
}

bool wg_cpu_stream_is_idle(wg_stream *base)
{
    cpu_stream *stream = (cpu_stream *)base;
    pthread_mutex_lock(&stream->lock);
    bool idle = !stream->first && !stream->failed;
    pthread_mutex_unlock(&stream->lock);
    return idle;
}

static void wait_until_drained(cpu_stream *stream, double seconds)
{
    double deadline = wg_now() + fmin(seconds, 1e9);
    struct timespec until = {.tv_sec = (time_t)deadline};
    until.tv_nsec = (long)((deadline - floor(deadline)) * 1e9);
    while (stream->first &&
           pthread_cond_clockwait(&stream->drained, &stream->lock, CLOCK_MONOTONIC, &until) == 0) {
    }
}

wg_stream_state wg_cpu_stream_poll(wg_stream *base, double seconds, wg_error *error)
{
    cpu_stream *stream = (cpu_stream *)base;
    pthread_mutex_lock(&stream->lock);
    if (seconds > 0)
        wait_until_drained(stream, seconds);
    wg_stream_state state = stream->first    ? WG_STREAM_BUSY
                            : stream->failed ? WG_STREAM_FAILED
                                             : WG_STREAM_IDLE;
    if (state == WG_STREAM_FAILED) {
        *error = stream->failure;
        stream->failed = false;
    }
    pthread_mutex_unlock(&stream->lock);
    return state;
}

void wg_cpu_stream_abandon(wg_stream *base)
{
    cpu_stream *stream = (cpu_stream *)base;
    pthread_mutex_lock(&stream->lock);
    stream->abandoning = true;
    if (stream->running && stream->first->cancel)
        stream->first->cancel(stream->first);
    wait_until_drained(stream, INFINITY);
    stream->abandoning = stream->failed = false;
    pthread_mutex_unlock(&stream->lock);
}
