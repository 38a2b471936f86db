#include <sched.h>
#include <stdio.h>

#include "device/cpu/cpu.h"

static wg_cpu_heap *heap_of(wg_device *device)
{
    return &((wg_cpu_device *)device)->heap;
}

static void close_device(wg_device *device)
{
    wg_cpu_heap_close(heap_of(device));
    free(device);
}

static size_t free_bytes(wg_device *device)
{
    return wg_cpu_heap_free_bytes(heap_of(device));
}

static size_t used_bytes(wg_device *device)
{
    return wg_cpu_heap_used_bytes(heap_of(device));
}

static unsigned char *alloc(wg_device *device, size_t bytes, wg_error *error)
{
    return wg_cpu_heap_alloc(heap_of(device), bytes, error);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the table gives the type
static void release(wg_device *device, unsigned char *memory)
{
    wg_cpu_heap_release(heap_of(device), memory);
}

static const wg_device_table table = {
    .close = close_device,
    .free_bytes = free_bytes,
    .used_bytes = used_bytes,
    .alloc = alloc,
    .release = release,
    .stream_create = wg_cpu_stream_create,
    .stream_destroy = wg_cpu_stream_destroy,
    .poll = wg_cpu_stream_poll,
    .abandon = wg_cpu_stream_abandon,
    .upload = wg_cpu_upload,
    .download = wg_cpu_copy,
    .copy = wg_cpu_copy,
    .fill = wg_cpu_fill,
    .event_create = wg_cpu_event_create,
    .event_destroy = wg_cpu_event_destroy,
    .event_record = wg_cpu_event_record,
    .event_seconds = wg_cpu_event_seconds,
    .texture_create = wg_cpu_texture_create,
    .texture_destroy = wg_cpu_texture_destroy,
    .texture_fill = wg_cpu_texture_fill,
    .envelope = wg_cpu_envelope,
    .paint = wg_cpu_paint,
    .gather = wg_cpu_gather,
};

// The limits are those of every CUDA GPU, so that a scene that runs here runs there.
static wg_device_info describe(void)
{
    cpu_set_t cores;
    int threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    wg_device_info info = {.backend = WG_BACKEND_CPU,
                           .processors = threads,
                           .max_block_threads = 1024,
                           .max_block = {1024, 1024, 64},
                           .max_grid = {INT32_MAX, 65535, 65535},
                           .max_shared_bytes = (size_t)48 << 10};
    snprintf(info.name, sizeof info.name, "CPU, %d thread%s", threads, threads == 1 ? "" : "s");
    return info;
}

wg_device *wg_cpu_device_open(wg_error *error)
{
    wg_cpu_device *device = WG_NEW(wg_cpu_device, 1);
    device->base.table = &table;
    device->base.info = describe();
    if (wg_cpu_heap_open(&device->heap, error))
        return &device->base;
    close_device(&device->base);
    return NULL;
}

wg_cpu_memory wg_cpu_device_memory(const wg_device *device)
{
    return ((const wg_cpu_device *)device)->heap.memory;
}
