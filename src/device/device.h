// Memory, streams, textures and our own kernels, alike on both back ends. Work given to a stream
// runs in order and asynchronously. A device may be used from several threads; a stream from one
// at a time. Every destroy takes NULL.
#pragma once

#include "base/array.h"
#include "base/colormap.h"

typedef enum { WG_BACKEND_AUTO, WG_BACKEND_CUDA, WG_BACKEND_CPU, WG_BACKEND_COUNT } wg_backend;
extern const char *const wg_backend_names[WG_BACKEND_COUNT];

typedef struct wg_device wg_device;
typedef struct wg_stream wg_stream;
typedef struct wg_event wg_event;
typedef struct wg_texture wg_texture;

typedef struct {
    wg_backend backend; // never AUTO
    int index;
    char name[256];         // "NVIDIA H100 80GB HBM3", "CPU, 8 threads"
    char why_not_cuda[512]; // when AUTO fell to the CPU
    int architecture;       // 90 for sm_90; 0 on the CPU
    int processors;         // SMs, or threads
    int max_block_threads;  // the CPU holds to a GPU's limits
    int max_block[3], max_grid[3];
    size_t max_shared_bytes; // for one block, static and dynamic together
} wg_device_info;

// Appends the versions of the NVIDIA driver and of the CUDA that we were built with. WG_LACKING,
// with the remedy, where there is no driver or it is too old.
bool wg_driver_describe(wg_text *out, wg_error *error);

// AUTO takes cuda where it works. Asking for cuda where it does not fails with WG_LACKING.
wg_device *wg_device_open(wg_backend backend, int index, wg_error *error);
void wg_device_close(wg_device *device);
const wg_device_info *wg_device_describe(const wg_device *device);
// After a sticky CUDA error or a kernel that would not end: only a new process can use the GPU.
// Everything can still be destroyed, without blocking.
bool wg_device_is_lost(const wg_device *device);
size_t wg_device_free_bytes(wg_device *device);
size_t wg_device_used_bytes(wg_device *device); // on a GPU, by all programs together

// Zeroed device memory with unused gaps around it, so that an overrun cannot land in a neighbour.
// More than is free is refused before any is taken. Release it only once no stream uses it.
unsigned char *wg_device_alloc(wg_device *device, size_t bytes, wg_error *error);
void wg_device_release(wg_device *device, unsigned char *memory);

wg_stream *wg_stream_create(wg_device *device, wg_error *error);
void wg_stream_destroy(wg_stream *stream); // ends or waits for what is running
wg_device *wg_stream_device(const wg_stream *stream);

enum { WG_COPY_TIMEOUT = 600 }; // seconds; --timeout is for kernels, not for our own copies

typedef enum { WG_STREAM_IDLE, WG_STREAM_BUSY, WG_STREAM_FAILED } wg_stream_state;
// Waits at most `seconds`, which may be 0. FAILED fills `error`, with its `fault` for a kernel's,
// and drops the work queued behind; the stream then works again unless the device is lost.
wg_stream_state wg_stream_poll(wg_stream *stream, double seconds, wg_error *error);
// Polls, and gives up on work that outlasts `timeout`: it is ended (cpu) or the device is lost
// (cuda), and the error is WG_FAULT_TIMEOUT.
bool wg_stream_finish(wg_stream *stream, double timeout, wg_error *error);

// Host memory given to an upload may be reused at once. That of a download is filled once the
// stream is idle, and the call itself may wait for the stream.
bool wg_stream_upload(wg_stream *stream, unsigned char *to, const unsigned char *host, size_t bytes,
                      wg_error *error);
bool wg_stream_download(wg_stream *stream, unsigned char *host, const unsigned char *from,
                        size_t bytes, wg_error *error);
bool wg_stream_copy(wg_stream *stream, unsigned char *to, const unsigned char *from, size_t bytes,
                    wg_error *error);
// Repeats a pattern of 1 to 32 bytes `count` times.
bool wg_stream_fill(wg_stream *stream, unsigned char *to, const unsigned char *pattern,
                    size_t pattern_bytes, size_t count, wg_error *error);

wg_event *wg_event_create(wg_device *device, wg_error *error);
void wg_event_destroy(wg_event *event);
void wg_event_record(wg_event *event, wg_stream *stream);
// False, without waiting, until the stream has passed both.
bool wg_event_seconds(wg_event *from, wg_event *to, double *seconds);

// Textures. The zeros are a scene's defaults.
typedef enum { WG_FILTER_LINEAR, WG_FILTER_POINT } wg_filter;
typedef enum { WG_ADDRESS_WRAP, WG_ADDRESS_CLAMP, WG_ADDRESS_MIRROR, WG_ADDRESS_BORDER } wg_address;
typedef struct {
    wg_filter filter;
    wg_address address[3];
    bool texel_coords;  // otherwise normalized
    bool read_element;  // otherwise 8- and 16-bit integers are read as floats from 0 (or -1) to 1
    bool linear_memory; // otherwise a CUDA array
} wg_sampler;

// What the hardware makes of `sampler` for these texels: modes that it ignores are changed to what
// it does instead and explained in `note`, and a combination that it refuses is an error.
bool wg_sampler_settle(wg_sampler *sampler, const wg_array *layout, int dimensions, wg_text *note,
                       wg_error *error);
// `layout` gives the size and the texel (1, 2 or 4 channels); `sampler` is a settled one.
// The texture owns its storage.
wg_texture *wg_texture_create(wg_device *device, const wg_array *layout, int dimensions,
                              const wg_sampler *sampler, wg_error *error);
void wg_texture_destroy(wg_texture *texture);
// `texels` is packed, in device memory.
bool wg_texture_fill(wg_texture *texture, const unsigned char *texels, wg_stream *stream,
                     wg_error *error);
uint64_t wg_texture_handle(const wg_texture *texture); // a kernel's cudaTextureObject_t

// Our own kernels. Arrays and results are in device memory, in any layout.
typedef struct {
    double min, max; // of the finite values; 0 and 0 when there are none
    uint64_t nans, infinities;
} wg_range;

// Over all channels.
bool wg_stream_range(wg_stream *stream, const wg_array *array, wg_range *range, wg_error *error);

// Part of one slice of an array, in elements. Zeroed is the whole of slice 0.
typedef struct {
    double x, y, width, height;
    int z;
} wg_region;

// Fills `rgba8` with the nearest elements of `region`, rows in memory order. Elements of 3 or 4
// channels are colours (floats from 0 to 1, integers over their type's range) unless the palette
// names a map; then, as with fewer channels, the first channel goes through the map. A limit that
// the palette leaves open is taken from `range`, which may otherwise be NULL.
bool wg_stream_paint(wg_stream *stream, const wg_array *array, wg_region region,
                     const wg_palette *palette, const wg_range *range, const wg_array *rgba8,
                     wg_error *error);
// Cuts the flat elements into `bins` equal runs and writes the range of one channel of each.
bool wg_stream_envelope(wg_stream *stream, const wg_array *array, int channel, int bins,
                        wg_range *ranges, wg_error *error);
// Copies the box of elements that starts at `origin` and has the size of `to` into `to`, which is
// packed and has the same scalar and channels.
bool wg_stream_gather(wg_stream *stream, const wg_array *array, const int origin[3],
                      const wg_array *to, wg_error *error);
