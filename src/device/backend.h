// The table that each back end fills. device.c validates once, above it. A back end's own structs
// start with the ones here.
#pragma once

#include <stdatomic.h>

#include "device/job.h"

// Each does what its namesake in device.h says. Arrays arrive resolved, aligned and not empty, and
// no size is 0. `close` and the destroys free the struct.
typedef struct {
    void (*close)(wg_device *device);
    size_t (*free_bytes)(wg_device *device);
    size_t (*used_bytes)(wg_device *device);
    unsigned char *(*alloc)(wg_device *device, size_t bytes, wg_error *error);
    void (*release)(wg_device *device, unsigned char *memory);

    wg_stream *(*stream_create)(wg_device *device, wg_error *error);
    void (*stream_destroy)(wg_stream *stream);
    wg_stream_state (*poll)(wg_stream *stream, double seconds, wg_error *error);
    // Gives up on what the stream is running.
    void (*abandon)(wg_stream *stream);
    bool (*upload)(wg_stream *stream, unsigned char *to, const unsigned char *host, size_t bytes,
                   wg_error *error);
    bool (*download)(wg_stream *stream, unsigned char *host, const unsigned char *from,
                     size_t bytes, wg_error *error);
    bool (*copy)(wg_stream *stream, unsigned char *to, const unsigned char *from, size_t bytes,
                 wg_error *error);
    bool (*fill)(wg_stream *stream, unsigned char *to, const unsigned char *pattern,
                 size_t pattern_bytes, size_t count, wg_error *error);

    wg_event *(*event_create)(wg_device *device, wg_error *error);
    void (*event_destroy)(wg_event *event);
    void (*event_record)(wg_event *event, wg_stream *stream);
    bool (*event_seconds)(wg_event *from, wg_event *to, double *seconds);

    wg_texture *(*texture_create)(wg_device *device, const wg_array *layout, int dimensions,
                                  const wg_sampler *sampler, wg_error *error);
    void (*texture_destroy)(wg_texture *texture);
    bool (*texture_fill)(wg_texture *texture, const unsigned char *texels, wg_stream *stream,
                         wg_error *error);

    // `channel` is -1 for all of them; wg_stream_range is that with one bin.
    bool (*envelope)(wg_stream *stream, const wg_array *array, int channel, int bins,
                     wg_range *ranges, wg_error *error);
    bool (*paint)(wg_stream *stream, const wg_paint_job *job, wg_error *error);
    bool (*gather)(wg_stream *stream, const wg_array *array, const int origin[3],
                   const wg_array *to, wg_error *error);
} wg_device_table;

struct wg_device {
    const wg_device_table *table;
    wg_device_info info;
    atomic_bool lost;
};

struct wg_stream {
    wg_device *device;
};

struct wg_event {
    wg_device *device;
};

struct wg_texture {
    wg_device *device;
    uint64_t handle;
};

#define WG_BUILT_WITHOUT_CUDA                                                                      \
    "this warpglass was built without the CUDA Toolkit\n"                                          \
    "Install CUDA Toolkit 12 or 13 and build it again."

wg_device *wg_cuda_device_open(int index, wg_error *error);
wg_device *wg_cpu_device_open(wg_error *error);
