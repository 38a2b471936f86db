// The drawer under the stage, for views that need width. It has a bar only while it has a view.
#include <math.h>

#include "ui/state.h"

static const struct {
    const char *name;
    bool (*exists)(const wg_ui *ui); // NULL: only while it is open
    void (*draw)(wg_ui *ui, wg_rect rect);
    double share; // of the window's height
    double least; // its designed height where that is more, as far as there is room
} views[] = {
    {"Log", wg_ui_has_log, wg_ui_log_view, 0.28, 0},
    {"Compare", wg_ui_has_tools, wg_ui_compare_view, 0, 166},
    {"Compiler", wg_ui_has_tools, wg_ui_compiler_view, 0.66, 400},
    {"Shapes", wg_ui_has_tools, wg_ui_shapes_view, 0.32, 220},
    {"Timeline", wg_ui_has_tools, wg_ui_timeline_view, 0, 306},
};

bool wg_ui_open_drawer(wg_ui *ui, const char *name)
{
    for (int i = 0; i < WG_COUNT(views); i++)
        if (wg_name_index(name, &views[i].name, 1) == 0) {
            ui->drawer = i;
            return true;
        }
    return false;
}

bool wg_ui_drawer_shows(const wg_ui *ui, const char *name)
{
    return ui->drawer >= 0 && !ui->session->no_panel &&
           wg_name_index(name, &views[ui->drawer].name, 1) == 0;
}

void wg_ui_toggle_drawer(wg_ui *ui, const char *name)
{
    if (wg_ui_drawer_shows(ui, name))
        ui->drawer = -1;
    else
        ui->session->no_panel &= !wg_ui_open_drawer(ui, name);
}

// The first line that a scene prints opens the log; after that it is the user's to close.
static void follow_log(wg_ui *ui)
{
    bool has_log = wg_ui_has_log(ui);
    if (has_log && !ui->log_seen && ui->drawer < 0)
        wg_ui_open_drawer(ui, "Log");
    ui->log_seen = has_log;
}

static void bar(wg_ui *ui, wg_rect rect, const char *const *names, int count)
{
    bool open = ui->drawer >= 0;
    wg_button_look fold = {.icon = open ? WG_ICON_DOWN : WG_ICON_UP, .quiet = true};
    if (wg_button("fold", wg_rect_inset(wg_rect_cut_right(&rect, rect.height), 0, wg_dp(2)),
                  fold)) {
        ui->drawer = -1;
        if (!open)
            wg_ui_open_drawer(ui, names[0]);
    }
    int index = ui->drawer >= 0 ? wg_name_index(views[ui->drawer].name, names, count) : -1;
    if (wg_tabs("views", rect, names, count, &index))
        wg_ui_open_drawer(ui, names[index]);
}

void wg_ui_drawer(wg_ui *ui, wg_rect *stage)
{
    follow_log(ui);
    const char *names[WG_COUNT(views)];
    int count = 0, open = ui->drawer;
    for (int i = 0; i < WG_COUNT(views); i++)
        if (i == open || (views[i].exists && views[i].exists(ui)))
            names[count++] = views[i].name;
    if (!count || ui->session->no_panel)
        return;

    double height = open >= 0 ? round(fmax(stage->height * views[open].share,
                                           fmin(wg_dp(views[open].least), stage->height * 0.75)))
                              : 0;
    wg_rect rect = wg_rect_cut_bottom(stage, wg_dp(34) + height);
    wg_gui_region_begin("drawer", rect, (wg_gui_region){.background = wg_theme.panel});
    wg_gui_fill(wg_rect_cut_top(&rect, wg_dp(1)), wg_theme.line, 0);
    bar(ui, wg_rect_inset(wg_rect_cut_top(&rect, wg_dp(32)), wg_dp(WG_PADDING), 0), names, count);
    wg_gui_fill(wg_rect_cut_top(&rect, wg_dp(1)), wg_theme.line, 0);
    if (open >= 0)
        views[open].draw(ui, rect);
    wg_gui_region_end();
}
