#include "app/comparer.h"

#include <math.h>
#include <string.h>

static const double HURRIED_SECONDS = 0.002, LEISURELY_SECONDS = 0.04;

static void free_outcome(wg_outcome *outcome)
{
    wg_verdict_free(&outcome->verdict);
    wg_plates_free(&outcome->plates);
    outcome->error.status = WG_OK;
}

static bool run_sides(wg_comparer *c, double seconds[2], wg_error *error)
{
    wg_pair *pair = &c->pair;
    if (c->rebuild && !wg_pair_open(pair, c->device, &c->session, NULL, error))
        return false;
    wg_pair_follow(pair, &c->session);
    if (pair->file.data)
        return wg_pair_play(pair, seconds, error);
    if (c->restart)
        wg_pair_restart(pair);
    memcpy(pair->own.run.mouse, c->mouse, sizeof c->mouse);
    memcpy(pair->other.run.mouse, c->mouse, sizeof c->mouse);
    return wg_pair_time(pair, c->trial, seconds, error);
}

static void compare(wg_chore *chore)
{
    wg_comparer *c = (wg_comparer *)chore;
    wg_outcome *next = &c->next;
    wg_error error = {0};
    double seconds[2] = {0};
    if (c->rebuild)
        wg_pair_close(&c->pair);
    if (!c->session.against)
        return;
    if (!run_sides(c, seconds, &error) || !wg_pair_judge(&c->pair, NULL, &next->verdict, &error) ||
        !wg_plates_paint(&next->plates, &next->verdict, &error)) {
        free_outcome(next);
        next->error = error;
    }
    memcpy(next->verdict.comparison.seconds, seconds, sizeof seconds);
}

static void describe_settings(const wg_session *session, wg_text *out)
{
    wg_text_printf(out, "%d %d %d %d %d %a", session->width, session->height, session->block[0],
                   session->block[1], session->block[2], session->tolerance);
    WG_EACH (const wg_setting, setting, session->scene.settings)
        wg_text_printf(out, " %s=%s", setting->name, setting->value);
}

// The pair counts a simulation's frames from its own start, and any other scene's as the player.
static void choose_trial(wg_comparer *c, const wg_player *player)
{
    int64_t number = player->frame.number;
    c->restart = !c->rebuild && number < c->number;
    c->trial.again = !c->rebuild && number == c->number;
    if (!wg_engine_keeps_state(player->engine))
        c->trial.number = number;
    else if (c->rebuild || c->restart)
        c->trial.number = 0;
    else
        c->trial.number += !c->trial.again;
    c->trial.patience = c->steady ? LEISURELY_SECONDS : HURRIED_SECONDS;
    c->number = number;
    c->session.time -= (double)c->trial.number / c->session.fps;
    memcpy(c->mouse, player->frame.mouse, sizeof c->mouse);
}

static void send_if_due(wg_comparer *c, const wg_player *player)
{
    wg_session_free(&c->session);
    c->session = wg_player_describe(player);
    bool is_data = wg_against_is_data(c->session.against),
         failed = c->outcome.error.status != WG_OK;
    if (is_data) { // a file was made by a run of its own size, from the start
        c->session.width = c->session.height = 0;
        c->session.time = player->playhead.start;
    }
    wg_text settings = {0};
    describe_settings(&c->session, &settings);
    bool is_new = c->programs != player->programs ||
                  strcmp(c->session.against, wg_text_string(&c->against)) != 0;
    bool follows = !is_data && !failed;
    bool due = is_new || strcmp(settings.data, wg_text_string(&c->settings)) != 0 ||
               (follows && c->frames_done != player->frames_done);
    wg_text_free(&c->settings);
    c->settings = settings;
    if (!due && (!follows || c->steady || isfinite(wg_player_rest(player))))
        return;

    c->steady = !due;
    c->rebuild = is_new || failed;
    // The scene plays on while the sides are compiled, unless every frame counts.
    c->timing = !c->rebuild || player->playhead.exact;
    c->programs = player->programs;
    c->frames_done = player->frames_done;
    wg_text_clear(&c->against);
    wg_text_add(&c->against, c->session.against);
    if (!is_data)
        choose_trial(c, player);
    wg_chore_send(&c->chore);
}

static void take_outcome(wg_comparer *c)
{
    // Times that change with every frame cannot be read.
    const double *before = c->outcome.verdict.comparison.seconds;
    double *seconds = c->next.verdict.comparison.seconds;
    for (int i = 0; i < 2 && !c->rebuild && !c->steady; i++)
        if (seconds[i] < 2 * before[i] && before[i] < 2 * seconds[i])
            seconds[i] = before[i] + 0.1 * (seconds[i] - before[i]);
    free_outcome(&c->outcome);
    c->outcome = c->next;
    c->next = (wg_outcome){0};
    c->outcomes++;
    c->timing = false;
}

bool wg_comparer_update(wg_comparer *comparer, const wg_player *player, bool wanted)
{
    bool arrived = wg_chore_collect(&comparer->chore);
    if (arrived)
        take_outcome(comparer);
    if (comparer->chore.out)
        return false;
    comparer->chore.work = compare;
    comparer->device = player->device;
    if (wanted && player->session->against) {
        if (wg_player_is_settled(player))
            send_if_due(comparer, player);
    } else if (comparer->against.length) {
        // Even releasing device memory can wait for a kernel.
        wg_text_clear(&comparer->against);
        comparer->session.against = NULL;
        comparer->rebuild = true;
        wg_chore_send(&comparer->chore);
    }
    return arrived;
}

void wg_comparer_reload(wg_comparer *comparer)
{
    comparer->programs = 0;
}

void wg_comparer_free(wg_comparer *comparer)
{
    wg_chore_recall(&comparer->chore);
    wg_pair_close(&comparer->pair);
    free_outcome(&comparer->outcome);
    free_outcome(&comparer->next);
    wg_session_free(&comparer->session);
    wg_text_free(&comparer->against);
    wg_text_free(&comparer->settings);
}

static void mark(wg_chore *chore)
{
    wg_marker *marker = (wg_marker *)chore;
    if (wg_compare(marker->device, &marker->session, NULL, &marker->mark, &marker->error))
        marker->error.status = WG_OK;
}

bool wg_marker_update(wg_marker *marker, const wg_player *player)
{
    bool arrived = wg_chore_collect(&marker->chore);
    const wg_plan *plan = wg_player_plan(player);
    marker->asked &= !player->switching && plan && plan->exercise_against;
    if (!marker->asked || marker->chore.out || marker->programs == player->programs ||
        !wg_player_is_settled(player))
        return arrived;

    wg_session *session = &marker->session;
    wg_session_free(session);
    *session = wg_player_describe(player);
    session->against = wg_arena_strdup(&session->arena, plan->exercise_against);
    session->tolerance = plan->exercise_tolerance;
    // The lesson's own settings, since others may leave the code in question out.
    session->time = 0;
    session->scene.preset = NULL;
    memset(session->block, 0, sizeof session->block);
    wg_session_forget_settings(session);
    if (wg_against_is_data(session->against))
        session->width = session->height = 0;
    marker->device = player->device;
    marker->programs = player->programs;
    marker->chore.work = mark;
    wg_chore_send(&marker->chore);
    return arrived;
}

void wg_marker_free(wg_marker *marker)
{
    wg_chore_recall(&marker->chore);
    wg_session_free(&marker->session);
}
