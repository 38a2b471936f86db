#include "app/player.h"

#include <math.h>
#include <stdio.h>

#include "app/lens_steps.h"
#include "app/player_steps.h"

wg_player *wg_player_create(wg_session *session, int gl_device, void (*wake)(void), wg_error *error)
{
    wg_player *p = WG_NEW(wg_player, 1);
    p->session = session;
    p->playhead = wg_playhead_start(session->time, session->fps, wg_session_counts_frames(session));
    p->device = wg_session_device(session, gl_device, &p->why_not_cuda, error);
    p->reloader = p->device ? wg_reloader_create(p->device, wake, error) : NULL;
    if (p->reloader)
        wg_reloader_request(p->reloader, &session->scene);
    p->building = true;
    p->stream = p->reloader ? wg_stream_create(p->device, error) : NULL;
    p->frame_began = p->stream ? wg_event_create(p->device, error) : NULL;
    p->frame_ended = p->frame_began ? wg_event_create(p->device, error) : NULL;
    p->surface = p->frame_ended ? wg_surface_create(p->device, session->path, error) : NULL;
    p->engine = p->surface ? wg_engine_create(p->device) : NULL;
    if (!p->engine || !wg_lens_create(p, wake, error)) {
        wg_player_destroy(p);
        return NULL;
    }
    return p;
}

void wg_player_destroy(wg_player *player)
{
    if (!player)
        return;
    if (player->in_flight)
        wg_stream_finish(player->stream, 0.2, &(wg_error){0});
    if (player->in_flight && !player->lens.asking)
        wg_surface_unmap(player->surface, player->stream, false, &(wg_error){0});
    wg_lens_destroy(player);
    wg_reloader_destroy(player->reloader);
    wg_surface_destroy(player->surface);
    wg_snapshot_destroy(player->before);
    wg_engine_destroy(player->engine);
    wg_event_destroy(player->frame_began);
    wg_event_destroy(player->frame_ended);
    wg_stream_destroy(player->stream);
    wg_device_close(player->device);
    wg_text_free(&player->why_not_cuda);
    wg_text_free(&player->log);
    free(player);
}

const wg_plan *wg_player_plan(const wg_player *player)
{
    const wg_program *program = wg_engine_program(player->engine);
    return program ? program->plan : NULL;
}

const wg_error *wg_player_problem(const wg_player *player)
{
    if (player->build_error.status != WG_OK)
        return &player->build_error;
    return player->run_error.status != WG_OK ? &player->run_error : NULL;
}

bool wg_player_has_counted(const wg_player *player)
{
    return player->playhead.exact && player->frames_done >= WG_MAX(player->session->frames, 1);
}

bool wg_player_is_done(const wg_player *player)
{
    return wg_player_has_counted(player) && !wg_lens_is_busy(player);
}

bool wg_player_is_settled(const wg_player *player)
{
    return player->has_picture && !player->in_flight && !player->switching &&
           player->run_error.status == WG_OK && (!player->stale || wg_player_has_counted(player));
}

wg_session wg_player_describe(const wg_player *player)
{
    wg_session session = wg_session_copy(player->session);
    session.scene.lenient = true;
    session.width = player->frame.target.width;
    session.height = player->frame.target.height;
    session.time = player->frame.time;
    wg_text value = {0};
    WG_EACH (const wg_param, param, wg_player_plan(player)->params) {
        // A #define that is left alone may be an expression, which a number must not replace.
        if (param->computed || param->recompiles)
            continue;
        wg_text_clear(&value);
        wg_param_format(param, param->values, &value);
        wg_session_put(&session, param->name, wg_text_string(&value));
    }
    wg_text_free(&value);
    return session;
}

void wg_player_forget_state(wg_player *player)
{
    wg_snapshot_destroy(player->before);
    player->before = NULL;
}

bool wg_player_is_governed(const wg_player *player)
{
    return wg_device_describe(player->device)->backend == WG_BACKEND_CPU && !player->fixed_size &&
           !player->playhead.exact && !player->full_resolution &&
           wg_player_plan(player)->canvas.used;
}

// A run of counted frames ends on its first error, and the caller then prints it.
void wg_player_report(wg_player *player, const wg_error *error)
{
    player->problems++;
    wg_text text = {0};
    wg_error_format(error, &text);
    if (!player->playhead.exact)
        fputs(wg_text_string(&text), stderr);
    wg_text_free(&text);
}

void wg_player_drop_frame(wg_player *player, bool state_is_spoilt)
{
    player->in_flight = false;
    wg_lens_frame_ended(player, false);
    wg_surface_unmap(player->surface, player->stream, false, &(wg_error){0});
    if (!state_is_spoilt)
        return;
    wg_player_forget_state(player);
    wg_engine_restart(player->engine);
}

void wg_player_halt(wg_player *player, const wg_error *error)
{
    player->run_error = *error;
    player->has_faulted |= error->fault != WG_FAULT_NONE;
    wg_error_locate(&player->run_error, (wg_place){.file = wg_player_plan(player)->path});
    wg_playhead_hold(&player->playhead);
    wg_player_report(player, &player->run_error);
}

void wg_player_refresh(wg_player *player)
{
    player->stale = true;
    if (!wg_device_is_lost(player->device))
        player->run_error.status = WG_OK;
}

void wg_player_pause(wg_player *player, bool paused)
{
    // One more frame, this time with the state before it saved.
    if (paused && !player->session->paused && wg_engine_keeps_state(player->engine))
        player->steps = 1;
    if (paused && !player->session->paused)
        wg_lens_outdate(player);
    player->session->paused = paused;
    wg_playhead_hold(&player->playhead);
}

void wg_player_step(wg_player *player)
{
    int steps = player->steps;
    wg_player_pause(player, true);
    player->steps = steps + 1;
}

void wg_player_seek(wg_player *player, double time)
{
    wg_player_pause(player, true);
    player->playhead.time = time;
    if (!wg_engine_keeps_state(player->engine))
        player->playhead.number = llround(time * player->playhead.fps);
    wg_player_refresh(player);
}

void wg_player_restart(wg_player *player)
{
    player->playhead = wg_playhead_start(0, player->playhead.fps, player->playhead.exact);
    player->steps = 0;
    wg_engine_restart(player->engine);
    wg_player_refresh(player);
}

void wg_player_hold(wg_player *player)
{
    wg_playhead_hold(&player->playhead);
}

void wg_player_clear_log(wg_player *player)
{
    wg_text_clear(&player->log);
}
