// The inspection and the check: when each is asked, and the frame that answers it.
#include <math.h>
#include <string.h>

#include "app/lens_steps.h"
#include "base/clock.h"

// A dragged slider gets its frames first, and an answer once it rests.
static const double SETTLING_SECONDS = 0.15;
static const double GIVE_WAY_SECONDS = 0.3;

static void open_question(wg_question *question)
{
    question->open = true;
    question->due_at = wg_now();
}

void wg_lens_inspect(wg_player *player, int array, const int at[3])
{
    wg_lens *lens = &player->lens;
    lens->inspection.awaited = false;
    lens->inspection.request.array = array;
    memcpy(lens->inspection.request.at, at, sizeof lens->inspection.request.at);
    wg_surface_size(player->surface, &lens->picked_in[0], &lens->picked_in[1]);
    open_question(&lens->inspection);
}

void wg_lens_check(wg_player *player)
{
    wg_question *check = &player->lens.check;
    check->request = (wg_xray_request){.job = WG_XRAY_CHECK, .timeout = player->session->timeout};
    open_question(check);
}

void wg_lens_close(wg_question *question)
{
    question->open = question->building = question->awaited = false;
    question->due_at = 0;
    question->report = NULL;
    question->problem.status = WG_OK;
}

void wg_lens_expect_click(wg_player *player)
{
    player->lens.expects_click = true;
}

void wg_lens_outdate(wg_player *player)
{
    wg_lens *lens = &player->lens;
    double due_at = wg_now() + SETTLING_SECONDS;
    lens->inspection.due_at = lens->inspection.open ? due_at : 0;
    lens->check.due_at = lens->check.open ? due_at : 0;
}

// A check survives the bad access that has halted the player, and says where it is.
static bool can_ask(const wg_player *player, const wg_question *question)
{
    bool runs =
        !player->run_error.status || (question == &player->lens.check && player->run_error.fault);
    return question->due_at > 0 && runs && player->lens.framed_program == player->programs &&
           wg_player_plan(player) && !player->switching && !wg_device_is_lost(player->device);
}

bool wg_lens_is_answered(const wg_player *player, const wg_question *question)
{
    return question->report && question->program == player->programs;
}

bool wg_lens_is_pending(const wg_player *player, const wg_question *question)
{
    return question->awaited || can_ask(player, question);
}

static double seconds_to_ask(const wg_player *player, const wg_question *question)
{
    bool ready = can_ask(player, question) && !question->building && !player->yields;
    return ready ? fmax(question->due_at - wg_now(), 0) : HUGE_VAL;
}

double wg_lens_seconds_to_ask(const wg_player *player)
{
    return fmin(seconds_to_ask(player, &player->lens.inspection),
                seconds_to_ask(player, &player->lens.check));
}

static void refuse(wg_question *question, const wg_error *error)
{
    question->problem = *error;
    question->report = NULL;
    question->answers++;
}

static bool has_probes(wg_player *player, wg_question *question)
{
    wg_error error = {0};
    wg_xray_state state =
        wg_xray_prepare(question->xray, player->engine, &question->request, 0, &error);
    question->building = state == WG_XRAY_BUILDING;
    if (state == WG_XRAY_FAILED) {
        question->due_at = 0;
        refuse(question, &error);
    }
    return state == WG_XRAY_READY;
}

bool wg_lens_tend_questions(wg_player *player)
{
    wg_lens *lens = &player->lens;
    if (lens->expects_click)
        wg_xray_prepare(lens->inspection.xray, player->engine, &lens->inspection.request, 0,
                        &(wg_error){0});
    lens->expects_click = false;
    bool news = false;
    wg_question *questions[] = {&lens->inspection, &lens->check};
    for (int i = 0; i < WG_COUNT(questions); i++)
        if (questions[i]->building) {
            has_probes(player, questions[i]);
            news |= !questions[i]->building;
        }
    return news;
}

// The inspected pixel keeps its place on the picture when the canvas changes size.
static void follow_canvas(wg_lens *lens, const wg_array *target)
{
    wg_xray_request *request = &lens->inspection.request;
    int size[2] = {target->width, target->height};
    for (int axis = 0; axis < 2 && request->array == WG_XRAY_CANVAS; axis++) {
        request->at[axis] = (int)((request->at[axis] + 0.5) * size[axis] / lens->picked_in[axis]);
        lens->picked_in[axis] = size[axis];
    }
}

