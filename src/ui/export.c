// The Export tab: a picture or a film to a file, and the command that does the same.
#include <math.h>
#include <string.h>

#include "app/recipe.h"
#include "base/file.h"
#include "base/process.h"
#include "media/media.h"
#include "media/video.h"
#include "ui/state.h"

enum { PNG, FRAMES, MP4, WEBM, GIF, FORMAT_COUNT };
static const char *const format_names[FORMAT_COUNT] = {"PNG", "Frames", "MP4", "WebM", "GIF"};
static const char *const endings[FORMAT_COUNT] = {".png", "_%04d.png", ".mp4", ".webm", ".gif"};
static const char *const rates[] = {"60", "30", "25", "15"};
static const double USUAL_SECONDS = 5, POLL_SECONDS = 0.1;

static const char *scene_name(wg_ui *ui)
{
    return ui->entry >= 0 ? ui->catalog.items[ui->entry].name
                          : wg_path_stem(&ui->frame_arena, ui->session->scene.path);
}

// A sequence is known by its first file.
static const char *unused_path(wg_ui *ui, int format)
{
    const char *ending = format == FRAMES ? "_0000.png" : endings[format];
    const char *path = wg_path_unused(&ui->frame_arena, scene_name(ui), ending);
    return WG_UI_TEXT(ui, "%.*s%s", (int)(strlen(path) - strlen(ending)), path, endings[format]);
}

static const wg_param *swept_param(const wg_export_form *form, const wg_plan *plan)
{
    return wg_params_find(&plan->params, wg_text_string(&form->sweep));
}

static wg_recipe recipe_of(wg_ui *ui, const wg_plan *plan)
{
    const wg_export_form *form = &ui->export;
    wg_recipe recipe = {.path =
                            form->path.length ? form->path.data : unused_path(ui, form->format)};
    if (!ui->player->fixed_size || !plan->canvas.used) {
        recipe.width = form->width;
        recipe.height = form->height;
    }
    if (form->format == PNG)
        return recipe;
    wg_parse_number(rates[form->rate], &recipe.fps);
    recipe.frames = WG_MAX(llround(form->seconds * recipe.fps), 1);
    if (swept_param(form, plan))
        recipe.sweep = WG_UI_TEXT(ui, "%s=%.9g:%.9g", form->sweep.data, form->from, form->to);
    return recipe;
}

static void set_text(wg_text *text, const char *value)
{
    wg_text_clear(text);
    wg_text_add(text, value);
}

// No command can repeat what the mouse and the sliders have done to a simulation on its way here.
static bool is_from_screen(const wg_ui *ui, const wg_recipe *recipe)
{
    return !recipe->frames && !recipe->width && wg_engine_keeps_state(ui->player->engine) &&
           wg_player_plan(ui->player)->canvas.used && !ui->session->overlay;
}

static bool save_from_screen(wg_ui *ui, const char *path, wg_error *error)
{
    wg_array picture = wg_array_rgba8(NULL, 0, 0);
    wg_surface_size(ui->player->surface, &picture.width, &picture.height);
    if (!wg_array_alloc(&picture, error))
        return false;
    wg_surface_read(ui->player->surface, 0, 0, &picture);
    picture.bottom_up = wg_player_plan(ui->player)->canvas.layout.bottom_up;
    bool ok = wg_png_write(path, &picture, error);
    free(picture.data);
    return ok;
}

static void announce(wg_ui *ui, const char *verb)
{
    wg_ui_say(ui, "%s %s", verb, wg_path_absolute(&ui->frame_arena, ui->export.writing.data));
}

static bool can_export(const wg_ui *ui)
{
    return ui->player->has_picture && !ui->player->switching;
}

static void start(wg_ui *ui, const wg_recipe *recipe)
{
    wg_export_form *form = &ui->export;
    wg_error error = {0};
    set_text(&form->writing, recipe->path);
    wg_strings arguments = wg_recipe_arguments(ui->player, recipe, &ui->frame_arena);
    bool at_once = is_from_screen(ui, recipe);
    if (!(at_once ? save_from_screen(ui, recipe->path, &error)
                  : wg_errand_start(&form->errand, &arguments, &error)))
        wg_ui_complain(ui, &error);
    else if (at_once)
        announce(ui, "Saved");
}

void wg_ui_save_picture(wg_ui *ui)
{
    if (ui->export.errand.pid)
        wg_ui_say(ui, "An export is still running");
    else if (can_export(ui))
        start(ui, &(wg_recipe){.path = unused_path(ui, PNG)});
}

static void copy(wg_ui *ui, const wg_recipe *recipe)
{
    wg_gui_copy(wg_recipe_command(ui->player, recipe, &ui->frame_arena));
    wg_ui_say(ui, "Copied the command");
}

