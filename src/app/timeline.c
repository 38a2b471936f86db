#include "app/timeline.h"

#include <GL/glew.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"

enum { BATCH = 7, STEPS_AFTER_PASSES = 8 };
static const double BATCH_SECONDS = 0.5;

// One frame is recorded at a time. Those that run while its results come in are let pass.
typedef enum {
    IDLE,
    RUNNING, // its passes are queued
    LANDED,  // it has been handed to GL
    SWAPPED,
} stage;

typedef struct {
    wg_observer observer;
    wg_timeline *timeline;
} pass_observer;

struct wg_timeline {
    wg_surface_observer steps;
    pass_observer passes;
    wg_player *player;

    stage stage;
    wg_timed_frame frame;
    double launched_at; // tells one frame of the player's from the next
    double origin;      // the clock at the frame's start
    double gl_origin;   // GL's clock then
    int open;           // the step that has begun and not ended, or -1
    int last_pass;
    wg_event *events[WG_MOST_STEPS][2];
    GLuint queries[WG_MOST_STEPS][2];

    wg_timed_frame batch[BATCH];
    int batched;
    double batch_began;
    wg_timed_frame shown[WG_PATH_COUNT];
    wg_path latest;
    wg_text subject; // what the frames that are owed must be of
    int owed;
};

static void stamp(wg_timeline *t, int step, int end)
{
    wg_lane lane = t->frame.steps[step].lane;
    wg_event **event = &t->events[step][end];
    if (lane == WG_LANE_GL)
        glQueryCounter(t->queries[step][end], GL_TIMESTAMP);
    if (lane == WG_LANE_DEVICE && !*event)
        *event = wg_event_create(t->player->device, &(wg_error){0});
    if (lane == WG_LANE_DEVICE && *event)
        wg_event_record(*event, t->player->stream);
}

static void begin_step(wg_timeline *t, const char *name, wg_timed_step step)
{
    if (t->frame.count == WG_MOST_STEPS)
        return;
    snprintf(step.name, sizeof step.name, "%s", name);
    step.calls = 1;
    step.called = wg_now() - t->origin;
    t->open = t->frame.count++;
    t->frame.steps[t->open] = step;
    stamp(t, t->open, 0);
}

static void end_step(wg_timeline *t)
{
    if (t->open < 0)
        return;
    t->frame.steps[t->open].returned = wg_now() - t->origin;
    stamp(t, t->open, 1);
    t->open = -1;
}

// For a step that queues a frame's work: whether it belongs to the frame that is being recorded.
static bool takes_work(wg_timeline *t)
{
    if (t->stage == IDLE || (t->stage == RUNNING && t->launched_at != t->player->launched_at)) {
        t->stage = RUNNING;
        t->launched_at = t->player->launched_at;
        t->frame.count = 0;
        t->last_pass = -1;
        GLint64 nanoseconds = 0;
        glGetInteger64v(GL_TIMESTAMP, &nanoseconds);
        t->gl_origin = (double)nanoseconds * 1e-9;
        t->origin = wg_now();
    }
    return t->stage == RUNNING;
}

static bool is_on_gpu(const wg_timeline *t)
{
    return wg_device_describe(t->player->device)->backend == WG_BACKEND_CUDA;
}

static bool before_pass(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                        wg_error *error)
{
    (void)launch, (void)stream, (void)error;
    wg_timeline *t = ((pass_observer *)observer)->timeline;
    if (!takes_work(t))
        return true;
    if (pass != t->last_pass && t->frame.count < WG_MOST_STEPS - STEPS_AFTER_PASSES) {
        begin_step(t, wg_player_plan(t->player)->passes.items[pass].label,
                   (wg_timed_step){.call = is_on_gpu(t) ? "cuLaunchKernel" : "wg_module_launch",
                                   .lane = WG_LANE_DEVICE});
        t->last_pass = pass;
        return true;
    }
    t->open = t->frame.count - 1;
    wg_timed_step *step = &t->frame.steps[t->open];
    step->calls++;
    if (pass != t->last_pass)
        snprintf(step->name, sizeof step->name, "further passes");
    return true;
}

static bool after_pass(wg_observer *observer, int pass, const wg_launch *launch, wg_stream *stream,
                       wg_error *error)
{
    (void)pass, (void)launch, (void)stream, (void)error;
    end_step(((pass_observer *)observer)->timeline);
    return true;
}

