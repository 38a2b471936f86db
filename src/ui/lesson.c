// What a scene's author says: its text and the exercise.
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
