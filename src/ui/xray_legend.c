// The bar at the foot of the stage that says what an overlay's colours mean, or plays the replay.
#include <math.h>
#include <strings.h>

#include "base/clock.h"
#include "ui/state.h"
#include "widgets/cells.h"

enum { KEY_WIDTH = 300, KEY_HEIGHT = 64, SWATCHES = 10, MARGIN = 10, WIDEST_BAR = 1000 };
static const double REPLAY_SECONDS = 8;

static void category_key(wg_ui *ui, wg_rect key, const wg_overlay_info *info)
{
    wg_rect strip = wg_rect_inset(wg_rect_cut_top(&key, wg_dp(18)), 0, wg_dp(3));
    for (int i = 0; i < SWATCHES; i++)
        wg_gui_fill(wg_rect_column(strip, i, SWATCHES, wg_dp(3)), wg_overlay_colour((unsigned)i),
                    wg_dp(2));
    wg_label(key, WG_MUTED, WG_UI_TEXT(ui, "Each patch of one colour is %s", info->unit));
}

static void ramp_key(wg_ui *ui, wg_rect key, const wg_overlay_info *info,
                     const wg_overlay_report *report)
{
    wg_draw_ramp(wg_rect_inset(wg_rect_cut_top(&key, wg_dp(18)), 0, wg_dp(3)),
                 info->palette.colormap);
    wg_style style = {.font = WG_FONT_SMALL, .colour = wg_theme.prose};
    wg_label(key, style, WG_UI_TEXT(ui, "%s · %s", wg_numeral_of(report->min, 3).text, info->low));
    style.align = WG_ALIGN_RIGHT;
    wg_label(key, style, WG_UI_TEXT(ui, "%s · %s", info->high, wg_numeral_of(report->max, 3).text));
}

static double advance_replay(wg_xray_ui *xray, double progress)
{
    double now = wg_now(), since = xray->replay_tick > 0 ? fmin(now - xray->replay_tick, 0.25) : 0;
    bool runs = !xray->replay_rests && progress < 1;
    xray->replay_tick = runs ? now : 0;
    if (runs)
        wg_gui_redraw_in(1.0 / 60);
    return runs ? fmin(progress + since / REPLAY_SECONDS, 1) : progress;
}

static void replay_key(wg_ui *ui, wg_rect key)
{
    const wg_lens_overlay *overlay = &ui->player->lens.overlay;
    double progress = advance_replay(&ui->xray, overlay->progress);
    key = wg_rect_centred(key, key.width, wg_dp(WG_ROW_HEIGHT));
    bool runs = !ui->xray.replay_rests && progress < 1;
    wg_button_look play = {.icon = runs           ? WG_ICON_PAUSE
                                   : progress < 1 ? WG_ICON_PLAY
                                                  : WG_ICON_RESTART};
    if (wg_button("play", wg_rect_cut_left(&key, key.height), play)) {
        ui->xray.replay_rests = runs;
        progress = progress < 1 ? progress : 0;
    }
    wg_labelf(wg_rect_cut_right(&key, wg_dp(48)),
              (wg_style){.font = WG_FONT_MONO_SMALL, .align = WG_ALIGN_RIGHT}, "%.0f%%",
              100 * progress);
    if (wg_track("progress", wg_rect_inset(key, wg_dp(WG_GAP), 0), (wg_slider_range){.max = 1},
                 &progress))
        ui->xray.replay_rests = true;
    wg_lens_set_style(ui->player, overlay->opacity, progress);
}

static void draw_key(wg_ui *ui, wg_rect key)
{
    const wg_lens_overlay *overlay = &ui->player->lens.overlay;
    const wg_overlay_info *info = wg_overlay_choice_info(overlay->choice);
    bool is_ramp = !info->is_category && !overlay->choice.replays;
    wg_rect title = wg_rect_cut_top(&key, wg_dp(24));
    wg_label(wg_rect_cut_left(&title, wg_label_width(WG_FONT_STRONG, info->title) + wg_dp(10)),
             (wg_style){.font = WG_FONT_STRONG}, info->title);
    if (is_ramp && overlay->report && strcasecmp(info->unit, info->title) != 0)
        wg_label(title, WG_MUTED, info->unit);
    if (overlay->building)
        wg_label(key, WG_MUTED, "Compiling the kernel with probes…");
    else if (!overlay->report)
        wg_label(key, WG_MUTED,
                 overlay->problem.status || ui->player->run_error.status ? "Not measured"
                                                                         : "Measuring…");
    else if (overlay->choice.replays)
        replay_key(ui, key);
    else if (is_ramp)
        ramp_key(ui, key, info, overlay->report);
    else
        category_key(ui, key, info);
}

void wg_ui_legend(wg_ui *ui, wg_rect *stage)
{
    const wg_lens_overlay *overlay = &ui->player->lens.overlay;
    if (!overlay->choice.overlay)
        return;
    bool failed = overlay->problem.status != WG_OK;
    wg_style style = {.font = WG_FONT_SMALL, .colour = failed ? wg_theme.warning : wg_theme.prose};
    const char *sentence =
        failed ? overlay->problem.message : wg_overlay_choice_info(overlay->choice)->lesson;

    // The sentence stands beside the key, or under it on a narrow stage.
    double x = wg_dp(16), y = wg_dp(10), margin = wg_dp(MARGIN), button = wg_dp(WG_ROW_HEIGHT);
    double width = fmin(stage->width - 2 * margin, wg_dp(WIDEST_BAR)),
           inner = width - 2 * x - button;
    bool beside = inner >= wg_dp(2 * KEY_WIDTH);
    double key_width = beside ? wg_dp(KEY_WIDTH + 40) : inner;
    double text_height =
        wg_paragraph_height(beside ? inner - key_width - 2 * x : inner, style, sentence);
    double height = beside ? fmax(text_height, wg_dp(KEY_HEIGHT)) : text_height + wg_dp(KEY_HEIGHT);
    wg_rect_cut_bottom(stage, margin);
    wg_rect bar = wg_rect_cut_bottom(stage, fmin(height + 2 * y, stage->height / 2));
    bar = wg_rect_centred(bar, width, bar.height);

    wg_gui_region_begin("legend", bar,
                        (wg_gui_region){.background = wg_theme.panel, .rounding = wg_dp(10)});
    wg_rect corner = {bar.x + bar.width - button - wg_dp(4), bar.y + wg_dp(4), button, button};
    bool closes =
        wg_button("close", corner, (wg_button_look){.icon = WG_ICON_CLOSE, .quiet = true});
    wg_rect rest = {bar.x + x, bar.y + y, inner, height};
    wg_rect key =
        beside ? wg_rect_cut_left(&rest, key_width) : wg_rect_cut_top(&rest, wg_dp(KEY_HEIGHT));
    draw_key(ui, wg_rect_centred(key, key.width, wg_dp(KEY_HEIGHT)));
    wg_rect_cut_left(&rest, beside ? 2 * x : 0);
    wg_paragraph_at(wg_rect_centred(rest, rest.width, text_height), style, sentence);
    wg_gui_region_end();
    if (closes)
        wg_ui_set_overlay(ui, (wg_overlay_choice){0});
}
