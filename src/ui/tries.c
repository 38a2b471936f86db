// A scene's things to try: in full under its text, by number where those are out of sight, and by
// key.
#include <math.h>

#include "ui/state.h"

enum { NUMBER_WIDTH = 44 };

static void run_try(wg_ui *ui, const wg_plan *plan, int index)
{
    const wg_try *attempt = &plan->tries.items[index];
    wg_error error = {0};
    wg_ui_compare_with(ui, attempt->against, -1);
    if (!wg_player_try(ui->player, attempt, &error))
        wg_ui_complain(ui, &error);
    else if (attempt->view && !wg_ui_open_drawer(ui, attempt->view) &&
             !wg_ui_open_tab(ui, attempt->view))
        wg_ui_say(ui, "There is no view called '%s'", attempt->view);
    ui->last_try = index;
}

// One that was picked by its number is brought into view, to be read.
static void run_numbered_try(wg_ui *ui, const wg_plan *plan, int index)
{
    run_try(ui, plan, index);
    ui->sought_try = index + 1;
    wg_gui_redraw_in(0);
}

static bool try_button(wg_ui *ui, const char *text, int index)
{
    wg_style style = {.font = WG_FONT_SMALL};
    double gutter = wg_dp(30), margin = wg_dp(7);
    double height = wg_paragraph_height(wg_gui_row(0).width - gutter - margin, style, text);
    wg_rect rect = wg_gui_row(height + 2 * margin);
    wg_space(WG_GAP);
    if (ui->sought_try == index + 1)
        wg_gui_scroll_to(rect);
    bool clicked = wg_button("try", rect, (wg_button_look){.selected = ui->last_try == index});
    wg_labelf(wg_rect_cut_left(&rect, gutter),
              (wg_style){WG_FONT_STRONG, wg_theme.accent, WG_ALIGN_CENTRE, false}, "%d", index + 1);
    wg_rect_cut_right(&rect, margin);
    wg_paragraph_at(wg_rect_inset(rect, 0, margin), style, text);
    return clicked;
}

void wg_ui_try_section(wg_ui *ui, const wg_plan *plan)
{
    if (ui->tries_pinned)
        wg_space(12);
    else if (plan->tries.count)
        wg_heading("Try");
    for (int i = 0; i < plan->tries.count; i++) {
        wg_gui_push_id(i);
        if (try_button(ui, plan->tries.items[i].text, i))
            run_try(ui, plan, i);
        wg_gui_pop_id();
    }
    ui->sought_try = 0;
    // The heading that the strip stands in for still counts, or the strip would come and go.
    ui->tries_end = wg_gui_row(0).y + (ui->tries_pinned ? wg_dp(WG_ROW_HEIGHT) + wg_dp(2) : 0);
}

void wg_ui_try_strip(wg_ui *ui, const wg_plan *plan, wg_rect row)
{
    int count = plan->tries.count;
    wg_label(wg_rect_cut_left(&row, wg_dp(40)), (wg_style){.font = WG_FONT_STRONG}, "Try");
    wg_button_look read = {.text = "Read", .icon = WG_ICON_DOWN, .quiet = true};
    if (wg_button("read", wg_rect_cut_right(&row, wg_button_width(read)), read))
        ui->sought_try = WG_MIN(2, count);
    row.width = fmin(row.width, count * wg_dp(NUMBER_WIDTH + WG_GAP));
    for (int i = 0; i < count; i++) {
        wg_button_look look = {.text = WG_UI_TEXT(ui, "%d", i + 1),
                               .help = plan->tries.items[i].text,
                               .selected = ui->last_try == i};
        wg_gui_push_id(i);
        if (wg_button("number", wg_rect_column(row, i, count, wg_dp(WG_GAP)), look))
            run_numbered_try(ui, plan, i);
        wg_gui_pop_id();
    }
}

void wg_ui_try_keys(wg_ui *ui)
{
    const wg_plan *plan = ui->player->switching ? NULL : wg_player_plan(ui->player);
    for (int i = 0; plan && i < WG_MIN(plan->tries.count, 9); i++)
        if (wg_gui_typed((unsigned)('1' + i)))
            run_numbered_try(ui, plan, i);
}