void wg_ui_copy_command(wg_ui *ui)
{
    if (can_export(ui))
        copy(ui, &(wg_recipe){.path = unused_path(ui, PNG)});
}

void wg_ui_follow_export(wg_ui *ui)
{
    wg_errand *errand = &ui->export.errand;
    if (!errand->pid)
        return;
    wg_error error = {0};
    wg_errand_state state = wg_errand_poll(errand, &error);
    if (state == WG_ERRAND_RUNNING)
        wg_gui_redraw_in(POLL_SECONDS);
    else if (state == WG_ERRAND_FAILED)
        wg_ui_complain(ui, &error);
    else if (state == WG_ERRAND_DONE)
        announce(ui, "Saved");
    else if (errand->done && !wg_ends_with(ui->export.writing.data, ".png"))
        announce(ui, "Stopped, and kept the start in");
    else
        wg_ui_say(ui, "Stopped");
}

const char *wg_ui_export_status(wg_ui *ui)
{
    const wg_errand *errand = &ui->export.errand;
    long left = lround(errand->seconds_left);
    if (errand->stopping || (errand->total && errand->done == errand->total))
        return "Finishing the file…";
    if (!errand->total)
        return "Exporting…";
    return WG_UI_TEXT(ui, "Exporting %lld/%lld, %ld:%02ld left", (long long)errand->done,
                      (long long)errand->total, left / 60, left % 60);
}

void wg_ui_export_free(wg_export_form *form)
{
    wg_errand_abandon(&form->errand);
    wg_text_free(&form->sweep);
    wg_text_free(&form->path);
    wg_text_free(&form->writing);
}

static void type_size(wg_ui *ui, const char *typed)
{
    int size[3] = {0};
    bool fits = wg_parse_shape(typed, size, WG_CANVAS_SIDE_LIMIT) == 2;
    if (!fits && *typed) {
        wg_ui_say(ui, "Write a size as 1920x1080, each side at most %d", WG_CANVAS_SIDE_LIMIT);
        return;
    }
    ui->export.width = size[0];
    ui->export.height = size[1];
}

static void size_rows(wg_ui *ui, const wg_plan *plan)
{
    static const char *const names[] = {"As shown", "720p", "1080p", "4K"};
    static const int heights[] = {0, 720, 1080, 2160};
    wg_export_form *form = &ui->export;
    const wg_player *player = ui->player;
    wg_rect row = wg_named_row("size", "In pixels. Click to type.");
    if (player->fixed_size && plan->canvas.used) {
        wg_labelf(row, WG_MUTED, "%d×%d, as the scene says", player->frame.target.width,
                  player->frame.target.height);
        return;
    }
    const char *text = form->width ? WG_UI_TEXT(ui, "%dx%d", form->width, form->height)
                       : plan->canvas.used
                           ? WG_UI_TEXT(ui, "%dx%d", player->offer.width, player->offer.height)
                           : "the buffer's";
    const char *typed = wg_text_field("size", row, text);
    if (typed && strcmp(typed, text) != 0)
        type_size(ui, typed);
    int index = -1;
    for (int i = 0; i < WG_COUNT(heights); i++)
        if (form->height == heights[i] && form->width == heights[i] * 16 / 9)
            index = i;
    if (wg_choice("sizes", wg_named_row("", NULL), names, WG_COUNT(names), &index)) {
        form->height = heights[index];
        form->width = heights[index] * 16 / 9;
    }
}

static void sweep_rows(wg_ui *ui, const wg_plan *plan)
{
    wg_export_form *form = &ui->export;
    wg_strings names = {0};
    WG_ARENA_PUSH(&ui->frame_arena, names, "no param");
    WG_EACH (const wg_param, param, plan->params)
        if (param->count == 1 && !param->computed && !param->recompiles)
            WG_ARENA_PUSH(&ui->frame_arena, names, param->name);
    int index = WG_MAX(wg_strings_find(&names, wg_text_string(&form->sweep)), 0);
    bool chosen = names.count > 1 &&
                  wg_menu("sweep", wg_named_row("sweep", "A param that moves as the film runs"),
                          names.items, names.count, &index);
    set_text(&form->sweep, index ? names.items[index] : "");
    const wg_param *param = swept_param(form, plan);
    if (!param)
        return;
    if (chosen) {
        form->from = param->min;
        form->to = param->max;
    }
    wg_slider_range range = wg_control_range(param);
    wg_slider("from", wg_named_row("from", "In the first frame"), range, &form->from);
    wg_slider("to", wg_named_row("to", "In the last frame"), range, &form->to);
}

