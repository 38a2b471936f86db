// What several parts of the window can do to the player.
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "ui/state.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void wg_ui_find_entry(wg_ui *ui)
{
    ui->entry = -1;
    for (int i = 0; i < ui->catalog.count; i++)
        if (is_same_file(ui->catalog.items[i].path, ui->session->scene.path))
            ui->entry = i;
}

void wg_ui_open_scene(wg_ui *ui, const char *path)
{
    wg_player_open(ui->player, path);
    wg_ui_find_entry(ui);
    ui->sheet = WG_SHEET_NONE;
    ui->tab = 0;
    ui->drawer = ui->last_try = -1;
    ui->back_to_top = true;
}

void wg_ui_turn_page(wg_ui *ui, int direction)
{
    int entry = ui->entry + direction;
    // A stray key must not take away the user's own scene, with all that they have set.
    if (ui->entry >= 0 && entry >= 0 && entry < ui->catalog.count)
        wg_ui_open_scene(ui, ui->catalog.items[entry].path);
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
