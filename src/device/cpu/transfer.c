// Copies and fills, in a stream's order.
#include <assert.h>
#include <string.h>

#include "device/cpu/cpu.h"

typedef struct {
    wg_cpu_task task;
    unsigned char *to;
    const unsigned char *from;
    size_t bytes;
    unsigned char staged[]; // an upload's own copy of its source
} copy_task;

typedef struct {
    wg_cpu_task task;
    unsigned char *to;
    size_t bytes, pattern_bytes;
    unsigned char pattern[32];
} fill_task;

static bool run_copy(wg_cpu_task *task, wg_error *error)
{
    (void)error;
    const copy_task *copy = (copy_task *)task;
    memmove(copy->to, copy->from, copy->bytes);
    return true;
}

bool wg_cpu_copy(wg_stream *stream, unsigned char *to, const unsigned char *from, size_t bytes,
                 wg_error *error)
{
    (void)error;
    copy_task *copy = WG_NEW(copy_task, 1);
    *copy = (copy_task){.task.run = run_copy, .from = from, .bytes = bytes};
    copy->to = to;
    wg_cpu_stream_queue(stream, &copy->task);
    return true;
}

bool wg_cpu_upload(wg_stream *stream, unsigned char *to, const unsigned char *host, size_t bytes,
                   wg_error *error)
{
    if (wg_cpu_stream_is_idle(stream)) {
        memcpy(to, host, bytes);
        return true;
    }
    copy_task *copy = malloc(sizeof *copy + bytes);
    if (!copy)
        return WG_FAIL(error, WG_LACKING, "out of memory for %zu MiB", bytes >> 20);
    *copy = (copy_task){.task.run = run_copy, .to = to, .from = copy->staged, .bytes = bytes};
    memcpy(copy->staged, host, bytes);
    wg_cpu_stream_queue(stream, &copy->task);
    return true;
}

// What is filled doubles until it is a source that just stays in the cache.
static bool run_fill(wg_cpu_task *task, wg_error *error)
{
    (void)error;
    const fill_task *fill = (fill_task *)task;
    size_t source = WG_MIN(fill->pattern_bytes, fill->bytes);
    memcpy(fill->to, fill->pattern, source);
    for (size_t done = source; done < fill->bytes;) {
        size_t step = WG_MIN(source, fill->bytes - done);
        memcpy(fill->to + done, fill->to, step);
        done += step;
        if (done <= 16384)
            source = done;
    }
    return true;
}

bool wg_cpu_fill(wg_stream *stream, unsigned char *to, const unsigned char *pattern,
                 size_t pattern_bytes, size_t count, wg_error *error)
{
    (void)error;
    fill_task *fill = WG_NEW(fill_task, 1);
    assert(pattern_bytes <= sizeof fill->pattern);
    *fill = (fill_task){
        .task.run = run_fill, .bytes = pattern_bytes * count, .pattern_bytes = pattern_bytes};
    fill->to = to;
    memcpy(fill->pattern, pattern, pattern_bytes);
    wg_cpu_stream_queue(stream, &fill->task);
    return true;
}
