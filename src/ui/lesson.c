// What a scene's author says: its text, the things to try and the exercise.
#include <string.h>

#include "ui/state.h"

void wg_ui_text_section(wg_ui *ui, const wg_plan *plan)
{
    if (!*plan->text)
        return;
    wg_style style = {.colour = wg_theme.prose};
    const char *more = strstr(plan->text, "\n\n");
    size_t length = more && ui->text_folded ? (size_t)(more - plan->text) : strlen(plan->text);
    wg_paragraph(style, wg_arena_strndup(&ui->frame_arena, plan->text, length));
    if (!more)
        return;
    wg_button_look look = {.text = ui->text_folded ? "More" : "Less",
                           .icon = ui->text_folded ? WG_ICON_DOWN : WG_ICON_UP,
                           .quiet = true};
    wg_rect row = wg_gui_row(wg_dp(24));
    ui->text_folded ^= wg_button("fold", wg_rect_cut_right(&row, wg_button_width(look)), look);
    wg_space(-12);
}

static bool try_button(const char *text, bool chosen)
{
    wg_style style = {.font = WG_FONT_SMALL};
    double icon = wg_dp(30), margin = wg_dp(7);
    double height = wg_paragraph_height(wg_gui_row(0).width - icon - margin, style, text);
    wg_rect rect = wg_gui_row(height + 2 * margin);
    wg_space(WG_GAP);
    bool clicked = wg_button("try", rect, (wg_button_look){.selected = chosen});
    wg_icon_draw(chosen ? WG_ICON_CHECK : WG_ICON_RIGHT,
                 wg_rect_centre(wg_rect_cut_left(&rect, icon)), wg_theme.accent);
    wg_rect_cut_right(&rect, margin);
    wg_paragraph_at(wg_rect_inset(rect, 0, margin), style, text);
    return clicked;
}

static void run_try(wg_ui *ui, const wg_try *attempt)
{
    wg_error error = {0};
    wg_ui_compare_with(ui, attempt->against, -1);
    if (!wg_player_try(ui->player, attempt, &error))
        wg_ui_complain(ui, &error);
    else if (attempt->view && !wg_ui_open_drawer(ui, attempt->view) &&
             !wg_ui_open_tab(ui, attempt->view))
        wg_ui_say(ui, "There is no view called '%s'", attempt->view);
}

void wg_ui_try_section(wg_ui *ui, const wg_plan *plan)
{
    if (plan->tries.count)
        wg_heading("Try");
    for (int i = 0; i < plan->tries.count; i++) {
        wg_gui_push_id(i);
        if (try_button(plan->tries.items[i].text, ui->last_try == i)) {
            run_try(ui, &plan->tries.items[i]);
            ui->last_try = i;
        }
        wg_gui_pop_id();
    }
}

void wg_ui_exercise_section(wg_ui *ui, const wg_plan *plan)
{
    if (!plan->exercise)
        return;
    wg_heading("Exercise");
    wg_paragraph((wg_style){.colour = wg_theme.prose}, plan->exercise);
    wg_space(WG_GAP);
    wg_button_look look = {.text = "Edit a copy",
                           .icon = WG_ICON_PENCIL,
                           .help = "Opens your editor; the picture follows each save"};
    if (ui->entry >= 0 && wg_button("edit", wg_control_row(), look))
        wg_ui_edit(ui);
    wg_ui_mark_rows(ui, plan);
}