// The player has polled the stream, and drawn the window meanwhile if that took long.
static void land(wg_timeline *t)
{
    begin_step(t, "wait",
               (wg_timed_step){.call = is_on_gpu(t) ? "cudaStreamQuery" : "pthread_cond_clockwait",
                               .work = WG_WORK_WAIT});
    if (t->open > 0)
        t->frame.steps[t->open].called = t->frame.steps[t->open - 1].returned;
    end_step(t);
    t->stage = LANDED;
    t->launched_at = t->player->launched_at;
    t->frame.path = wg_surface_path(t->player->surface, NULL);
    t->frame.width = t->player->frame.target.width;
    t->frame.height = t->player->frame.target.height;
}

static void before_surface(wg_surface_observer *observer, const wg_surface_step *step)
{
    wg_timeline *t = (wg_timeline *)observer;
    bool maps = strcmp(step->name, "map") == 0, draws = strcmp(step->name, "draw") == 0;
    if (!maps && !draws && t->stage == RUNNING)
        land(t);
    bool is_ours = maps ? takes_work(t)
                        : t->stage == LANDED && (draws || t->launched_at == t->player->launched_at);
    if (is_ours)
        begin_step(t, step->name,
                   (wg_timed_step){.call = step->call,
                                   .work = draws ? WG_WORK_DRAW : WG_WORK_HANDOVER,
                                   .bus_bytes = step->bus_bytes,
                                   .lane = step->stream ? WG_LANE_DEVICE : WG_LANE_GL});
}

static void after_surface(wg_surface_observer *observer, const wg_surface_step *step)
{
    (void)step;
    end_step((wg_timeline *)observer);
}

void wg_timeline_before_swap(wg_timeline *timeline)
{
    if (timeline && timeline->stage == LANDED)
        begin_step(timeline, "swap",
                   (wg_timed_step){.call = "glfwSwapBuffers", .work = WG_WORK_WAIT});
}

void wg_timeline_after_swap(wg_timeline *timeline)
{
    if (!timeline || timeline->stage != LANDED)
        return;
    end_step(timeline);
    timeline->stage = SWAPPED;
}

wg_timeline *wg_timeline_create(wg_player *player)
{
    wg_timeline *t = WG_NEW(wg_timeline, 1);
    t->steps = (wg_surface_observer){before_surface, after_surface};
    t->passes = (pass_observer){{before_pass, after_pass}, t};
    t->player = player;
    t->open = -1;
    glGenQueries(2 * WG_MOST_STEPS, &t->queries[0][0]);
    wg_surface_observe(player->surface, &t->steps);
    player->observer = &t->passes.observer;
    return t;
}

void wg_timeline_destroy(wg_timeline *timeline)
{
    if (!timeline)
        return;
    wg_surface_observe(timeline->player->surface, NULL);
    timeline->player->observer = NULL;
    glDeleteQueries(2 * WG_MOST_STEPS, &timeline->queries[0][0]);
    for (int i = 0; i < WG_MOST_STEPS; i++) {
        wg_event_destroy(timeline->events[i][0]);
        wg_event_destroy(timeline->events[i][1]);
    }
    wg_text_free(&timeline->subject);
    free(timeline);
}

// The stream is idle at a frame's first step, so that starts on the device as it is called.
static bool read_stamp(const wg_timeline *t, int step, int end, double *seconds)
{
    if (t->frame.steps[step].lane == WG_LANE_DEVICE)
        return t->events[0][0] && t->events[step][end] &&
               wg_event_seconds(t->events[0][0], t->events[step][end], seconds);
    GLint ready = 0;
    GLuint64 nanoseconds = 0;
    glGetQueryObjectiv(t->queries[step][end], GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready)
        glGetQueryObjectui64v(t->queries[step][end], GL_QUERY_RESULT, &nanoseconds);
    *seconds = (double)nanoseconds * 1e-9 - t->gl_origin;
    return ready;
}

// The gaps count too: the GPU's turning from CUDA to OpenGL and back falls between some paths'
// steps, and within others'.
static double price_of(const wg_timed_frame *frame)
{
    double drawn = 0, passes_began = INFINITY, passes_ended = 0;
    for (const wg_timed_step *step = frame->steps; step < frame->steps + frame->count; step++) {
        if (step->work == WG_WORK_DRAW)
            drawn = fmax(step->returned, step->ended);
        if (step->work == WG_WORK_PASS) {
            passes_began = fmin(passes_began, step->began);
            passes_ended = fmax(passes_ended, step->ended);
        }
    }
    return fmax(drawn - fmax(passes_ended - passes_began, 0), 0);
}

