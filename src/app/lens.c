// The lens as a whole.
#include <math.h>

#include "app/lens_steps.h"

bool wg_lens_create(wg_player *player, void (*wake)(void), wg_error *error)
{
    wg_lens *lens = &player->lens;
    lens->overlay.xray = wg_xray_create(player->device, wake);
    lens->overlay.opacity = WG_OVERLAY_OPACITY;
    lens->inspection.xray = wg_xray_create(player->device, wake);
    lens->inspection.request.job = WG_XRAY_INSPECT;
    lens->check.xray = wg_xray_create(player->device, wake);
    // Counted frames are there to be saved, and must not lack what was asked for.
    return wg_lens_set_overlay(player, player->session->overlay, error) &&
           (!player->playhead.exact ||
            wg_overlay_check(lens->overlay.choice, player->device, error));
}

void wg_lens_destroy(wg_player *player)
{
    wg_lens *lens = &player->lens;
    WG_EACH (wg_layer, layer, lens->overlay.layers)
        wg_surface_destroy(layer->surface);
    free(lens->overlay.layers.items);
    if (lens->overlay.scratch)
        wg_device_release(player->device, (unsigned char *)lens->overlay.scratch);
    wg_xray_destroy(lens->overlay.xray);
    wg_xray_destroy(lens->inspection.xray);
    wg_xray_destroy(lens->check.xray);
    wg_snapshot_destroy(lens->saved);
    if (lens->scratch)
        wg_device_release(player->device, lens->scratch);
}

void wg_lens_leave_scene(wg_player *player)
{
    wg_lens *lens = &player->lens;
    wg_lens_set_overlay(player, NULL, &(wg_error){0});
    wg_lens_close(&lens->inspection);
    wg_lens_close(&lens->check);
}

bool wg_lens_tend(wg_player *player)
{
    if (!wg_player_plan(player) || player->switching || wg_device_is_lost(player->device))
        return false;
    bool overlay = wg_lens_tend_overlay(player), questions = wg_lens_tend_questions(player);
    return overlay || questions;
}

double wg_lens_rest(const wg_player *player)
{
    if (player->switching || wg_device_is_lost(player->device))
        return HUGE_VAL;
    return wg_lens_must_paint(&player->lens.overlay) ? 0 : wg_lens_seconds_to_ask(player);
}

bool wg_lens_is_busy(const wg_player *player)
{
    const wg_lens *lens = &player->lens;
    return wg_lens_is_pending(player, &lens->inspection) ||
           wg_lens_is_pending(player, &lens->check);
}

void wg_lens_rerun_start(wg_player *player)
{
    if (!wg_engine_keeps_state(player->engine))
        wg_engine_restart(player->engine);
}
