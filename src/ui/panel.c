// The panel: its head, and the tabs with their sections.
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "ui/state.h"

// Tabs appear in the order of their first sections.
// clang-format off
static const struct {
    const char *tab;
    void (*draw)(wg_ui *ui, const wg_plan *plan);
} sections[] = {
    {"Scene", wg_ui_warnings_section},
    {"Scene", wg_ui_text_section},
    {"Scene", wg_ui_try_section},
    {"Scene", wg_ui_exercise_section},
    {"X-ray", wg_ui_inspector_section},
    {"X-ray", wg_ui_overlay_section},
    {"Check", wg_ui_check_section},
    {"Launch", wg_ui_launch_section},
    {"Launch", wg_ui_tools_section},
    {"Launch", wg_ui_device_section},
    {"Launch", wg_ui_bindings_section},
    {"Launch", wg_ui_notes_section},
    {"Export", wg_ui_export_section},
};
// clang-format on

enum { LEAST_HEIGHT_FOR_TWO_PANES = 220 };

static int list_tabs(const char *names[static WG_COUNT(sections)])
{
    int count = 0;
    for (int i = 0; i < WG_COUNT(sections); i++)
        if (wg_name_index(sections[i].tab, names, count) < 0)
            names[count++] = sections[i].tab;
    return count;
}

bool wg_ui_open_tab(wg_ui *ui, const char *name)
{
    const char *tabs[WG_COUNT(sections)];
    int tab = wg_name_index(strcasecmp(name, "xray") ? name : "X-ray", tabs, list_tabs(tabs));
    if (tab >= 0)
        ui->tab = tab;
    return tab >= 0;
}

static const char *whereabouts(wg_ui *ui)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    const char *file = wg_path_name(ui->session->scene.path);
    if (ui->entry < 0)
        return plan && strcmp(plan->title, file) != 0 ? file : "";
    int lesson = ui->catalog.items[ui->entry].lesson, last = 0;
    WG_EACH (const wg_catalog_entry, entry, ui->catalog)
        last = WG_MAX(last, entry->lesson);
    return lesson ? WG_UI_TEXT(ui, "%d / %d", lesson, last) : "";
}

static void page_button(wg_ui *ui, wg_rect rect, int direction)
{
    int entry = ui->entry + direction;
    bool exists = entry >= 0 && entry < ui->catalog.count;
    wg_button_look look = {.icon = direction > 0 ? WG_ICON_RIGHT : WG_ICON_LEFT,
                           .help = exists ? ui->catalog.items[entry].title : NULL,
                           .disabled = !exists,
                           .quiet = true};
    if (wg_button(direction > 0 ? "next" : "previous", rect, look))
        wg_ui_turn_page(ui, direction);
}

static void navigation(wg_ui *ui, wg_rect row)
{
    wg_button_look scenes = {.text = "Scenes",
                             .icon = WG_ICON_GRID,
                             .help = "The lessons and the gallery (O)",
                             .selected = ui->sheet == WG_SHEET_SCENES};
    if (wg_button("scenes", wg_rect_cut_left(&row, wg_button_width(scenes)), scenes))
        ui->sheet = scenes.selected ? WG_SHEET_NONE : WG_SHEET_SCENES;
    wg_rect_cut_left(&row, wg_dp(4));
    wg_button_look edit = {.text = ui->entry >= 0 ? "Edit a copy" : "Edit",
                           .icon = WG_ICON_PENCIL,
                           .help = "Open it in your editor; the picture follows each save (E)",
                           .quiet = true};
    if (wg_button("edit", wg_rect_cut_left(&row, wg_button_width(edit)), edit))
        wg_ui_edit(ui);
    if (ui->entry >= 0) {
        page_button(ui, wg_rect_cut_right(&row, row.height), +1);
        page_button(ui, wg_rect_cut_right(&row, row.height), -1);
        wg_rect_cut_right(&row, wg_dp(WG_GAP));
    }
    wg_rect_cut_left(&row, wg_dp(WG_GAP));
    wg_style style = WG_MUTED;
    style.align = WG_ALIGN_RIGHT;
    wg_label(row, style, whereabouts(ui));
}

static void title(wg_ui *ui, wg_rect *rest)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    const char *text = plan             ? plan->title
                       : ui->entry >= 0 ? ui->catalog.items[ui->entry].title
                                        : wg_path_name(ui->session->scene.path);
    wg_style style = {.font = WG_FONT_TITLE, .verbatim = true};
    double height = fmin(wg_paragraph_height(rest->width, style, text),
                         wg_paragraph_height(rest->width, style, "two\nlines"));
    wg_rect rect = wg_rect_cut_top(rest, height);
    wg_gui_clip_begin(rect);
    wg_paragraph_at(rect, style, text);
    wg_gui_clip_end();
}

static void rule(wg_rect *rest, wg_rect (*cut)(wg_rect *, double))
{
    wg_gui_fill(cut(rest, wg_dp(1)), wg_theme.line, 0);
}

