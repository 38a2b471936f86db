// Loads and launches the kernels of kernels.cu.
#include <string.h>

#include "device/cuda/kernels.h"
#include "device/cuda/state.h"

extern const char wg_cuda_kernels[];

bool wg_cuda_load_kernels(wg_cuda_device *cuda, wg_error *error)
{
    const struct {
        CUfunction *function;
        const char *name;
    } kernels[] = {{&cuda->fill, "wg_fill"},
                   {&cuda->envelope, "wg_envelope"},
                   {&cuda->envelope_end, "wg_envelope_end"},
                   {&cuda->paint, "wg_paint"},
                   {&cuda->gather, "wg_gather"}};
    CUresult code = cuda->driver.cuModuleLoadData(&cuda->module, wg_cuda_kernels);
    for (int i = 0; code == CUDA_SUCCESS && i < WG_COUNT(kernels); i++)
        code = cuda->driver.cuModuleGetFunction(kernels[i].function, cuda->module, kernels[i].name);
    return wg_cuda_check_driver(&cuda->base, code, "loading our own kernels", error);
}

static bool launch(wg_stream *stream, CUfunction function, size_t columns, size_t rows, void *job,
                   wg_error *error)
{
    wg_device *device = stream->device;
    if (!wg_cuda_usable(device, error))
        return false;
    wg_cuda_scope scope = wg_cuda_enter(device);
    CUresult code = wg_cuda_device_of(device)->driver.cuLaunchKernel(
        function, (unsigned)columns, (unsigned)rows, 1, WG_CUDA_BLOCK, 1, 1, 0,
        wg_cuda_stream(stream), &job, NULL);
    wg_cuda_leave(scope);
    return wg_cuda_check_driver(device, code, "cuLaunchKernel", error);
}

static size_t divide_up(size_t count, size_t each)
{
    return (count + each - 1) / each;
}

// For a kernel whose threads stride over `count` things: no more than keep the GPU full.
static size_t blocks_for(const wg_cuda_device *cuda, size_t count)
{
    size_t resident = (size_t)cuda->base.info.processors * (size_t)cuda->processor_threads;
    return divide_up(WG_MIN(count, resident), WG_CUDA_BLOCK);
}

static bool set_bytes(wg_stream *stream, unsigned char *to, int value, size_t bytes,
                      wg_error *error)
{
    bool ok;
    WG_CUDA_CALL(ok, stream->device, error, cudaMemsetAsync, to, value, bytes,
                 wg_cuda_stream(stream));
    return ok;
}

static bool fill(wg_stream *stream, unsigned char *to, const unsigned char *pattern,
                 size_t pattern_bytes, size_t count, wg_error *error)
{
    const wg_cuda_device *cuda = wg_cuda_device_of(stream->device);
    wg_fill_job job = {.to = to, .bytes = pattern_bytes * count, .period = (unsigned)pattern_bytes};
    if (memcmp(pattern, pattern + 1, pattern_bytes - 1) == 0)
        return set_bytes(stream, to, pattern[0], job.bytes, error);
    memcpy(job.pattern, pattern, pattern_bytes);
    return launch(stream, cuda->fill, blocks_for(cuda, job.bytes), 1, &job, error);
}

static bool envelope(wg_stream *stream, const wg_array *array, int channel, int bins,
                     wg_range *ranges, wg_error *error)
{
    const wg_cuda_device *cuda = wg_cuda_device_of(stream->device);
    wg_envelope_job job = {*array, channel, bins, ranges};
    size_t count = (size_t)bins, share = divide_up(blocks_for(cuda, wg_array_count(array)), count);
    return set_bytes(stream, (unsigned char *)ranges, 0, count * sizeof *ranges, error) &&
           launch(stream, cuda->envelope, count, share, &job, error) &&
           launch(stream, cuda->envelope_end, blocks_for(cuda, count), 1, &job, error);
}

static bool paint(wg_stream *stream, const wg_paint_job *job, wg_error *error)
{
    return launch(stream, wg_cuda_device_of(stream->device)->paint,
                  divide_up((size_t)job->rgba8.width, WG_CUDA_BLOCK),
                  divide_up((size_t)job->rgba8.height, WG_CUDA_PAINT_ROWS), (void *)job, error);
}

static bool gather(wg_stream *stream, const wg_array *array, const int origin[3],
                   const wg_array *to, wg_error *error)
{
    const wg_cuda_device *cuda = wg_cuda_device_of(stream->device);
    wg_gather_job job = {*array, *to, {origin[0], origin[1], origin[2]}};
    return launch(stream, cuda->gather, blocks_for(cuda, wg_array_count(to)), 1, &job, error);
}

void wg_cuda_add_kernels(wg_device_table *table)
{
    table->fill = fill;
    table->envelope = envelope;
    table->paint = paint;
    table->gather = gather;
}
