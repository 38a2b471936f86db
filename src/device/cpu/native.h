// The CPU device's own side, for the code that runs kernels on it.
#pragma once

#include "device/cpu/shared.h"
#include "device/device.h"

// The device's memory; shared.h gives its layout. A newly started process finds these addresses
// free: it reserves them all without access, then maps the table and the live allocations.
typedef struct {
    int file; // close-on-exec; the device owns it
    unsigned char *base;
    size_t bytes;
} wg_cpu_memory;

wg_cpu_memory wg_cpu_device_memory(const wg_device *device);

// Work for a stream's thread: the first member of the caller's own struct.
typedef struct wg_cpu_task wg_cpu_task;
struct wg_cpu_task {
    // A failure becomes the stream's error, and the tasks behind it are dropped.
    bool (*run)(wg_cpu_task *task, wg_error *error);
    // Makes `run` return soon; its result is then ignored. It comes from another thread, just
    // before, during or just after `run`, never after `release`. It must not block. May be NULL.
    void (*cancel)(wg_cpu_task *task);
    // Called once, from any thread, whether or not the task ran, and before the stream is idle.
    // Neither this nor `cancel` may call the stream. NULL: the task is given to free.
    void (*release)(wg_cpu_task *task);
    wg_cpu_task *next; // the stream's
};

// The stream takes the task. One that is queued while a failure waits to be polled is dropped.
void wg_cpu_stream_queue(wg_stream *stream, wg_cpu_task *task);
