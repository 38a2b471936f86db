// The bar at the foot of the stage that says what an overlay's colours mean, or plays the replay.
#include <math.h>
#include <strings.h>

#include "base/clock.h"
#include "ui/state.h"
#include "widgets/cells.h"

enum { KEY_WIDTH = 300, KEY_HEIGHT = 64, SWATCHES = 10, MARGIN = 10, WIDEST_BAR = 1000 };
enum { LEAST_STAGE_HEIGHT = 400 }; // for more than one line
static const double REPLAY_SECONDS = 8;

static void swatches(wg_rect strip)
{
    for (int i = 0; i < SWATCHES; i++)
        wg_gui_fill(wg_rect_column(strip, i, SWATCHES, wg_dp(3)), wg_overlay_colour((unsigned)i),
                    wg_dp(2));
}

static void category_key(wg_ui *ui, wg_rect key, const wg_overlay_info *info, bool one_line)
{
    const char *text = WG_UI_TEXT(ui, "Each patch of one colour is %s", info->unit);
    double beside = wg_label_width(WG_FONT_SMALL, text) + wg_dp(10);
    wg_rect strip =
        !one_line
            ? wg_rect_cut_top(&key, wg_dp(18))
            : wg_rect_cut_left(&key, key.width - (key.width > beside + wg_dp(80) ? beside : 0));
    swatches(wg_rect_centred(strip, strip.width, wg_dp(12)));
    wg_rect_cut_left(&key, one_line ? wg_dp(10) : 0);
    wg_label(key, WG_MUTED, text);
}

static void ramp_key(wg_ui *ui, wg_rect key, const wg_overlay_info *info,
                     const wg_overlay_report *report, bool one_line)
{
    wg_numeral min = wg_numeral_of(report->min, 3), max = wg_numeral_of(report->max, 3);
    const char *low = WG_UI_TEXT(ui, "%s · %s", min.text, info->low);
    const char *high = WG_UI_TEXT(ui, "%s · %s", info->high, max.text);
    wg_style style = {.font = WG_FONT_SMALL, .colour = wg_theme.prose};
    wg_rect strip = one_line ? key : wg_rect_cut_top(&key, wg_dp(18));
    if (one_line) {
        if (wg_label_width(style.font, low) + wg_label_width(style.font, high) + wg_dp(80) >
            key.width) {
            low = min.text;
            high = max.text;
        }
        wg_rect_cut_left(&strip, wg_label_width(style.font, low) + wg_dp(8));
        wg_rect_cut_right(&strip, wg_label_width(style.font, high) + wg_dp(8));
    }
    wg_draw_ramp(wg_rect_centred(strip, strip.width, wg_dp(12)), info->palette.colormap);
    wg_label(key, style, low);
    style.align = WG_ALIGN_RIGHT;
    wg_label(key, style, high);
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

static void draw_key(wg_ui *ui, wg_rect key, bool one_line)
{
    const wg_lens_overlay *overlay = &ui->player->lens.overlay;
    const wg_overlay_info *info = wg_overlay_choice_info(overlay->choice);
    bool is_ramp = !info->is_category && !overlay->choice.replays;
    double name = wg_label_width(WG_FONT_STRONG, info->title) + wg_dp(14);
    wg_rect title = one_line ? wg_rect_cut_left(&key, name) : wg_rect_cut_top(&key, wg_dp(24));
    wg_label(wg_rect_cut_left(&title, name), (wg_style){.font = WG_FONT_STRONG}, info->title);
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
        ramp_key(ui, key, info, overlay->report, one_line);
    else
        category_key(ui, key, info, one_line);
}

// Cuts the bar's room off the stage, and begins its region with the button that closes it.
static wg_rect bar_begin(wg_rect *stage, double width, double height, bool *closes)
{
    double button = wg_dp(WG_ROW_HEIGHT);
    wg_rect_cut_bottom(stage, wg_dp(MARGIN));
    wg_rect bar = wg_rect_centred(wg_rect_cut_bottom(stage, height), width, height);
    wg_gui_region_begin("legend", bar,
                        (wg_gui_region){.background = wg_theme.panel, .rounding = wg_dp(10)});
    wg_rect corner = {bar.x + bar.width - button - wg_dp(4), bar.y + wg_dp(2), button, button};
    *closes = wg_button("close", corner, (wg_button_look){.icon = WG_ICON_CLOSE, .quiet = true});
    wg_rect_cut_right(&bar, button);
    return bar;
}

// The sentence becomes a tooltip, unless it says why there is nothing to show.
static void one_line_legend(wg_ui *ui, wg_rect line, wg_style style, const char *sentence)
{
    if (ui->player->lens.overlay.problem.status != WG_OK)
        wg_label(line, style, sentence);
    else
        draw_key(ui, line, true);
    if (wg_gui_area("sentence", line).rested)
        wg_tooltip(sentence);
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
    bool closes;
    if (stage->height < fmax(wg_dp(LEAST_STAGE_HEIGHT), 3 * (height + 2 * y))) {
        wg_rect bar =
            bar_begin(stage, fmin(width, wg_dp(2 * KEY_WIDTH)), button + wg_dp(4), &closes);
        one_line_legend(ui, wg_rect_inset(bar, wg_dp(12), 0), style, sentence);
    } else {
        wg_rect rest = wg_rect_inset(bar_begin(stage, width, height + 2 * y, &closes), x, y);
        wg_rect key =
            beside ? wg_rect_cut_left(&rest, key_width) : wg_rect_cut_top(&rest, wg_dp(KEY_HEIGHT));
        draw_key(ui, wg_rect_centred(key, key.width, wg_dp(KEY_HEIGHT)), false);
        wg_rect_cut_left(&rest, beside ? 2 * x : 0);
        wg_paragraph_at(wg_rect_centred(rest, rest.width, text_height), style, sentence);
    }
    wg_gui_region_end();
    if (closes)
        wg_ui_set_overlay(ui, (wg_overlay_choice){0});
}
