// Our own kernels, as loops over device/element.h on a stream's thread.
#include "device/cpu/cpu.h"
#include "device/element.h"

typedef struct {
    wg_cpu_task task;
    wg_array array;
    int channel, bins;
    wg_range *ranges;
} envelope_task;

typedef struct {
    wg_cpu_task task;
    wg_paint_job job;
    int columns[]; // for each pixel of a row
} paint_task;

typedef struct {
    wg_cpu_task task;
    wg_array array, to;
    int origin[3];
} gather_task;

static wg_range range_of_run(wg_array array, int channel, size_t start, size_t end)
{
    int first = WG_MAX(channel, 0), last = channel < 0 ? array.channels - 1 : channel;
    wg_range range = wg_range_start();
    for (int c = first; c <= last; c++)
        for (size_t i = start; i < end; i++)
            wg_range_add(&range, wg_element_load(array.scalar, wg_element_at_index(&array, i, c)));
    wg_range_end(&range);
    return range;
}

static bool run_envelope(wg_cpu_task *task, wg_error *error)
{
    (void)error;
    const envelope_task *job = (envelope_task *)task;
    for (int bin = 0; bin < job->bins; bin++)
        job->ranges[bin] =
            range_of_run(job->array, job->channel, wg_bin_start(&job->array, bin, job->bins),
                         wg_bin_start(&job->array, bin + 1, job->bins));
    return true;
}

bool wg_cpu_envelope(wg_stream *stream, const wg_array *array, int channel, int bins,
                     wg_range *ranges, wg_error *error)
{
    (void)error;
    envelope_task *job = WG_NEW(envelope_task, 1);
    *job = (envelope_task){{.run = run_envelope}, *array, channel, bins, ranges};
    wg_cpu_stream_queue(stream, &job->task);
    return true;
}

static bool run_paint(wg_cpu_task *task, wg_error *error)
{
    (void)error;
    paint_task *paint = (paint_task *)task;
    // A copy of its own, which no store to a pixel can alias, stays in registers.
    const wg_paint_job job = paint->job;
    wg_paint_scale scale = wg_paint_scale_of(&job);
    for (int x = 0; x < job.rgba8.width; x++)
        paint->columns[x] = wg_paint_column(&job, x);
    for (int y = 0; y < job.rgba8.height; y++) {
        int row = wg_paint_row(&job, y);
        for (int x = 0; x < job.rgba8.width; x++)
            *(wg_rgba *)wg_element_at(&job.rgba8, (size_t)x, (size_t)y, 0) =
                wg_paint_pixel(&job, &job.array, job.map, scale, paint->columns[x], row);
    }
    return true;
}

bool wg_cpu_paint(wg_stream *stream, const wg_paint_job *job, wg_error *error)
{
    (void)error;
    paint_task *paint = wg_alloc(sizeof *paint + sizeof(int) * (size_t)job->rgba8.width);
    paint->task.run = run_paint;
    paint->job = *job;
    wg_cpu_stream_queue(stream, &paint->task);
    return true;
}

static bool run_gather(wg_cpu_task *task, wg_error *error)
{
    (void)error;
    const gather_task *job = (gather_task *)task;
    size_t count = wg_array_count(&job->to);
    for (size_t i = 0; i < count; i++)
        wg_gather_element(&job->array, job->origin, &job->to, i);
    return true;
}

bool wg_cpu_gather(wg_stream *stream, const wg_array *array, const int origin[3],
                   const wg_array *to, wg_error *error)
{
    (void)error;
    gather_task *job = WG_NEW(gather_task, 1);
    *job = (gather_task){{.run = run_gather}, *array, *to, {origin[0], origin[1], origin[2]}};
    wg_cpu_stream_queue(stream, &job->task);
    return true;
}
