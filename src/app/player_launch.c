// Whether the player runs a frame, at what size and time, and the running of it.
#include <math.h>

#include "app/lens_steps.h"
#include "app/player_steps.h"
#include "base/clock.h"

// A size must hold this long before a simulation is restarted for it, and a picture must rest this
// long before it is drawn again in finer detail.
static const double SETTLING_SECONDS = 0.25;
static const double POLL_SECONDS = 0.004;

static bool is_playing(const wg_player *player)
{
    return player->playhead.exact ||
           (!player->session->paused && wg_engine_is_animated(player->engine));
}

static bool can_launch(const wg_player *player)
{
    return !player->in_flight && !player->yields && wg_player_plan(player) && !player->switching &&
           player->run_error.status == WG_OK && !wg_player_has_counted(player);
}

// A finer picture under an overlay has to be probed too, which must not take all day.
static int still_divisor(const wg_player *player)
{
    wg_governor governor = player->governor;
    if (player->lens.overlay.is_probed)
        governor.cost = player->kernel_seconds * player->divisor * player->divisor;
    return WG_MIN(wg_governor_still_divisor(&governor), player->divisor);
}

static int wanted_divisor(const wg_player *player)
{
    if (!wg_player_is_governed(player))
        return 1;
    if (player->lens.inspection.open)
        return player->divisor;
    bool is_still = !is_playing(player) && !player->stale && !player->steps &&
                    !wg_engine_keeps_state(player->engine);
    return is_still ? still_divisor(player) : wg_governor_divisor(&player->governor);
}

static double seconds_to_launch(const wg_player *player, double now)
{
    if (player->steps || !player->playhead.begun)
        return 0;
    if (is_playing(player))
        return wg_playhead_wait(&player->playhead, now);
    if (player->stale)
        return 0;
    double at = HUGE_VAL;
    if (wanted_divisor(player) < player->divisor && !wg_engine_keeps_state(player->engine))
        at = player->finished_at + SETTLING_SECONDS;
    if (player->offer_changed_at > 0)
        at = player->offer_changed_at + SETTLING_SECONDS;
    return fmax(at - now, 0);
}

double wg_player_rest(const wg_player *player)
{
    if (player->in_flight)
        return POLL_SECONDS;
    return fmin(can_launch(player) ? seconds_to_launch(player, wg_now()) : HUGE_VAL,
                wg_lens_rest(player));
}

static void note_offer(wg_player *player, wg_offer offer, double now)
{
    bool resized = offer.width != player->offer.width || offer.height != player->offer.height;
    player->offer = offer;
    for (int i = 0; i < WG_COUNT(player->buttons); i++)
        player->buttons[i] = offer.mouse[2 + i] != 0 || (player->buttons[i] && is_playing(player));
    if (!resized || player->fixed_size)
        return;
    if (player->has_picture && !player->playhead.exact && wg_engine_keeps_state(player->engine))
        player->offer_changed_at = now;
    else
        player->stale = true;
}

static bool choose_size(wg_player *player, double now, int *width, int *height, wg_error *error)
{
    if (player->offer_changed_at > 0 && now < player->offer_changed_at + SETTLING_SECONDS) {
        *width = player->frame.target.width;
        *height = player->frame.target.height;
    } else {
        player->offer_changed_at = 0;
        player->divisor = wanted_divisor(player);
        *width = (player->offer.width + player->divisor - 1) / player->divisor;
        *height = (player->offer.height + player->divisor - 1) / player->divisor;
    }
    return wg_engine_canvas_size(player->engine, WG_MAX(*width, 1), WG_MAX(*height, 1), width,
                                 height, &player->fixed_size, error);
}

// True where the frame is a new one, false where it is the latest once more.
static bool move_playhead(wg_player *player, double now)
{
    if (!player->playhead.begun)
        wg_player_forget_state(player);
    bool advances = is_playing(player) || player->steps || !player->playhead.begun;
    if (advances)
        wg_playhead_advance(&player->playhead, now);
    if (!is_playing(player))
        wg_playhead_hold(&player->playhead);
    if (!player->playhead.exact)
        player->session->time = player->playhead.time;
    player->steps = WG_MAX(player->steps - 1, 0);
    return advances;
}

// A paused simulation is saved before each frame, and put back before that frame is run again.
static bool hold_state(wg_player *player, bool advances, wg_error *error)
{
    if (is_playing(player) || !wg_engine_keeps_state(player->engine)) {
        wg_player_forget_state(player);
        return true;
    }
    if (!advances && player->before &&
        !wg_engine_restore(player->engine, player->before, player->stream, error))
        return false;
    return wg_engine_save(player->engine, &player->before, player->stream, error);
}

static wg_frame describe_frame(const wg_player *player, wg_array target)
{
    const float *mouse = player->offer.mouse;
    float y = wg_player_plan(player)->canvas.layout.bottom_up ? 1 - mouse[1] : mouse[1];
    const int *block = player->session->block;
    return (wg_frame){
        .target = target,
        .stream = player->stream,
        .time = player->playhead.time,
        .dt = 1 / player->playhead.fps,
        .number = player->playhead.number,
        .mouse = {mouse[0] * (float)target.width, y * (float)target.height, player->buttons[0],
                  player->buttons[1]},
        .block = {block[0], block[1], block[2]},
        .observer = player->observer,
    };
}

static bool start_frame(wg_player *player, double now, wg_error *error)
{
    int width, height;
    wg_array target;
    if (!choose_size(player, now, &width, &height, error) ||
        !hold_state(player, move_playhead(player, now), error) ||
        !wg_surface_map(player->surface, width, height, player->stream, &target, error))
        return false;
    if (width != player->frame.target.width || height != player->frame.target.height)
        wg_lens_outdate(player);
    player->frame = describe_frame(player, target);
    wg_event_record(player->frame_began, player->stream);
    bool queued = wg_lens_frame(player, is_playing(player), error);
    wg_event_record(player->frame_ended, player->stream);
    player->launched_at = wg_now();
    player->in_flight = true;
    if (!queued)
        wg_player_drop_frame(
            player, !wg_stream_finish(player->stream, player->session->timeout, &(wg_error){0}));
    return queued;
}

void wg_player_launch(wg_player *player, wg_offer offer)
{
    double now = wg_now();
    note_offer(player, offer, now);
    bool is_due = can_launch(player) && seconds_to_launch(player, now) == 0;
    // A frame that only follows the clock can wait for the lens's questions.
    bool is_change = is_due && (player->stale || !is_playing(player) || !player->playhead.begun ||
                                player->playhead.exact);
    if (is_change)
        wg_lens_outdate(player);
    else if (wg_lens_ask(player) || !is_due)
        return;
    wg_error error = {0};
    if (!start_frame(player, now, &error))
        wg_player_halt(player, &error);
    player->stale = player->buttons[0] = player->buttons[1] = false;
}
