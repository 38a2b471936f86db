// The row that switches, saves and deletes presets.
#include <string.h>

#include "app/presets.h"
#include "base/file.h"
#include "ui/state.h"

void wg_ui_apply_preset(wg_ui *ui, const char *name)
{
    wg_error error = {0};
    if (!wg_player_set_preset(ui->player, name, &error))
        wg_ui_complain(ui, &error);
    ui->last_try = -1;
}

static const char *file_of(wg_ui *ui)
{
    return wg_presets_path(&ui->frame_arena, ui->session->scene.path, &(wg_error){0});
}

static void save(wg_ui *ui, const char *typed)
{
    char *name = wg_arena_strdup(&ui->frame_arena, typed + strspn(typed, " "));
    for (size_t end = strlen(name); end && name[end - 1] == ' '; end--)
        name[end - 1] = '\0';
    for (char *space = strchr(name, ' '); space; space = strchr(space, ' '))
        *space = '_';
    wg_error error = {0};
    if (*name && wg_player_save_preset(ui->player, name, &error))
        wg_ui_say(ui, "Saved the preset %s in %s", name, file_of(ui));
    else if (*name)
        wg_ui_complain(ui, &error);
}

static void delete_current(wg_ui *ui)
{
    const char *name = ui->session->scene.preset;
    wg_error error = {0};
    if (wg_player_delete_preset(ui->player, &error))
        wg_ui_say(ui, "Deleted the preset %s. Its values are still set.", name);
    else
        wg_ui_complain(ui, &error);
}

static wg_strings names_of(wg_ui *ui, const wg_plan *plan)
{
    wg_strings names = {0};
    WG_EACH (const wg_preset, preset, plan->presets)
        WG_ARENA_PUSH(&ui->frame_arena, names, preset->name);
    return names;
}

// Whether the current preset is one that the window can have saved.
static bool is_own(const wg_ui *ui, const wg_plan *plan)
{
    const char *current = ui->session->scene.preset;
    const wg_preset *preset = current ? wg_plan_preset(plan, current) : NULL;
    return preset && preset->place.file && wg_ends_with(preset->place.file, ".wg");
}

// One's own preset that has been changed is most likely to be saved again.
static const char *suggested_name(wg_ui *ui, const wg_plan *plan)
{
    if (is_own(ui, plan) && ui->session->scene.settings.count)
        return ui->session->scene.preset;
    wg_strings names = names_of(ui, plan);
    const char *name = "mine";
    for (int number = 2; wg_strings_find(&names, name) >= 0; number++)
        name = WG_UI_TEXT(ui, "mine%d", number);
    return name;
}

void wg_ui_preset_button(wg_ui *ui, const wg_plan *plan, wg_rect *heading)
{
    wg_button_look look = {.text = "Save",
                           .icon = WG_ICON_PLUS,
                           .help = "Keep these values as a preset",
                           .quiet = true};
    if (wg_button("save", wg_rect_cut_right(heading, wg_button_width(look)), look))
        wg_gui_edit_start("name", suggested_name(ui, plan));
}

static void naming_row(wg_ui *ui)
{
    wg_rect row = wg_named_row("save as", NULL);
    const char *typed;
    wg_gui_edit("name", row, &typed);
    wg_label(wg_rect_inset(row, wg_dp(WG_GAP), 0),
             (wg_style){WG_FONT_SMALL, wg_theme.faint, WG_ALIGN_RIGHT, false}, "Enter");
    if (typed && wg_gui_enter_pressed())
        save(ui, typed);
}

void wg_ui_preset_row(wg_ui *ui, const wg_plan *plan)
{
    if (wg_gui_is_editing("name")) {
        naming_row(ui);
        return;
    }
    wg_strings names = names_of(ui, plan);
    if (!names.count)
        return;
    wg_rect row = wg_named_row("preset", "All the controls, saved under a name");
    // Once anything is set on top of a preset, it can be chosen again.
    const wg_scene_request *scene = &ui->session->scene;
    int index =
        scene->preset && !scene->settings.count ? wg_strings_find(&names, scene->preset) : -1;
    wg_button_look remove = {.icon = WG_ICON_CLOSE, .help = "Delete this preset", .quiet = true};
    if (index >= 0 && is_own(ui, plan) &&
        wg_button("delete", wg_rect_cut_right(&row, row.height), remove))
        delete_current(ui);
    if (wg_choice("preset", row, names.items, names.count, &index))
        wg_ui_apply_preset(ui, names.items[index]);
}
