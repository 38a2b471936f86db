// Devices, memory, streams and events: what is checked once for both back ends.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "device/backend.h"

const char *const wg_backend_names[WG_BACKEND_COUNT] = {"auto", "cuda", "cpu"};

wg_device *wg_device_open(wg_backend backend, int index, wg_error *error)
{
    if (backend == WG_BACKEND_CPU)
        return wg_cpu_device_open(error);
    wg_device *device = wg_cuda_device_open(index, error);
    // Whoever names a second GPU does not want the CPU in its place.
    if (device || backend == WG_BACKEND_CUDA || index != 0)
        return device;

    char reason[sizeof device->info.why_not_cuda];
    snprintf(reason, sizeof reason, "%.*s", (int)sizeof reason - 1, error->message);
    device = wg_cpu_device_open(error);
    if (device)
        memcpy(device->info.why_not_cuda, reason, sizeof reason);
    return device;
}

void wg_device_close(wg_device *device)
{
    if (device)
        device->table->close(device);
}

const wg_device_info *wg_device_describe(const wg_device *device)
{
    return &device->info;
}

bool wg_device_is_lost(const wg_device *device)
{
    return device->lost;
}

size_t wg_device_free_bytes(wg_device *device)
{
    return device->table->free_bytes(device);
}

size_t wg_device_used_bytes(wg_device *device)
{
    return device->table->used_bytes(device);
}

unsigned char *wg_device_alloc(wg_device *device, size_t bytes, wg_error *error)
{
    // Asking what is free takes longer than a small allocation does.
    if (bytes > 1 << 20 && !device->lost) {
        size_t free_bytes = wg_device_free_bytes(device);
        if (bytes > free_bytes) {
            WG_FAIL(error, WG_BAD_SCENE, "%zu MiB of memory are needed, and %zu MiB are free on %s",
                    ((bytes - 1) >> 20) + 1, free_bytes >> 20, device->info.name);
            return NULL;
        }
    }
    return device->table->alloc(device, WG_MAX(bytes, 1), error);
}

void wg_device_release(wg_device *device, unsigned char *memory)
{
    if (memory)
        device->table->release(device, memory);
}

wg_stream *wg_stream_create(wg_device *device, wg_error *error)
{
    return device->table->stream_create(device, error);
}

void wg_stream_destroy(wg_stream *stream)
{
    if (stream)
        stream->device->table->stream_destroy(stream);
}

wg_device *wg_stream_device(const wg_stream *stream)
{
    return stream->device;
}

wg_stream_state wg_stream_poll(wg_stream *stream, double seconds, wg_error *error)
{
    return stream->device->table->poll(stream, seconds, error);
}

bool wg_stream_finish(wg_stream *stream, double timeout, wg_error *error)
{
    wg_stream_state state = wg_stream_poll(stream, timeout, error);
    if (state != WG_STREAM_BUSY)
        return state == WG_STREAM_IDLE;
    stream->device->table->abandon(stream);
    WG_FAIL(error, WG_BAD_SCENE,
            "a kernel ran past the time limit\n"
            "Look for a loop that never ends. If it is only slow, raise the limit with --timeout.");
    error->fault = WG_FAULT_TIMEOUT;
    return false;
}

bool wg_stream_upload(wg_stream *stream, unsigned char *to, const unsigned char *host, size_t bytes,
                      wg_error *error)
{
    return !bytes || stream->device->table->upload(stream, to, host, bytes, error);
}

bool wg_stream_download(wg_stream *stream, unsigned char *host, const unsigned char *from,
                        size_t bytes, wg_error *error)
{
    return !bytes || stream->device->table->download(stream, host, from, bytes, error);
}

bool wg_stream_copy(wg_stream *stream, unsigned char *to, const unsigned char *from, size_t bytes,
                    wg_error *error)
{
    return !bytes || stream->device->table->copy(stream, to, from, bytes, error);
}

bool wg_stream_fill(wg_stream *stream, unsigned char *to, const unsigned char *pattern,
                    size_t pattern_bytes, size_t count, wg_error *error)
{
    assert(pattern_bytes >= 1 && pattern_bytes <= WG_PATTERN_LIMIT);
    return !count || stream->device->table->fill(stream, to, pattern, pattern_bytes, count, error);
}

wg_event *wg_event_create(wg_device *device, wg_error *error)
{
    return device->table->event_create(device, error);
}

void wg_event_destroy(wg_event *event)
{
    if (event)
        event->device->table->event_destroy(event);
}

void wg_event_record(wg_event *event, wg_stream *stream)
{
    event->device->table->event_record(event, stream);
}

bool wg_event_seconds(wg_event *from, wg_event *to, double *seconds)
{
    return from->device->table->event_seconds(from, to, seconds);
}
