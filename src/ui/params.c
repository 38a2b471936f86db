// The scene's params, in their groups.
#include <string.h>

#include "ui/state.h"

static void group_rows(wg_ui *ui, const wg_plan *plan, const char *group)
{
    for (int i = 0; i < plan->params.count; i++) {
        const wg_param *param = &plan->params.items[i];
        if (param->computed || strcmp(param->group, group) != 0)
            continue;
        double *values = wg_ui_copy_values(ui, param);
        wg_gui_push_id(i);
        if (wg_control(param, values))
            wg_ui_set_param(ui, param, values);
        wg_gui_pop_id();
    }
}

void wg_ui_controls_section(wg_ui *ui, const wg_plan *plan)
{
    wg_strings groups = {0};
    wg_strings_add(&groups, &ui->frame_arena, "");
    bool any = plan->presets.count > 0, changed = ui->session->scene.preset != NULL;
    WG_EACH (const wg_param, param, plan->params)
        if (!param->computed) {
            wg_strings_add(&groups, &ui->frame_arena, param->group);
            any = true;
            changed |= !wg_control_is_default(param);
        }
    if (!any)
        return;

    wg_rect rest = wg_heading("Controls");
    wg_ui_preset_button(ui, plan, &rest);
    wg_button_look reset = {.text = "Reset",
                            .icon = WG_ICON_RESET,
                            .help = "Every control back to its default",
                            .quiet = true};
    if (changed && wg_button("reset", wg_rect_cut_right(&rest, wg_button_width(reset)), reset))
        wg_ui_apply_preset(ui, NULL);
    wg_ui_preset_row(ui, plan);
    WG_EACH (const char *const, group, groups) {
        if (**group)
            wg_subheading(*group);
        group_rows(ui, plan, *group);
    }
}
