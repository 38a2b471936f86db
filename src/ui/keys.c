// The keys, and the sheet that lists them.
#include <GLFW/glfw3.h>
#include <math.h>

#include "ui/state.h"

static void toggle_pause(wg_ui *ui)
{
    wg_player_pause(ui->player, !ui->session->paused);
}

static void step(wg_ui *ui)
{
    wg_player_step(ui->player);
}

static void restart(wg_ui *ui)
{
    wg_player_restart(ui->player);
}

static void next_scene(wg_ui *ui)
{
    wg_ui_turn_page(ui, +1);
}

static void previous_scene(wg_ui *ui)
{
    wg_ui_turn_page(ui, -1);
}

static void toggle_picker(wg_ui *ui)
{
    ui->sheet = ui->sheet == WG_SHEET_SCENES ? WG_SHEET_NONE : WG_SHEET_SCENES;
}

static void toggle_keys(wg_ui *ui)
{
    ui->sheet = ui->sheet == WG_SHEET_KEYS ? WG_SHEET_NONE : WG_SHEET_KEYS;
}

static void open_export(wg_ui *ui)
{
    ui->session->no_panel = false;
    wg_ui_open_tab(ui, "Export");
}

static void next_path(wg_ui *ui)
{
    wg_path path = (wg_path)((ui->session->path + 1) % WG_PATH_COUNT);
    wg_player_set_path(ui->player, path);
    if (ui->session->no_panel)
        wg_ui_say(ui, "Path: %s", wg_path_names[path]);
}

static void toggle_compare(wg_ui *ui)
{
    wg_ui_toggle_drawer(ui, "Compare");
}

static void toggle_compiler(wg_ui *ui)
{
    wg_ui_toggle_drawer(ui, "Compiler");
}

static void toggle_shapes(wg_ui *ui)
{
    wg_ui_toggle_drawer(ui, "Shapes");
}

static void toggle_timeline(wg_ui *ui)
{
    wg_ui_toggle_drawer(ui, "Timeline");
}

static void toggle_handles(wg_ui *ui)
{
    ui->handles_hidden = !ui->handles_hidden;
}

static void toggle_panel(wg_ui *ui)
{
    ui->session->no_panel = !ui->session->no_panel;
}

static void toggle_fullscreen(wg_ui *ui)
{
    ui->session->fullscreen = !ui->session->fullscreen;
    wg_window_set_fullscreen(ui->window, ui->session->fullscreen);
}

static void scale_to(wg_ui *ui, double scale)
{
    wg_gui_set_scale(ui->gui, round(scale * 8) / 8);
    ui->session->ui_scale = wg_gui_scale(ui->gui);
}

static void enlarge(wg_ui *ui)
{
    scale_to(ui, wg_gui_scale(ui->gui) * 1.15);
}

static void shrink(wg_ui *ui)
{
    scale_to(ui, wg_gui_scale(ui->gui) / 1.15);
}

static void usual_size(wg_ui *ui)
{
    scale_to(ui, 1);
}

static void back_out(wg_ui *ui)
{
    if (ui->sheet == WG_SHEET_NONE && !wg_ui_close_inspector(ui) && ui->session->fullscreen)
        toggle_fullscreen(ui);
    ui->sheet = WG_SHEET_NONE;
}

static void quit(wg_ui *ui)
{
    glfwSetWindowShouldClose(wg_window_glfw(ui->window), GLFW_TRUE);
}

enum { CTRL = GLFW_MOD_CONTROL, TYPED = -1 }; // TYPED: the character, however the layout makes it

