// What several parts of the window can do to the player.
#include <string.h>
#include <unistd.h>

#include "app/duplicate.h"
#include "app/editor.h"
#include "base/file.h"
#include "ui/state.h"

void wg_ui_find_entry(wg_ui *ui)
{
    ui->entry = -1;
    for (int i = 0; i < ui->catalog.count; i++)
        if (wg_file_is_same(ui->catalog.items[i].path, ui->session->scene.path))
            ui->entry = i;
    if (ui->entry < 0)
        wg_strings_add(&ui->own_scenes, &ui->arena, ui->session->scene.path);
}

void wg_ui_open_scene(wg_ui *ui, const char *path)
{
    wg_player_open(ui->player, path);
    wg_ui_find_entry(ui);
    ui->sheet = WG_SHEET_NONE;
    ui->tab = 0;
    ui->drawer = ui->last_try = -1;
    ui->sought_try = 0;
    ui->back_to_top = true;
    wg_text_clear(&ui->export.path);
    ui->magnifier.zoom = (wg_zoom){0};
}

void wg_ui_turn_page(wg_ui *ui, int direction)
{
    int entry = ui->entry + direction;
    // A stray key must not take away the user's own scene, with all that they have set.
    if (ui->entry >= 0 && entry >= 0 && entry < ui->catalog.count)
        wg_ui_open_scene(ui, ui->catalog.items[entry].path);
}

// Here, or at home when the program was started from a menu in a folder that is not the user's.
static bool follow_a_copy(wg_ui *ui, wg_error *error)
{
    wg_arena *arena = &ui->frame_arena;
    const char *home = getenv("HOME"), *name = ui->catalog.items[ui->entry].name;
    const char *stem = wg_path_join(arena, access(".", W_OK) != 0 && home ? home : ".", name);
    const char *path = wg_path_unused(arena, stem, ".cu");
    if (!wg_scene_duplicate(ui->session->scene.path, path, error))
        return false;
    wg_player_follow(ui->player, path);
    wg_ui_find_entry(ui);
    return true;
}

void wg_ui_edit(wg_ui *ui)
{
    wg_error error = {0};
    if (ui->entry >= 0 && !follow_a_copy(ui, &error)) {
        wg_ui_complain(ui, &error);
        return;
    }
    const char *path = wg_path_absolute(&ui->frame_arena, ui->session->scene.path);
    if (wg_editor_open(path, &error))
        wg_ui_say(ui, "Editing %s. The picture follows each save.", path);
    else
        wg_ui_say(ui, "Open %s in your editor; the picture follows each save.\n(%s)", path,
                  error.message);
}

// The first texture, or else buffer, that is read from a file.
static const char *first_file_user(const wg_plan *plan)
{
    WG_EACH (const wg_texture_plan, texture, plan->textures)
        if (texture->file)
            return texture->name;
    WG_EACH (const wg_buffer_plan, buffer, plan->buffers)
        if (buffer->file)
            return buffer->name;
    return NULL;
}

void wg_ui_take_dropped(wg_ui *ui, const char *path)
{
    if (wg_ui_drawer_shows(ui, "Compare")) {
        wg_ui_compare_with(ui, path, ui->session->tolerance);
        return;
    }
    if (wg_ends_with(path, ".cu")) {
        wg_ui_open_scene(ui, path);
        return;
    }
    const wg_plan *plan = wg_player_plan(ui->player);
    const char *name = plan ? first_file_user(plan) : NULL;
    if (name)
        wg_ui_set(ui, name, path);
    else
        wg_ui_say(ui, "This scene reads no file that %s could replace", wg_path_name(path));
}

void wg_ui_set(wg_ui *ui, const char *name, const char *value)
{
    wg_error error = {0};
    if (!wg_player_set(ui->player, name, value, &error))
        wg_ui_complain(ui, &error);
}

void wg_ui_set_param(wg_ui *ui, const wg_param *param, const double *values)
{
    wg_error error = {0};
    if (!wg_player_set_param(ui->player, param, values, &error))
        wg_ui_complain(ui, &error);
    ui->last_try = -1;
}

double *wg_ui_copy_values(wg_ui *ui, const wg_param *param)
{
    double *values = WG_ARENA_NEW(&ui->frame_arena, double, param->count);
    return memcpy(values, param->values, sizeof *values * (size_t)param->count);
}
