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

static bool is_saved_here(const wg_preset *preset)
{
    return preset->place.file && wg_ends_with(preset->place.file, ".wg");
}

static const char *unused_name(wg_ui *ui, const wg_strings *names)
{
    const char *name = "mine";
    for (int number = 2; wg_strings_find(names, name) >= 0; number++)
        name = WG_UI_TEXT(ui, "mine%d", number);
    return name;
}

// True while the name is being typed.
static bool naming_row(wg_ui *ui, wg_rect row)
{
    const char *typed;
    if (!wg_gui_edit("name", row, &typed))
        return false;
    wg_label(wg_rect_inset(row, wg_dp(WG_GAP), 0),
             (wg_style){WG_FONT_SMALL, wg_theme.faint, WG_ALIGN_RIGHT, false}, "Enter saves");
    if (typed)
        save(ui, typed);
    return true;
}

void wg_ui_preset_row(wg_ui *ui, const wg_plan *plan)
{
    wg_rect row = wg_named_row("preset", "All the controls, saved under a name");
    if (naming_row(ui, row))
        return;
    wg_strings names = {0};
    WG_EACH (const wg_preset, preset, plan->presets)
        WG_ARENA_PUSH(&ui->frame_arena, names, preset->name);
    const char *current = ui->session->scene.preset;
    int index = current ? wg_strings_find(&names, current) : -1;
    bool is_own = index >= 0 && is_saved_here(&plan->presets.items[index]);
    // Once anything is set on top of a preset, it can be chosen again.
    if (ui->session->scene.settings.count)
        index = -1;

    wg_button_look add = {.text = names.count ? NULL : "Save as a preset",
                          .icon = WG_ICON_PLUS,
                          .help = names.count ? "Save the controls as a preset" : NULL};
    if (wg_button("save", wg_rect_cut_right(&row, names.count ? row.height : row.width), add))
        wg_gui_edit_start("name", is_own && index < 0 ? current : unused_name(ui, &names));
    if (!names.count)
        return;
    wg_rect_cut_right(&row, wg_dp(4));
    wg_button_look remove = {.icon = WG_ICON_CLOSE, .help = "Delete this preset", .quiet = true};
    if (is_own && index >= 0 && wg_button("delete", wg_rect_cut_right(&row, row.height), remove))
        delete_current(ui);
    if (wg_choice("preset", row, names.items, names.count, &index))
        wg_ui_apply_preset(ui, names.items[index]);
}