// Returns the name of the open tab.
static const char *head(wg_ui *ui, wg_rect *panel)
{
    wg_rect rest = wg_rect_inset(*panel, wg_dp(WG_PADDING), 0);
    wg_rect_cut_top(&rest, wg_dp(14));
    navigation(ui, wg_rect_cut_top(&rest, wg_dp(WG_ROW_HEIGHT)));
    wg_rect_cut_top(&rest, wg_dp(10));
    title(ui, &rest);
    const char *tabs[WG_COUNT(sections)];
    ui->back_to_top |=
        wg_tabs("tabs", wg_rect_cut_top(&rest, wg_dp(34)), tabs, list_tabs(tabs), &ui->tab);
    wg_rect_cut_top(panel, rest.y - panel->y);
    rule(panel, wg_rect_cut_top);
    return tabs[ui->tab];
}

static void tab_sections(wg_ui *ui, const wg_plan *plan, const char *tab)
{
    for (int i = 0; i < WG_COUNT(sections); i++) {
        wg_gui_push_id(i);
        if (strcmp(sections[i].tab, tab) == 0)
            sections[i].draw(ui, plan);
        wg_gui_pop_id();
    }
}

static void control_sections(wg_ui *ui, const wg_plan *plan)
{
    wg_gui_push_id(-1);
    wg_ui_controls_section(ui, plan);
    wg_gui_pop_id();
    wg_gui_push_id(-2);
    wg_ui_textures_section(ui, plan);
    wg_gui_pop_id();
}

// Returns where its rows start.
static double pane_begin(const wg_ui *ui, const char *id, wg_rect rect, double lift)
{
    wg_gui_region_begin(id, rect, (wg_gui_region){.padding = wg_dp(WG_PADDING), .scrolls = true});
    if (ui->back_to_top)
        wg_gui_scroll_to_top();
    wg_space(-lift);
    return wg_gui_row(0).y;
}

// What runs on below the pane fades out, which tells that there is more.
static void pane_end(wg_rect rect)
{
    wg_rect edge = wg_rect_cut_bottom(&rect, wg_dp(26));
    if (wg_gui_row(0).y > edge.y + edge.height + 1)
        wg_gui_gradient(edge, wg_faded(wg_theme.panel, 0), wg_theme.panel, true);
    wg_space(-10);
    wg_gui_region_end();
}

// The heights are those of the frame before.
static void measure(double *height, double start)
{
    double now = wg_gui_row(0).y - start;
    if (now != *height)
        wg_gui_redraw_in(0);
    *height = now;
}

// Tries that lie beyond the first screenful of the pane get a row of numbers under it.
static void pin_tries(wg_ui *ui, const wg_plan *plan, wg_rect *pane)
{
    ui->tries_pinned = plan->tries.count && ui->tries_depth + wg_dp(WG_GAP) > pane->height;
    if (!ui->tries_pinned)
        return;
    wg_rect strip = wg_rect_cut_bottom(pane, wg_dp(WG_ROW_HEIGHT + 2 * WG_GAP));
    rule(pane, wg_rect_cut_bottom);
    wg_ui_try_strip(ui, plan, wg_rect_inset(strip, wg_dp(WG_PADDING), wg_dp(WG_GAP)));
}

// Under a long text the controls get a pane of their own, so that they never scroll out of sight.
static void scene_body(wg_ui *ui, const wg_plan *plan, wg_rect rect)
{
    double reading = ui->reading_height + wg_dp(22), controls = ui->controls_height + wg_dp(4);
    bool splits = ui->reading_height > 0 && ui->controls_height > 0 &&
                  reading + controls > rect.height &&
                  rect.height >= wg_dp(LEAST_HEIGHT_FOR_TWO_PANES);
    double share =
        fmax(rect.height - reading, round(rect.height * (plan->tries.count ? 0.36 : 0.64)));
    wg_rect lower = splits ? wg_rect_cut_bottom(&rect, fmin(controls, share)) : rect;
    if (splits)
        rule(&rect, wg_rect_cut_bottom);

    pin_tries(ui, plan, splits ? &rect : &lower);
    wg_rect upper = splits ? rect : lower;
    double start = pane_begin(ui, splits ? "reading" : "controls", upper, WG_GAP);
    tab_sections(ui, plan, "Scene");
    ui->tries_depth = ui->tries_end - start;
    measure(&ui->reading_height, start);
    if (splits) {
        pane_end(upper);
        pane_begin(ui, "controls", lower, 24);
    } else if (ui->reading_height == 0) {
        wg_space(-18);
    }
    start = wg_gui_row(0).y;
    control_sections(ui, plan);
    measure(&ui->controls_height, start);
    pane_end(lower);
}

static void body(wg_ui *ui, wg_rect rect, const char *tab)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    if (!plan)
        return;
    ui->body_height = rect.height;
    if (strcmp(tab, "Scene") == 0) {
        scene_body(ui, plan, rect);
    } else {
        pane_begin(ui, "body", rect, WG_GAP);
        tab_sections(ui, plan, tab);
        pane_end(rect);
    }
    ui->back_to_top = false;
}

void wg_ui_panel(wg_ui *ui, wg_rect rect)
{
    wg_gui_region_begin("panel", rect, (wg_gui_region){.background = wg_theme.panel});
    rule(&rect, wg_rect_cut_right);
    const char *tab = head(ui, &rect);
    wg_rect foot = wg_rect_cut_bottom(&rect, wg_ui_transport_height());
    rule(&rect, wg_rect_cut_bottom);
    wg_ui_transport(ui, wg_rect_inset(foot, wg_dp(WG_PADDING), wg_dp(10)));
    body(ui, rect, tab);
    wg_gui_region_end();
}
