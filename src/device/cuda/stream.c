// Streams and events.
#include <sched.h>

#include "base/clock.h"
#include "device/cuda/state.h"

typedef struct {
    wg_stream base;
    cudaStream_t native;
    bool borrowed;
} cuda_stream;

typedef struct {
    wg_event base;
    cudaEvent_t native;
} cuda_event;

cudaStream_t wg_cuda_stream(const wg_stream *stream)
{
    return ((const cuda_stream *)stream)->native;
}

static wg_stream *wrap(wg_device *device, cudaStream_t native, bool borrowed)
{
    cuda_stream *stream = WG_NEW(cuda_stream, 1);
    *stream = (cuda_stream){{device}, native, borrowed};
    return &stream->base;
}

wg_stream *wg_cuda_stream_borrow(wg_device *device, cudaStream_t native)
{
    return wrap(device, native, true);
}

static wg_stream *stream_create(wg_device *device, wg_error *error)
{
    cudaStream_t native = NULL;
    bool ok;
    WG_CUDA_CALL(ok, device, error, cudaStreamCreateWithFlags, &native, cudaStreamNonBlocking);
    return ok ? wrap(device, native, false) : NULL;
}

static void stream_destroy(wg_stream *stream)
{
    const double patience = 5; // seconds
    if (!((cuda_stream *)stream)->borrowed) {
        wg_error ignored;
        wg_stream_finish(stream, patience, &ignored);
        WG_CUDA_TRY(stream->device, cudaStreamDestroy(wg_cuda_stream(stream)));
    }
    free(stream);
}

// A sleep overshoots by more than most frames take, so the first millisecond is spent awake. After
// it, naps stay a small part of the wait so far.
static cudaError_t query_for(cudaStream_t native, double seconds)
{
    const double awake = 1e-3, longest_nap = 1e-3;
    for (double start = wg_now();;) {
        cudaError_t code = cudaStreamQuery(native);
        double waited = wg_now() - start;
        if (code != cudaErrorNotReady || waited >= seconds)
            return code;
        if (waited < awake)
            sched_yield();
        else
            wg_sleep(WG_MIN(waited / 64, longest_nap));
    }
}

static wg_stream_state poll_stream(wg_stream *stream, double seconds, wg_error *error)
{
    if (!wg_cuda_usable(stream->device, error))
        return WG_STREAM_FAILED;
    wg_cuda_scope scope = wg_cuda_enter(stream->device);
    cudaError_t code = query_for(wg_cuda_stream(stream), seconds);
    wg_cuda_leave(scope);
    if (code == cudaErrorNotReady)
        return WG_STREAM_BUSY;
    return wg_cuda_check(stream->device, code, "cudaStreamQuery", error) ? WG_STREAM_IDLE
                                                                         : WG_STREAM_FAILED;
}

// CUDA cannot end one kernel: it runs until the process does.
static void abandon(wg_stream *stream)
{
    wg_error fault;
    WG_FAIL(&fault, WG_BAD_SCENE, "the GPU is still held by a kernel that ran past the time limit");
    fault.fault = WG_FAULT_TIMEOUT;
    wg_cuda_lose(stream->device, &fault);
}

static cudaEvent_t native_event(const wg_event *event)
{
    return ((const cuda_event *)event)->native;
}

static wg_event *event_create(wg_device *device, wg_error *error)
{
    cudaEvent_t native = NULL;
    bool ok;
    WG_CUDA_CALL(ok, device, error, cudaEventCreate, &native);
    if (!ok)
        return NULL;
    cuda_event *event = WG_NEW(cuda_event, 1);
    *event = (cuda_event){{device}, native};
    return &event->base;
}

static void event_destroy(wg_event *event)
{
    WG_CUDA_TRY(event->device, cudaEventDestroy(native_event(event)));
    free(event);
}

static void event_record(wg_event *event, wg_stream *stream)
{
    WG_CUDA_TRY(event->device, cudaEventRecord(native_event(event), wg_cuda_stream(stream)));
}

static bool event_seconds(wg_event *from, wg_event *to, double *seconds)
{
    float milliseconds = 0;
    cudaError_t code = cudaErrorNotReady;
    WG_CUDA_TRY(from->device,
                code = cudaEventElapsedTime(&milliseconds, native_event(from), native_event(to)));
    if (code == cudaSuccess)
        *seconds = milliseconds / 1e3;
    return code == cudaSuccess;
}

void wg_cuda_add_streams(wg_device_table *table)
{
    table->stream_create = stream_create;
    table->stream_destroy = stream_destroy;
    table->poll = poll_stream;
    table->abandon = abandon;
    table->event_create = event_create;
    table->event_destroy = event_destroy;
    table->event_record = event_record;
    table->event_seconds = event_seconds;
}
