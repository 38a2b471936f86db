// The drawer's Shapes view: a chart of the frame's time for each block shape.
#include <math.h>
#include <string.h>

#include "ui/tools.h"

typedef struct {
    const wg_shape *best; // of those that give the right result; or NULL
    double longest;
    int measured;
} summary;

static summary summarise(const wg_shape_sweep *sweep)
{
    summary s = {.measured = sweep->measured};
    for (const wg_shape *shape = sweep->shapes; shape < sweep->shapes + s.measured; shape++) {
        if (shape->refusal[0])
            continue;
        s.longest = fmax(s.longest, shape->seconds);
        if (!shape->differs && (!s.best || shape->seconds < s.best->seconds))
            s.best = shape;
    }
    return s;
}

static const char *explain(wg_ui *ui, const wg_shape *shape)
{
    const int *block = shape->block;
    if (shape->refusal[0])
        return shape->refusal;
    return WG_UI_TEXT(ui, "%d threads%s.%s Click to use it.", block[0] * block[1] * block[2],
                      shape->occupancy >= 0
                          ? WG_UI_TEXT(ui, ", at an occupancy of %.0f%%", 100 * shape->occupancy)
                          : "",
                      shape->differs ? " The result is not that of the scene's own block." : "");
}

static void draw_bar(wg_ui *ui, const wg_shape *shape, summary s, wg_rect rect, bool hovered)
{
    wg_style style = {.font = WG_FONT_SMALL, .align = WG_ALIGN_CENTRE};
    double label = wg_dp(22);
    if (shape->refusal[0]) {
        style.colour = wg_theme.error;
        wg_label(wg_rect_cut_bottom(&rect, label), style, "fails");
        return;
    }
    double height = s.longest > 0 ? (rect.height - label) * shape->seconds / s.longest : 0;
    wg_rgba colour = shape->differs    ? wg_theme.warning
                     : shape == s.best ? wg_theme.accent
                                       : wg_faded(wg_theme.code, hovered ? 0.8 : 0.5);
    wg_rect bar = wg_rect_cut_bottom(&rect, fmax(round(height), wg_dp(2)));
    wg_gui_fill(wg_rect_inset(bar, round(bar.width * 0.16), 0), colour, wg_dp(3));
    style.colour = shape == s.best ? wg_theme.accent : wg_theme.prose;
    wg_label(wg_rect_cut_bottom(&rect, label), style, wg_ui_seconds(ui, shape->seconds));
}

static void column(wg_ui *ui, int index, summary s, wg_rect rect)
{
    const wg_shape_sweep *sweep = &ui->tools->sweep;
    const wg_shape *shape = &sweep->shapes[index];
    const char *name = wg_ui_shape_text(ui, shape->block);
    wg_launch launch = wg_engine_launch(ui->player->engine, sweep->pass);
    bool in_use = memcmp(launch.block, shape->block, sizeof shape->block) == 0;
    wg_gui_touch touch = wg_gui_area("shape", rect);
    wg_rect foot = wg_rect_cut_bottom(&rect, wg_dp(24));
    wg_rect_cut_bottom(&rect, wg_dp(5));
    if (in_use)
        wg_gui_fill(foot, wg_theme.hover, wg_dp(WG_ROUNDING));
    wg_label(foot,
             (wg_style){WG_FONT_MONO_SMALL, in_use ? wg_theme.text : wg_theme.muted,
                        WG_ALIGN_CENTRE, false},
             name);
    if (index >= s.measured)
        return;
    draw_bar(ui, shape, s, rect, touch.hovered);
    if (touch.hovered)
        wg_tooltip(explain(ui, shape));
    if (touch.clicked && !shape->refusal[0])
        wg_player_set_block(ui->player, name, &(wg_error){0});
}

static const char *headline(wg_ui *ui, summary s)
{
    const wg_shape_sweep *sweep = &ui->tools->sweep;
    if (sweep->chore.out)
        return "Timing each shape…";
    if (!s.best)
        return "No shape gave the scene's own result";
    return WG_UI_TEXT(ui, "Fastest: %s. The slowest takes %.1fx as long.",
                      wg_ui_shape_text(ui, s.best->block),
                      s.best->seconds > 0 ? s.longest / s.best->seconds : 1);
}

static void chart(wg_ui *ui, wg_rect head, wg_rect rect)
{
    const wg_shape_sweep *sweep = &ui->tools->sweep;
    summary s = summarise(sweep);
    bool differs = false;
    for (int i = 0; i < s.measured; i++)
        differs |= sweep->shapes[i].differs;
    const char *text = headline(ui, s);
    wg_label(wg_rect_cut_left(&head, wg_label_width(WG_FONT_STRONG, text) + wg_dp(16)),
             (wg_style){.font = WG_FONT_STRONG}, text);
    if (differs)
        wg_label(head, (wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.warning},
                 "Amber shapes change the result.");
    else
        wg_label(head, WG_MUTED, wg_tool_clock(ui));
    for (int i = 0; i < sweep->count; i++) {
        wg_gui_push_id(i);
        column(ui, i, s, wg_rect_column(rect, i, sweep->count, wg_dp(2)));
        wg_gui_pop_id();
    }
}

void wg_ui_shapes_view(wg_ui *ui, wg_rect rect)
{
    wg_tools *tools = ui->tools;
    const wg_shape_sweep *sweep = &tools->sweep;
    const wg_plan *plan = wg_player_plan(ui->player);
    if (!plan || !ui->player->has_picture)
        return;
    if (wg_shapes_obstacle(plan)) {
        wg_tool_message(rect, wg_theme.prose, wg_shapes_obstacle(plan));
        return;
    }
    rect = wg_rect_inset(rect, wg_dp(WG_PADDING), wg_dp(10));
    wg_rect head = wg_rect_cut_top(&rect, wg_dp(WG_ROW_HEIGHT));
    wg_rect_cut_top(&rect, wg_dp(WG_GAP));
    bool is_current = sweep->programs == ui->player->programs, is_out = sweep->chore.out;
    const char *risk = is_current ? NULL : wg_shapes_risk(ui->player);
    wg_button_look look = {.text = is_current ? "Sweep again"
                                   : risk     ? "Sweep anyway"
                                              : "Sweep",
                           .disabled = is_out,
                           .primary = !is_current && !is_out};
    tools->sweep_asked |= wg_button("sweep", wg_rect_cut_right(&head, wg_button_width(look)), look);
    if (is_out)
        wg_gui_redraw_in(0.1);
    if (!is_current)
        wg_tool_message(rect, risk ? wg_theme.warning : wg_theme.prose,
                        risk ? risk : "A sweep times one frame with each of a dozen block shapes.");
    else if (!is_out && sweep->error.status != WG_OK)
        wg_tool_message(rect, wg_theme.error, sweep->error.message);
    else
        chart(ui, head, rect);
}