static bool lend_target(wg_player *player, wg_frame *frame, wg_error *error)
{
    if (!wg_player_plan(player)->canvas.used)
        return true;
    player->lens.scratch = wg_device_alloc(player->device, wg_array_bytes(&frame->target), error);
    frame->target.data = player->lens.scratch;
    return frame->target.data != NULL;
}

// A paused simulation's frame is run from the state before it. One that plays has no such state
// saved, and is asked about the step that comes next.
static bool queue(wg_player *player, wg_question *question, wg_error *error)
{
    wg_lens *lens = &player->lens;
    wg_engine *engine = player->engine;
    wg_frame frame = player->frame;
    frame.observer = NULL;
    if (!lend_target(player, &frame, error) ||
        !wg_engine_save(engine, &lens->saved, player->stream, error) ||
        (player->before && !wg_engine_restore(engine, player->before, player->stream, error)))
        return false;
    wg_lens_rerun_start(player);
    return wg_xray_frame(question->xray, engine, &frame, &question->request, error) &&
           wg_engine_restore(engine, lens->saved, player->stream, error);
}

static bool ask(wg_player *player, wg_question *question)
{
    wg_lens *lens = &player->lens;
    if (seconds_to_ask(player, question) > 0)
        return false;
    if (question == &lens->inspection) {
        follow_canvas(lens, &player->frame.target);
        if (question->request.array >= wg_player_plan(player)->buffers.count)
            wg_lens_close(question);
    }
    if (!question->open || !has_probes(player, question))
        return false;
    question->due_at = 0;
    question->awaited = player->in_flight = true;
    lens->asking = question;
    player->launched_at = wg_now();
    wg_error error = {0};
    if (!queue(player, question, &error)) {
        wg_stream_finish(player->stream, player->session->timeout, &(wg_error){0});
        wg_lens_answer(player, &error);
    }
    return true;
}

bool wg_lens_ask(wg_player *player)
{
    return !player->in_flight &&
           (ask(player, &player->lens.inspection) || ask(player, &player->lens.check));
}

// A frame that was cut short has lost the restore that was queued behind it.
static void clean_up(wg_player *player, bool cut_short)
{
    wg_lens *lens = &player->lens;
    wg_error ignored;
    if (cut_short && lens->saved &&
        wg_engine_restore(player->engine, lens->saved, player->stream, &ignored))
        wg_stream_finish(player->stream, player->session->timeout, &ignored);
    if (cut_short && wg_player_plan(player)->allocates)
        wg_engine_restart(player->engine);
    wg_snapshot_destroy(lens->saved);
    if (lens->scratch)
        wg_device_release(player->device, lens->scratch);
    lens->asking->awaited = player->in_flight = false;
    lens->saved = NULL;
    lens->scratch = NULL;
    lens->asking = NULL;
}

void wg_lens_answer(wg_player *player, const wg_error *failure)
{
    wg_question *question = player->lens.asking;
    wg_error error = failure ? *failure : (wg_error){0};
    // The user may have closed the question, or picked something else, meanwhile.
    if (question->awaited) {
        question->report = failure ? NULL : wg_xray_collect(question->xray, &error);
        question->problem = error;
        question->answered = question->request;
        question->frame = player->frame;
        int array = question->request.array;
        question->layout = question == &player->lens.check || array == WG_XRAY_CANVAS
                               ? player->frame.target
                               : wg_engine_buffer(player->engine, array);
        question->program = player->programs;
        question->answers++;
    }
    clean_up(player, failure != NULL);
}

bool wg_lens_give_way(wg_player *player)
{
    wg_question *question = player->lens.asking;
    bool is_wanted =
        question->awaited && !player->switching && (!player->stale || player->run_error.status);
    if (is_wanted || wg_device_describe(player->device)->backend != WG_BACKEND_CPU ||
        wg_now() - player->launched_at < GIVE_WAY_SECONDS)
        return false;
    wg_stream_finish(player->stream, 0, &(wg_error){0});
    if (question->awaited)
        question->due_at = wg_now();
    clean_up(player, true);
    return true;
}
