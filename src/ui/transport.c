// The foot of the panel: time, and what runs the scene how fast.
#include <math.h>

#include "ui/state.h"

enum { STATUS_HEIGHT = 22 };

double wg_ui_transport_height(void)
{
    return wg_dp(WG_ROW_HEIGHT) + wg_dp(WG_GAP) + 2 * wg_dp(STATUS_HEIGHT) + 2 * wg_dp(10);
}

static bool icon_button(const char *id, wg_rect *row, wg_button_look look)
{
    wg_rect rect = wg_rect_cut_left(row, row->height + wg_dp(2));
    wg_rect_cut_left(row, wg_dp(4));
    return wg_button(id, rect, look);
}

static void scrubber(wg_player *player, wg_rect row)
{
    double time = player->playhead.time;
    wg_labelf(wg_rect_cut_right(&row, wg_dp(66)),
              (wg_style){.font = WG_FONT_MONO_SMALL, .align = WG_ALIGN_RIGHT}, "%.*f s",
              time < 1000 ? 2 : 0, time);
    wg_slider_range range = {fmin(time, 0), player->playhead.span, 0, false};
    if (wg_track("time", wg_rect_inset(row, wg_dp(2), 0), range, &time))
        wg_player_seek(player, time);
}

static void time_row(wg_player *player, wg_rect row)
{
    bool paused = player->session->paused, still = !wg_engine_is_animated(player->engine);
    wg_button_look play = {.icon = paused ? WG_ICON_PLAY : WG_ICON_PAUSE,
                           .help = paused ? "Play (Space)" : "Pause (Space)",
                           .selected = paused && !still,
                           .disabled = still};
    if (icon_button("play", &row, play))
        wg_player_pause(player, !paused);
    wg_button_look step = {.icon = WG_ICON_STEP, .help = "One frame on (.)", .disabled = still};
    if (icon_button("step", &row, step))
        wg_player_step(player);
    wg_button_look restart = {.icon = WG_ICON_RESTART, .help = "Start again (R)"};
    if (icon_button("restart", &row, restart))
        wg_player_restart(player);
    if (!still)
        scrubber(player, row);
    else if (wg_player_plan(player))
        wg_label(wg_rect_inset(row, wg_dp(WG_GAP), 0), WG_MUTED, "Runs when you change it");
}

static void device_row(wg_ui *ui, wg_rect row)
{
    const wg_device_info *device = wg_device_describe(ui->player->device);
    if (wg_button("keys", wg_rect_cut_right(&row, row.height),
                  (wg_button_look){.text = "?", .help = "The keys", .quiet = true}))
        ui->sheet = ui->sheet == WG_SHEET_KEYS ? WG_SHEET_NONE : WG_SHEET_KEYS;

    const char *reason;
    wg_path path = wg_surface_path(ui->player->surface, &reason);
    wg_gui_touch touch = wg_gui_area("device", row);
    if (touch.rested)
        wg_tooltip(*reason ? reason : wg_text_string(&ui->player->why_not_cuda));
    if (touch.clicked)
        wg_ui_open_tab(ui, "Launch");

    // Amber says that this is not a GPU writing straight into what GL draws.
    wg_rgba tint = *reason || !device->architecture ? wg_theme.warning : wg_theme.accent;
    const char *name =
        WG_UI_TEXT(ui, "%s · %s", wg_backend_names[device->backend], wg_path_names[path]);
    wg_rect badge = wg_rect_cut_left(&row, wg_label_width(WG_FONT_SMALL, name) + 2 * wg_dp(8));
    wg_gui_fill(wg_rect_inset(badge, 0, wg_dp(1)), wg_faded(tint, 0.14), wg_dp(10));
    wg_label(badge, (wg_style){.font = WG_FONT_SMALL, .colour = tint, .align = WG_ALIGN_CENTRE},
             name);
    wg_rect_cut_left(&row, wg_dp(8));
    wg_label(row, WG_MUTED, device->name);
}

const char *wg_ui_seconds(wg_ui *ui, double seconds)
{
    return seconds <= 0     ? "—"
           : seconds < 2e-5 ? WG_UI_TEXT(ui, "%.1f µs", seconds * 1e6)
           : seconds < 1e-3 ? WG_UI_TEXT(ui, "%.0f µs", seconds * 1e6)
           : seconds < 0.1  ? WG_UI_TEXT(ui, "%.1f ms", seconds * 1e3)
           : seconds < 1    ? WG_UI_TEXT(ui, "%.0f ms", seconds * 1e3)
                            : WG_UI_TEXT(ui, "%.2f s", seconds);
}

static void figure(wg_ui *ui, wg_rect rect, const char *name, double seconds)
{
    wg_label(wg_rect_cut_left(&rect, wg_label_width(WG_FONT_SMALL, name) + wg_dp(WG_GAP)), WG_MUTED,
             name);
    wg_label(rect, (wg_style){.font = WG_FONT_MONO_SMALL}, wg_ui_seconds(ui, seconds));
}

static void timing_row(wg_ui *ui, wg_rect row)
{
    const wg_player *player = ui->player;
    if (!player->has_picture)
        return;
    bool plays = wg_engine_is_animated(player->engine) && !ui->session->paused;
    double column = fmax(round(row.width * 0.37), wg_dp(120));
    figure(ui, wg_rect_cut_left(&row, column), player->lens.overlay.is_probed ? "probed" : "kernel",
           player->kernel_seconds);
    figure(ui, wg_rect_cut_left(&row, column), "frame", plays ? player->frame_seconds : 0);
    if (wg_player_plan(player)->canvas.used && row.width >= wg_dp(70))
        wg_labelf(row, (wg_style){WG_FONT_MONO_SMALL, wg_theme.muted, WG_ALIGN_RIGHT, false},
                  "%d×%d", player->frame.target.width, player->frame.target.height);
}

void wg_ui_transport(wg_ui *ui, wg_rect rect)
{
    time_row(ui->player, wg_rect_cut_top(&rect, wg_dp(WG_ROW_HEIGHT)));
    wg_rect_cut_top(&rect, wg_dp(WG_GAP));
    timing_row(ui, wg_rect_cut_top(&rect, wg_dp(STATUS_HEIGHT)));
    device_row(ui, rect);
}
