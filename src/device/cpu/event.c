// An event is a task that reads the clock.
#include "base/clock.h"
#include "device/cpu/cpu.h"

// The event and the stream each own it, since either may let go of it first.
typedef struct {
    wg_cpu_task task;
    atomic_int owners;
    _Atomic double time; // 0 until the stream passes it
} stamp;

typedef struct {
    wg_event base;
    stamp *latest;
} cpu_event;

static bool run_stamp(wg_cpu_task *task, wg_error *error)
{
    (void)error;
    ((stamp *)task)->time = wg_now();
    return true;
}

static void release_stamp(wg_cpu_task *task)
{
    if (task && atomic_fetch_sub(&((stamp *)task)->owners, 1) == 1)
        free(task);
}

wg_event *wg_cpu_event_create(wg_device *device, wg_error *error)
{
    (void)error;
    cpu_event *self = WG_NEW(cpu_event, 1);
    self->base.device = device;
    return &self->base;
}

void wg_cpu_event_destroy(wg_event *event)
{
    release_stamp((wg_cpu_task *)((cpu_event *)event)->latest);
    free(event);
}

void wg_cpu_event_record(wg_event *event, wg_stream *stream)
{
    cpu_event *self = (cpu_event *)event;
    release_stamp((wg_cpu_task *)self->latest);
    self->latest = WG_NEW(stamp, 1);
    self->latest->task = (wg_cpu_task){.run = run_stamp, .release = release_stamp};
    self->latest->owners = 2;
    wg_cpu_stream_queue(stream, &self->latest->task);
}

static double time_of(const wg_event *event)
{
    const stamp *latest = ((const cpu_event *)event)->latest;
    return latest ? latest->time : 0;
}

bool wg_cpu_event_seconds(wg_event *from, wg_event *to, double *seconds)
{
    double start = time_of(from), end = time_of(to);
    if (start == 0 || end == 0)
        return false;
    *seconds = end - start;
    return true;
}