static bool read_frame(wg_timeline *t)
{
    wg_timed_frame *frame = &t->frame;
    frame->bus_bytes = 0;
    for (int i = 0; i < frame->count; i++) {
        wg_timed_step *step = &frame->steps[i];
        if (step->lane != WG_LANE_CPU) {
            if (!read_stamp(t, i, 0, &step->began) || !read_stamp(t, i, 1, &step->ended))
                return false;
            // The clocks are matched only roughly, and nothing begins before it is asked for.
            double early = fmax(step->called - step->began, 0);
            step->began += early;
            step->ended = fmax(step->ended + early, step->began);
        }
        frame->bus_bytes += step->bus_bytes;
    }
    frame->handover = price_of(frame);
    return true;
}

static int by_handover(const void *a, const void *b)
{
    double more = ((const wg_timed_frame *)a)->handover - ((const wg_timed_frame *)b)->handover;
    return (more > 0) - (more < 0);
}

static bool is_same_size(const wg_timed_frame *a, const wg_timed_frame *b)
{
    return a->width == b->width && a->height == b->height;
}

static void publish(wg_timeline *t)
{
    qsort(t->batch, (size_t)t->batched, sizeof *t->batch, by_handover);
    const wg_timed_frame *median = &t->batch[(t->batched - 1) / 2];
    for (int path = 0; path < WG_PATH_COUNT; path++)
        if (!is_same_size(&t->shown[path], median))
            t->shown[path].count = 0;
    t->shown[median->path] = *median;
    t->latest = median->path;
    t->batched = 0;
}

static void add_to_batch(wg_timeline *t)
{
    if (t->batched && (t->batch[0].path != t->frame.path || !is_same_size(t->batch, &t->frame)))
        t->batched = 0;
    if (!t->batched)
        t->batch_began = wg_now();
    t->batch[t->batched < BATCH ? t->batched++ : t->player->frames_done % BATCH] = t->frame;
}

// A scene that stands still runs one batch for each program, path, block and set of probes.
static void note_subject(wg_timeline *t)
{
    const wg_session *session = t->player->session;
    const wg_lens_overlay *overlay = &t->player->lens.overlay;
    char subject[128];
    snprintf(subject, sizeof subject, "%d %d %d,%d,%d %d", t->player->programs, session->path,
             session->block[0], session->block[1], session->block[2],
             overlay->is_probed ? (int)overlay->choice.overlay : 0);
    if (strcmp(subject, wg_text_string(&t->subject)) == 0)
        return;
    wg_text_clear(&t->subject);
    wg_text_add(&t->subject, subject);
    t->owed = BATCH;
    t->batched = 0;
}

bool wg_timeline_update(wg_timeline *timeline)
{
    wg_timeline *t = timeline;
    note_subject(t);
    bool arrived = t->stage == SWAPPED && read_frame(t), is_due = false;
    if (arrived) {
        add_to_batch(t);
        t->stage = IDLE;
        is_due = t->owed == 1 || !t->shown[t->frame.path].count;
        t->owed = WG_MAX(t->owed - 1, 0);
    }
    is_due |= t->batched && wg_now() - t->batch_began > BATCH_SECONDS;
    if (is_due)
        publish(t);
    if (t->owed && t->stage == IDLE && !t->player->in_flight && wg_timeline_is_measuring(t))
        wg_player_refresh(t->player);
    return is_due;
}

bool wg_timeline_is_measuring(const wg_timeline *timeline)
{
    const wg_player *player = timeline->player;
    return player->has_picture && player->run_error.status == WG_OK && !player->switching &&
           (timeline->stage == SWAPPED || timeline->batched ||
            (timeline->owed && !wg_player_is_done(player)));
}

const wg_timed_frame *wg_timeline_frame(const wg_timeline *timeline, wg_path path)
{
    return timeline->shown[path].count ? &timeline->shown[path] : NULL;
}

const wg_timed_frame *wg_timeline_latest(const wg_timeline *timeline)
{
    return wg_timeline_frame(timeline, timeline->latest);
}
