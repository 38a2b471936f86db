// What comes back to the player: finished frames, faults and newly built programs.
#include <stdio.h>
#include <string.h>

#include "app/lens_steps.h"
#include "app/player_steps.h"
#include "app/settings.h"
#include "base/clock.h"

enum { LOG_BYTES = 1 << 16 };

void wg_player_print(wg_player *player, const char *output)
{
    wg_text *log = &player->log;
    if (!output || !*output)
        return;
    wg_text_add(log, output);
    fputs(output, stderr);
    if (log->length <= 2 * (size_t)LOG_BYTES)
        return;
    const char *tail = log->data + log->length - LOG_BYTES, *line = strchr(tail, '\n');
    wg_text kept = {0};
    wg_text_add(&kept, line ? line + 1 : tail);
    wg_text_free(log);
    *log = kept;
}

static void take_output(wg_player *player)
{
    wg_text output = {0};
    wg_module_take_output(wg_engine_program(player->engine)->module, player->stream, &output);
    wg_player_print(player, output.data);
    wg_text_free(&output);
}

// Looking at a scene must not change its size: the probes' cost is not the scene's, and at another
// size the inspected pixel would be another thread's.
static bool governor_counts(const wg_player *player)
{
    return wg_player_is_governed(player) && !player->lens.overlay.is_probed &&
           !player->lens.inspection.open;
}

static double smoothed(double average, double sample)
{
    bool has_jumped = sample > 3 * average || sample < average / 3;
    return has_jumped ? sample : average + 0.1 * (sample - average);
}

static void measure(wg_player *player)
{
    double now = wg_now(), seconds;
    bool follows_on = player->launched_at - player->finished_at < 2 / player->playhead.fps + 0.1;
    player->frame_seconds =
        follows_on ? smoothed(player->frame_seconds, now - player->finished_at) : 0;
    player->finished_at = now;
    if (!wg_event_seconds(player->frame_began, player->frame_ended, &seconds))
        return;
    player->kernel_seconds = follows_on ? smoothed(player->kernel_seconds, seconds) : seconds;
    if (governor_counts(player) && player->divisor == wg_governor_divisor(&player->governor))
        wg_governor_measure(&player->governor, seconds, wg_engine_keeps_state(player->engine));
}

// Polls the frame in flight, and stops one that has outlasted the session's limit.
static wg_stream_state poll_frame(wg_player *player, double seconds, wg_error *error)
{
    wg_stream_state state = wg_stream_poll(player->stream, seconds, error);
    bool is_probed = player->lens.asking || player->lens.overlay.is_probed;
    double limit = player->session->timeout * (is_probed ? WG_PROBED_TIMEOUTS : 1);
    if (state != WG_STREAM_BUSY || limit <= 0 || wg_now() - player->launched_at < limit)
        return state;
    if (wg_stream_finish(player->stream, 0, error))
        return WG_STREAM_IDLE;
    if (error->fault == WG_FAULT_TIMEOUT) {
        WG_FAIL(error, WG_BAD_SCENE,
                "a frame did not end within %g s\n"
                "Look for an endless loop, or allow more time with --timeout SECONDS.",
                limit);
        error->fault = WG_FAULT_TIMEOUT;
    }
    return WG_STREAM_FAILED;
}

static bool finish_frame(wg_player *player, double seconds)
{
    wg_error error = {0};
    wg_stream_state state = poll_frame(player, seconds, &error);
    if (state == WG_STREAM_BUSY) {
        if (governor_counts(player) &&
            wg_governor_gives_up(&player->governor, wg_now() - player->launched_at)) {
            wg_stream_finish(player->stream, 0, &error);
            wg_player_drop_frame(player, true);
            player->playhead.begun = false;
            player->stale = true;
        }
        return false;
    }
    take_output(player);
    if (state == WG_STREAM_FAILED) {
        wg_player_drop_frame(player, true);
        wg_player_halt(player, &error);
        return true;
    }
    player->in_flight = false;
    wg_lens_frame_ended(player, true);
    if (!wg_surface_unmap(player->surface, player->stream, true, &error)) {
        wg_player_halt(player, &error);
        return true;
    }
    player->has_picture = true;
    player->has_faulted = false;
    player->frames_done++;
    measure(player);
    return true;
}

static bool finish_question(wg_player *player, double seconds)
{
    wg_error error = {0};
    wg_stream_state state = poll_frame(player, seconds, &error);
    if (state == WG_STREAM_BUSY)
        return wg_lens_give_way(player);
    wg_lens_answer(player, state == WG_STREAM_FAILED ? &error : NULL);
    if (wg_device_is_lost(player->device))
        wg_player_halt(player, &error);
    return true;
}

static void leave_scene(wg_player *player)
{
    wg_lens_leave_scene(player);
    wg_player_forget_state(player);
    wg_engine_destroy(player->engine);
    player->engine = wg_engine_create(player->device);
    player->playhead = wg_playhead_start(0, player->session->fps, player->playhead.exact);
    player->governor = (wg_governor){0};
    player->switching = player->has_picture = false;
    player->run_error.status = WG_OK;
    player->programs++;
    wg_player_clear_log(player);
}

static void adopt(wg_player *player, wg_program *program)
{
    // The new program is to run a paused simulation's latest frame again, not the one after it.
    wg_error error;
    if (player->before && wg_engine_restore(player->engine, player->before, player->stream, &error))
        wg_stream_finish(player->stream, player->session->timeout, &error);
    wg_player_forget_state(player);
    wg_engine_adopt(player->engine, program);
    player->programs++;
    player->governor.changes = 0;
    player->build_error.status = WG_OK;
    wg_player_catch_up(player);
    if (program->stamp != player->faulted_stamp)
        wg_player_refresh(player);
    player->faulted_stamp = 0;
}

static bool take_program(wg_player *player)
{
    wg_program *program = NULL;
    wg_reload_state state = wg_reloader_take(player->reloader, 0, &program, &player->build_error);
    bool was_building = player->building;
    player->building = state == WG_RELOAD_BUILDING;
    if (state == WG_RELOAD_IDLE || state == WG_RELOAD_BUILDING)
        return player->building != was_building;
    if (player->switching)
        leave_scene(player);
    if (state == WG_RELOAD_READY)
        adopt(player, program);
    else
        wg_player_report(player, &player->build_error);
    return true;
}

bool wg_player_collect(wg_player *player, double seconds)
{
    bool finished = player->in_flight &&
                    (player->lens.asking ? finish_question : finish_frame)(player, seconds);
    bool taken = !player->in_flight && take_program(player);
    bool tended = !player->in_flight && wg_lens_tend(player);
    return finished || taken || tended;
}
