#include "app/export.h"

#include "app/picture.h"
#include "app/sink.h"
#include "app/sweep.h"

typedef struct {
    wg_export *job;
    wg_run *run;
    int64_t total;
    wg_picture picture;
    wg_stream *copier;
    wg_sink *sink;
} pipeline;

static bool queue(pipeline *line, int64_t number, wg_error *error)
{
    // A replay shows more and more of its first frame.
    line->picture.progress = (double)(number + 1) / (double)line->total;
    if (line->run->overlay.replays && number > 0)
        return true;
    double fraction = line->total > 1 ? (double)number / (double)(line->total - 1) : 0;
    WG_EACH (const char *const, sweep, line->job->sweeps)
        if (!wg_sweep_apply(line->run, *sweep, fraction, error))
            return false;
    return wg_run_queue(line->run, number, error);
}

static bool hand_over(pipeline *line, int64_t number, wg_error *error)
{
    const wg_array *rgba8 = &line->picture.rgba8;
    unsigned char *host = wg_sink_begin(line->sink, rgba8, error);
    return host &&
           wg_stream_download(line->copier, host, rgba8->data, wg_array_bytes(rgba8), error) &&
           wg_stream_finish(line->copier, WG_COPY_TIMEOUT, error) &&
           wg_sink_end(line->sink, number, error);
}

// While frame k is copied, frame k + 1 is rendered and earlier ones are encoded.
static bool flow(pipeline *line, wg_error *error)
{
    wg_export *job = line->job;
    if (!queue(line, 0, error))
        return false;
    for (int64_t number = 0; number < line->total; number++) {
        bool last = number + 1 == line->total;
        bool wanted = last || wg_sink_takes_all(line->sink);
        if ((wanted && !wg_picture_take(&line->picture, line->run, error)) ||
            !wg_run_finish(line->run, error) || (!last && !queue(line, number + 1, error)) ||
            (wanted && !hand_over(line, number, error)))
            return false;
        if (job->step && !job->step(job, number + 1, line->total))
            break;
    }
    return true;
}

bool wg_export_run(wg_export *job, wg_run *run, wg_error *error)
{
    pipeline line = {.job = job, .run = run, .total = wg_run_frame_count(run)};
    line.sink = wg_sink_open(job->path, run->session->fps, line.total, error);
    line.copier = line.sink ? wg_stream_create(run->device, error) : NULL;
    bool ok = line.copier && flow(&line, error);
    wg_error later;
    wg_stream_finish(run->stream, run->session->timeout, &later);
    ok = wg_sink_close(line.sink, ok, ok ? error : &later) && ok;
    wg_stream_destroy(line.copier);
    wg_picture_free(&line.picture, run->device);
    return ok;
}