// A row with no label is another key for the row above. One with no act is only listed.
static const struct {
    const char *label, *meaning;
    int key, mods;
    void (*act)(wg_ui *ui);
} keys[] = {
    {"Space", "Pause or play", GLFW_KEY_SPACE, 0, toggle_pause},
    {".", "One frame on", '.', TYPED, step},
    {"R", "Start again", 'R', 0, restart},
    {"→  PgDn", "Next lesson", GLFW_KEY_RIGHT, 0, next_scene},
    {NULL, NULL, GLFW_KEY_PAGE_DOWN, 0, next_scene},
    {"←  PgUp", "Previous lesson", GLFW_KEY_LEFT, 0, previous_scene},
    {NULL, NULL, GLFW_KEY_PAGE_UP, 0, previous_scene},
    {"1 … 9", "A lesson's things to try", 0, 0, NULL},
    {"O", "Open a scene", 'O', 0, toggle_picker},
    {"E", "Edit the scene, or a copy", 'E', 0, wg_ui_edit},
    {"Ctrl S", "Save the picture", 'S', CTRL, wg_ui_save_picture},
    {"Ctrl E", "Export at any size, or a video", 'E', CTRL, open_export},
    {"Ctrl C", "Copy the command for it", 'C', CTRL, wg_ui_copy_command},
    {"X", "Next overlay; with Shift, back", 'X', 0, wg_ui_next_overlay},
    {NULL, NULL, 'X', GLFW_MOD_SHIFT, wg_ui_previous_overlay},
    {"C", "Compare", 'C', 0, toggle_compare},
    {"A", "Assembly: PTX and SASS", 'A', 0, toggle_compiler},
    {"B", "Time the block shapes", 'B', 0, toggle_shapes},
    {"T", "The frame's timeline", 'T', 0, toggle_timeline},
    {"P", "Next path to the screen", 'P', 0, next_path},
    {"H", "Hide or show the handles", 'H', 0, toggle_handles},
    {"Tab", "Hide or show the panel", GLFW_KEY_TAB, 0, toggle_panel},
    {"F11", "Full screen", GLFW_KEY_F11, 0, toggle_fullscreen},
    {"Ctrl +", "Larger, for a projector", '+', CTRL, enlarge},
    {NULL, NULL, '=', CTRL, enlarge},
    {NULL, NULL, '=', CTRL | GLFW_MOD_SHIFT, enlarge},
    {"Ctrl -", "Smaller", '-', CTRL, shrink},
    {"Ctrl 0", "The usual size", '0', CTRL, usual_size},
    {"?", "These keys", '?', TYPED, toggle_keys},
    {NULL, NULL, GLFW_KEY_F1, 0, toggle_keys},
    {"Esc", "Close this, or leave full screen", GLFW_KEY_ESCAPE, 0, back_out},
    {"Ctrl Q", "Quit", 'Q', CTRL, quit},
};

void wg_ui_keys(wg_ui *ui)
{
    for (int i = 0; i < WG_COUNT(keys); i++)
        if (keys[i].act && (keys[i].mods == TYPED ? wg_gui_typed((unsigned)keys[i].key)
                                                  : wg_gui_key(keys[i].key, keys[i].mods)))
            keys[i].act(ui);
    wg_ui_try_keys(ui);
    const char *dropped = wg_gui_dropped();
    if (dropped)
        wg_ui_take_dropped(ui, dropped);
}

static void key_row(wg_rect row, const char *label, const char *meaning)
{
    wg_rect column = wg_rect_cut_left(&row, wg_dp(92));
    wg_rect cap = wg_rect_cut_left(&column, wg_label_width(WG_FONT_MONO_SMALL, label) + wg_dp(16));
    wg_gui_fill(wg_rect_centred(cap, cap.width, fmin(wg_dp(24), cap.height - wg_dp(3))),
                wg_theme.control, wg_dp(5));
    wg_label(cap, (wg_style){.font = WG_FONT_MONO_SMALL, .align = WG_ALIGN_CENTRE}, label);
    wg_label(row, (wg_style){.colour = wg_theme.prose}, meaning);
}

void wg_ui_key_sheet(wg_ui *ui, wg_rect window)
{
    static const char hints[] = "Click a number to type it, and hold Shift to drag finely.\n"
                                "Drop a `.cu` file or a picture on the window to load it.";
    int count = 0, columns = window.width > wg_dp(760) ? 2 : 1;
    for (int i = 0; i < WG_COUNT(keys); i++)
        count += keys[i].label != NULL;
    int rows = (count + columns - 1) / columns;
    double around = wg_dp(108) + wg_paragraph_height(columns * wg_dp(340), WG_MUTED, hints);
    double fitting = floor((window.height - wg_dp(40) - around) / rows);
    double pitch = fmin(fmax(fitting, wg_dp(24)), wg_dp(32));
    wg_ui_sheet_begin(ui, window, columns * wg_dp(340) + wg_dp(48), rows * pitch + around);
    wg_paragraph((wg_style){.font = WG_FONT_TITLE}, "Keys");
    wg_space(10);
    wg_rect table = wg_gui_row(rows * pitch);
    for (int i = 0, placed = 0; i < WG_COUNT(keys); i++) {
        if (!keys[i].label)
            continue;
        wg_rect column = wg_rect_column(table, placed / rows, columns, 0);
        wg_rect_cut_top(&column, placed++ % rows * pitch);
        key_row(wg_rect_cut_top(&column, pitch), keys[i].label, keys[i].meaning);
    }
    wg_space(14);
    wg_paragraph(WG_MUTED, hints);
    wg_ui_sheet_end();
}