static void film_rows(wg_ui *ui, const wg_plan *plan)
{
    wg_export_form *form = &ui->export;
    wg_slider("seconds", wg_named_row("seconds", "How long it plays"),
              (wg_slider_range){1, 60, 0.5, false}, &form->seconds);
    form->seconds = form->seconds > 0 ? fmin(form->seconds, 24 * 3600) : USUAL_SECONDS;
    wg_choice("rate", wg_named_row("fps", "Frames in a second"), rates, WG_COUNT(rates),
              &form->rate);
    sweep_rows(ui, plan);
}

static void file_row(wg_ui *ui, const char *path)
{
    wg_export_form *form = &ui->export;
    const char *help =
        WG_UI_TEXT(ui, "In %s. Click to type.", wg_path_absolute(&ui->frame_arena, ""));
    const char *typed = wg_text_field("file", wg_named_row("file", help), path);
    if (!typed || strcmp(typed, path) == 0)
        return;
    if (wg_starts_with(typed, "~/") && getenv("HOME"))
        typed = wg_path_join(&ui->frame_arena, getenv("HOME"), typed + 2);
    int format = -1;
    for (int i = 0; i < FORMAT_COUNT; i++)
        if (wg_ends_with(typed, strrchr(endings[i], '.')) && (i != FRAMES || strchr(typed, '%')))
            format = i;
    form->format = format >= 0 ? format : form->format;
    set_text(&form->path,
             *typed && format < 0 ? WG_UI_TEXT(ui, "%s%s", typed, endings[form->format]) : typed);
}

static void progress_row(wg_ui *ui, wg_rect row)
{
    wg_errand *errand = &ui->export.errand;
    wg_button_look stop = {
        .text = "Stop", .help = "A video keeps the frames so far", .disabled = errand->stopping};
    if (wg_button("stop", wg_rect_cut_right(&row, wg_button_width(stop)), stop))
        wg_errand_stop(errand);
    wg_rect_cut_right(&row, wg_dp(WG_GAP));
    wg_progress(row, errand->total ? (double)errand->done / (double)errand->total : 0,
                wg_ui_export_status(ui));
}

static void action_rows(wg_ui *ui, const wg_recipe *recipe)
{
    bool lacks_ffmpeg =
        wg_path_is_video(recipe->path) && !wg_process_find(&ui->frame_arena, "ffmpeg");
    wg_space(WG_GAP);
    wg_rect row = wg_gui_row(wg_dp(WG_ROW_HEIGHT + 4));
    wg_space(10);
    wg_button_look look = {.text = wg_file_exists(recipe->path) ? "Replace the file" : "Export",
                           .primary = true,
                           .disabled = lacks_ffmpeg};
    if (ui->export.errand.pid)
        progress_row(ui, row);
    else if (wg_button("export", row, look))
        start(ui, recipe);
    if (lacks_ffmpeg)
        wg_callout(wg_theme.warning,
                   "Video needs ffmpeg: `sudo apt install ffmpeg`. Frames need nothing.");
    else if (recipe->frames && !recipe->sweep && !wg_engine_is_animated(ui->player->engine))
        wg_callout(wg_theme.warning,
                   "This scene does not move by itself: choose a param to sweep.");
}

static void command_rows(wg_ui *ui, const wg_recipe *recipe)
{
    wg_rect rest = wg_heading("From a terminal");
    wg_button_look look = {
        .text = "Copy", .icon = WG_ICON_COPY, .help = "Copy this command", .quiet = true};
    if (wg_button("copy", wg_rect_cut_right(&rest, wg_button_width(look)), look))
        copy(ui, recipe);
    wg_code_card(wg_recipe_command(ui->player, recipe, &ui->frame_arena));
    if (wg_engine_keeps_state(ui->player->engine))
        wg_paragraph(WG_MUTED, "This runs the simulation from its start, with the controls as they "
                               "are now and without the mouse.");
}

void wg_ui_export_section(wg_ui *ui, const wg_plan *plan)
{
    wg_export_form *form = &ui->export;
    if (!can_export(ui)) {
        wg_paragraph(WG_MUTED, "There is no picture to export yet.");
        return;
    }
    if (wg_choice("format", wg_control_row(), format_names, FORMAT_COUNT, &form->format)) {
        wg_text_clear(&form->path);
        form->rate = form->format == GIF ? wg_name_index("25", rates, WG_COUNT(rates)) : 0;
    }
    wg_space(WG_GAP);
    size_rows(ui, plan);
    if (form->format != PNG)
        film_rows(ui, plan);
    file_row(ui, recipe_of(ui, plan).path);
    wg_recipe recipe = recipe_of(ui, plan);
    action_rows(ui, &recipe);
    command_rows(ui, &recipe);
}
