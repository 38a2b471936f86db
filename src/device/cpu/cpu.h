// The entries of the CPU's table, shared among the files that supply them.
#pragma once

#include "device/backend.h"
#include "device/cpu/heap.h"

typedef struct {
    wg_device base;
    wg_cpu_heap heap;
} wg_cpu_device;

wg_stream *wg_cpu_stream_create(wg_device *device, wg_error *error);
void wg_cpu_stream_destroy(wg_stream *stream);
wg_stream_state wg_cpu_stream_poll(wg_stream *stream, double seconds, wg_error *error);
void wg_cpu_stream_abandon(wg_stream *stream);
// Nothing is queued or running, and no failure waits: the caller may do the next work itself.
bool wg_cpu_stream_is_idle(wg_stream *stream);

bool wg_cpu_upload(wg_stream *stream, unsigned char *to, const unsigned char *host, size_t bytes,
                   wg_error *error);
bool wg_cpu_copy(wg_stream *stream, unsigned char *to, const unsigned char *from, size_t bytes,
                 wg_error *error);
bool wg_cpu_fill(wg_stream *stream, unsigned char *to, const unsigned char *pattern,
                 size_t pattern_bytes, size_t count, wg_error *error);

wg_event *wg_cpu_event_create(wg_device *device, wg_error *error);
void wg_cpu_event_destroy(wg_event *event);
void wg_cpu_event_record(wg_event *event, wg_stream *stream);
bool wg_cpu_event_seconds(wg_event *from, wg_event *to, double *seconds);

wg_texture *wg_cpu_texture_create(wg_device *device, const wg_array *layout, int dimensions,
                                  const wg_sampler *sampler, wg_error *error);
void wg_cpu_texture_destroy(wg_texture *texture);
bool wg_cpu_texture_fill(wg_texture *texture, const unsigned char *texels, wg_stream *stream,
                         wg_error *error);

bool wg_cpu_envelope(wg_stream *stream, const wg_array *array, int channel, int bins,
                     wg_range *ranges, wg_error *error);
bool wg_cpu_paint(wg_stream *stream, const wg_paint_job *job, wg_error *error);
bool wg_cpu_gather(wg_stream *stream, const wg_array *array, const int origin[3],
                   const wg_array *to, wg_error *error);
