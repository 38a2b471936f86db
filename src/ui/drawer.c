// The drawer under the stage, for views that need width. It has a bar only while it has a view.
#include <math.h>

#include "ui/state.h"

static const struct {
    const char *name;
    bool (*exists)(const wg_ui *ui); // NULL: only while it is open
    void (*draw)(wg_ui *ui, wg_rect rect);
    double share; // of the window's height
} views[] = {
    {"Log", wg_ui_has_log, wg_ui_log_view, 0.28},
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
    if (wg_button("fold", wg_rect_inset(wg_rect_cut_right(&rect, rect.height), 0, wg_dp(2)), fold)) {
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

    double height = open >= 0 ? round(stage->height * views[open].share) : 0;
    wg_rect rect = wg_rect_cut_bottom(stage, wg_dp(34) + height);
    wg_gui_region_begin("drawer", rect, (wg_gui_region){.background = wg_theme.panel});
    wg_gui_fill(wg_rect_cut_top(&rect, wg_dp(1)), wg_theme.line, 0);
    bar(ui, wg_rect_inset(wg_rect_cut_top(&rect, wg_dp(32)), wg_dp(WG_PADDING), 0), names, count);
    wg_gui_fill(wg_rect_cut_top(&rect, wg_dp(1)), wg_theme.line, 0);
    if (open >= 0)
        views[open].draw(ui, rect);
    wg_gui_region_end();
}
