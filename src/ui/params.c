// The scene's params, in their groups, and its presets.
#include <string.h>

#include "ui/state.h"

static void apply_preset(wg_ui *ui, const char *name)
{
    wg_error error = {0};
    if (!wg_player_set_preset(ui->player, name, &error))
        wg_ui_complain(ui, &error);
    ui->last_try = -1;
}

static void preset_row(wg_ui *ui, const wg_plan *plan)
{
    const char **names = WG_ARENA_NEW(&ui->frame_arena, const char *, plan->presets.count);
    const char *current = ui->session->scene.preset;
    // Once anything is set on top of a preset, it can be chosen again.
    bool is_pure = current && !ui->session->scene.settings.count;
    int index = -1;
    for (int i = 0; i < plan->presets.count; i++) {
        names[i] = plan->presets.items[i].name;
        if (is_pure && strcmp(names[i], current) == 0)
            index = i;
    }
    if (wg_choice("preset", wg_named_row("preset", "Named settings"), names, plan->presets.count,
                  &index))
        apply_preset(ui, names[index]);
}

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
    wg_button_look reset = {.text = "Reset all", .icon = WG_ICON_RESET, .quiet = true};
    if (changed && wg_button("reset", wg_rect_cut_right(&rest, wg_button_width(reset)), reset))
        apply_preset(ui, NULL);
    if (plan->presets.count)
        preset_row(ui, plan);
    WG_EACH (const char *const, group, groups) {
        if (**group)
            wg_subheading(*group);
        group_rows(ui, plan, *group);
    }
}
