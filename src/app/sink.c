#include "app/sink.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "media/media.h"
#include "media/video.h"

enum { MOST_WRITERS = 12, MOST_HELD_BYTES = 1 << 30 };

typedef struct {
    wg_array frame;
    wg_text path;
    wg_video *video; // or NULL, for a PNG at `path`
    pthread_t thread;
    bool busy, ok;
    wg_error error;
} slot;

// "f_%04d.png", taken apart by us: a user's text is never a format.
typedef struct {
    const char *percent, *rest; // NULL where there is no number
    int digits;
} numbering;

struct wg_sink {
    char *path;
    numbering numbers;
    wg_video_options options;
    bool is_video;
    wg_video *video; // opened at the first frame, which gives the size
    int count, next; // slots: one to fill while the others are written
    slot slots[MOST_WRITERS + 1];
};

static numbering numbering_of(const char *path)
{
    for (const char *at = strchr(wg_path_name(path), '%'); at; at = strchr(at + 1, '%')) {
        size_t length = strspn(at + 1, "0123456789");
        if (length <= 2 && at[1 + length] == 'd')
            return (numbering){at, at + 2 + length, (int)strtol(at + 1, NULL, 10)};
    }
    return (numbering){0};
}

// What is there already is left untried: it may be a pipe, whose reader would see it end.
static bool can_create(const char *path, wg_error *error)
{
    wg_output trial = {0};
    bool ok = wg_file_exists(path) || wg_output_open(&trial, path, error);
    wg_output_abandon(&trial);
    return ok;
}

bool wg_sink_check(const char *path, wg_error *error)
{
    if (wg_path_is_video(path) || wg_ends_with(path, ".png"))
        return can_create(path, error);
    return WG_FAIL(error, WG_BAD_USAGE,
                   "cannot tell what to write from the name '%s'; end it in .png, .mp4, .webm or "
                   ".gif, or with --buffer NAME in .csv or .npy",
                   path);
}

wg_sink *wg_sink_open(const char *path, double fps, int64_t frames, wg_error *error)
{
    if (!wg_sink_check(path, error))
        return NULL;
    wg_sink *sink = WG_NEW(wg_sink, 1);
    sink->path = wg_strdup(path);
    sink->numbers = numbering_of(sink->path);
    sink->options = (wg_video_options){.fps = fps, .frames = (int)frames};
    sink->is_video = wg_path_is_video(path);
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    sink->count = 1 + (sink->is_video ? 1 : (int)WG_MIN(WG_MAX(cores, 1), MOST_WRITERS));
    return sink;
}

bool wg_sink_takes_all(const wg_sink *sink)
{
    return sink->is_video || sink->numbers.percent;
}

static void *write_slot(void *argument)
{
    slot *job = argument;
    job->ok = job->video ? wg_video_write(job->video, &job->frame, &job->error)
                         : wg_png_write(job->path.data, &job->frame, &job->error);
    return NULL;
}

static bool await(slot *job, wg_error *error)
{
    if (!job->busy)
        return true;
    pthread_join(job->thread, NULL);
    job->busy = false;
    if (!job->ok)
        *error = job->error;
    return job->ok;
}

unsigned char *wg_sink_begin(wg_sink *sink, const wg_array *layout, wg_error *error)
{
    wg_array *frame = &sink->slots[sink->next].frame;
    if (frame->data && wg_array_same_layout(frame, layout))
        return frame->data;
    if (!sink->slots[0].frame.data)
        sink->count =
            (int)WG_MIN((size_t)sink->count, 2 + MOST_HELD_BYTES / wg_array_bytes(layout));
    free(frame->data);
    *frame = *layout;
    return wg_array_alloc(frame, error) ? frame->data : NULL;
}

static void name_frame(const wg_sink *sink, int64_t number, wg_text *path)
{
    const numbering *n = &sink->numbers;
    wg_text_clear(path);
    if (n->percent)
        wg_text_printf(path, "%.*s%0*lld%s", (int)(n->percent - sink->path), sink->path, n->digits,
                       (long long)number, n->rest);
    else
        wg_text_add(path, sink->path);
}

bool wg_sink_end(wg_sink *sink, int64_t number, wg_error *error)
{
    slot *job = &sink->slots[sink->next];
    sink->next = (sink->next + 1) % sink->count;
    if (!await(&sink->slots[sink->next], error))
        return false;
    if (sink->is_video && !sink->video) {
        sink->options.width = job->frame.width;
        sink->options.height = job->frame.height;
        sink->video = wg_video_open(sink->path, &sink->options, error);
        if (!sink->video)
            return false;
    }
    job->video = sink->video;
    name_frame(sink, number, &job->path);
    job->busy = pthread_create(&job->thread, NULL, write_slot, job) == 0;
    return job->busy || WG_FAIL(error, WG_LACKING, "cannot start a thread to write %s", sink->path);
}

bool wg_sink_close(wg_sink *sink, bool keep, wg_error *error)
{
    if (!sink)
        return true;
    bool ok = true;
    for (int i = 0; i < sink->count; i++) {
        ok = await(&sink->slots[i], error) && ok;
        free(sink->slots[i].frame.data);
        wg_text_free(&sink->slots[i].path);
    }
    if (sink->video && keep && ok)
        ok = wg_video_finish(sink->video, error);
    else
        wg_video_abandon(sink->video);
    free(sink->path);
    free(sink);
    return ok;
}
