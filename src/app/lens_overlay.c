// The overlay: frames that measure it, and the layers that show it.
#include "app/lens_steps.h"
#include "app/player_steps.h"

enum { LONGEST_BUFFER_LAYER = 4096 };
// Counted frames wait for their probes.
static const double BUILD_PATIENCE = 600;

bool wg_lens_set_overlay(wg_player *player, const char *name, wg_error *error)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    bool was_replay = overlay->choice.replays && !overlay->problem.status;
    if (!wg_overlay_choose(name, &overlay->choice, error))
        return false;
    player->session->overlay = wg_overlay_choice_name(overlay->choice);
    overlay->report = NULL;
    overlay->building = overlay->is_measuring = false;
    overlay->progress = 0;
    overlay->problem.status = WG_OK;
    bool possible = wg_overlay_check(overlay->choice, player->device, &overlay->problem);
    if (possible && overlay->choice.replays) {
        overlay->resumes = (was_replay && overlay->resumes) || !player->session->paused;
        wg_player_pause(player, true);
    } else if (was_replay && overlay->resumes) {
        wg_player_pause(player, false);
    }
    // No measure is worth meeting a fault again.
    player->stale = true;
    return true;
}

static void outdate_layers(wg_lens_overlay *overlay)
{
    WG_EACH (wg_layer, layer, overlay->layers)
        layer->is_painted = false;
}

void wg_lens_set_style(wg_player *player, double opacity, double progress)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    if (opacity != overlay->opacity || progress != overlay->progress)
        outdate_layers(overlay);
    overlay->opacity = opacity;
    overlay->progress = progress;
}

static wg_layer *find_layer(wg_lens_overlay *overlay, int array)
{
    WG_EACH (wg_layer, layer, overlay->layers)
        if (layer->array == array)
            return layer;
    WG_PUSH(overlay->layers, (wg_layer){.array = array});
    return &overlay->layers.items[overlay->layers.count - 1];
}

static bool fill_layer(wg_player *player, wg_layer *layer, wg_error *error)
{
    const wg_lens_overlay *overlay = &player->lens.overlay;
    wg_array values = wg_array_resolve(wg_xray_values(overlay->xray, layer->array));
    if (!layer->surface)
        layer->surface = wg_surface_create(player->device, WG_PATH_PBO, error);
    int longest = layer->array == WG_XRAY_CANVAS ? WG_CANVAS_SIDE_LIMIT : LONGEST_BUFFER_LAYER;
    wg_array target;
    if (!layer->surface ||
        !wg_surface_map(layer->surface, WG_MIN(values.width, longest),
                        WG_MIN(values.height, longest), player->stream, &target, error))
        return false;
    wg_xray_style style = {.opacity = overlay->opacity,
                           .replays = overlay->choice.replays,
                           .progress = overlay->progress,
                           .layer = true,
                           .slice = WG_MIN(layer->slice, values.depth - 1)};
    bool painted =
        wg_xray_paint(overlay->xray, layer->array, style, &target, player->stream, error);
    return wg_surface_unmap(layer->surface, player->stream, painted,
                            painted ? error : &(wg_error){0}) &&
           painted;
}

static bool has_values(wg_player *player, int array)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    if (array == WG_XRAY_CANVAS)
        return wg_xray_values(overlay->xray, array).data != NULL;
    if (!overlay->scratch)
        overlay->scratch =
            (wg_range *)wg_device_alloc(player->device, sizeof(wg_range), &overlay->problem);
    return overlay->scratch &&
           wg_overlay_covers(overlay->xray, array, overlay->scratch, player->stream);
}

static void paint(wg_player *player, wg_layer *layer)
{
    layer->is_painted = true;
    layer->is_shown = has_values(player, layer->array) &&
                      fill_layer(player, layer, &player->lens.overlay.problem);
}

wg_surface *wg_lens_layer(wg_player *player, int array, int slice)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    if (!overlay->report)
        return NULL;
    wg_layer *layer = find_layer(overlay, array);
    layer->is_painted &= layer->slice == slice;
    layer->slice = slice;
    if (!layer->is_painted && !player->in_flight && !wg_device_is_lost(player->device))
        paint(player, layer);
    return layer->is_shown ? layer->surface : NULL;
}

bool wg_lens_must_paint(const wg_lens_overlay *overlay)
{
    WG_EACH (const wg_layer, layer, overlay->layers)
        if (overlay->report && !layer->is_painted)
            return true;
    return false;
}

static wg_xray_request request_of(const wg_player *player)
{
    return (wg_xray_request){.job = WG_XRAY_OVERLAY,
                             .overlay = player->lens.overlay.choice.overlay,
                             .with_buffers = wg_player_plan(player)->shows.count > 0};
}

static bool has_probes(wg_player *player, double seconds)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    overlay->building = false;
    if (!overlay->choice.overlay || wg_overlay_why_not(overlay->choice.overlay, player->device))
        return false;
    wg_xray_request request = request_of(player);
    wg_xray_state state =
        wg_xray_prepare(overlay->xray, player->engine, &request, seconds, &overlay->problem);
    overlay->building = state == WG_XRAY_BUILDING;
    if (state == WG_XRAY_FAILED)
        overlay->report = NULL;
    return state == WG_XRAY_READY;
}

bool wg_lens_tend_overlay(wg_player *player)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    bool news = wg_lens_must_paint(overlay), was_building = overlay->building;
    if (overlay->choice.replays && !overlay->problem.status && !player->session->paused)
        wg_lens_set_overlay(player, NULL, &(wg_error){0});
    WG_EACH (wg_layer, layer, overlay->layers)
        if (overlay->report && !layer->is_painted)
            paint(player, layer);
    if (was_building && has_probes(player, 0))
        player->stale = true;
    return news || was_building != overlay->building;
}

bool wg_lens_frame(wg_player *player, bool is_playing, wg_error *error)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    player->lens.framed_program = player->programs;
    overlay->is_measuring = has_probes(player, player->playhead.exact ? BUILD_PATIENCE : 0);
    overlay->is_probed = overlay->is_measuring;
    if (!overlay->is_probed)
        return wg_engine_frame(player->engine, &player->frame, error);
    if (!is_playing)
        wg_lens_rerun_start(player);
    wg_xray_request request = request_of(player);
    return wg_xray_frame(overlay->xray, player->engine, &player->frame, &request, error);
}

void wg_lens_frame_ended(wg_player *player, bool well)
{
    wg_lens_overlay *overlay = &player->lens.overlay;
    if (!overlay->is_measuring)
        return;
    const wg_xray_report *report = well ? wg_xray_collect(overlay->xray, &overlay->problem) : NULL;
    if (report) {
        overlay->problem.status = WG_OK;
        wg_player_print(player, report->output);
    }
    overlay->report = report ? &report->overlay : NULL;
    overlay->is_measuring = false;
    outdate_layers(overlay);
}
