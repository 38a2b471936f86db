#include "ui/tools.h"

#include <GLFW/glfw3.h>
#include <math.h>

static const struct {
    const char *name, *help;
} views[] = {
    {"Compare", "The scene against another setting, a file or a reference kernel (C)"},
    {"Compiler", "Source, PTX and machine code, line by line (A)"},
    {"Shapes", "Time the frame with each of a dozen block shapes (B)"},
    {"Timeline", "Where a frame's time goes, on CPU, CUDA and OpenGL (T)"},
};

wg_tools *wg_tools_create(void)
{
    wg_tools *tools = WG_NEW(wg_tools, 1);
    tools->compare.split = 0.5;
    tools->compare.comparer.chore.wake = tools->marker.chore.wake = glfwPostEmptyEvent;
    tools->compiler.lister.chore.wake = tools->sweep.chore.wake = glfwPostEmptyEvent;
    return tools;
}

void wg_tools_destroy(wg_tools *tools)
{
    if (!tools)
        return;
    wg_timeline_destroy(tools->timeline);
    wg_shapes_free(&tools->sweep);
    wg_compare_view_free(&tools->compare);
    wg_marker_free(&tools->marker);
    wg_lister_free(&tools->compiler.lister);
    wg_text_free(&tools->compiler.kernel);
    free(tools);
}

bool wg_ui_has_tools(const wg_ui *ui)
{
    for (int i = 0; i < WG_COUNT(views); i++)
        if (wg_ui_drawer_shows(ui, views[i].name))
            return true;
    return ui->session->against != NULL;
}

static bool update_timeline(wg_ui *ui)
{
    wg_tools *tools = ui->tools;
    if (!wg_ui_drawer_shows(ui, "Timeline")) {
        wg_timeline_destroy(tools->timeline);
        tools->timeline = NULL;
        return false;
    }
    if (!tools->timeline)
        tools->timeline = wg_timeline_create(ui->player);
    return wg_timeline_update(tools->timeline);
}

// Opening the view is the click that starts a sweep, unless that could make a kernel fault.
static bool update_sweep(wg_ui *ui)
{
    wg_tools *tools = ui->tools;
    const wg_player *player = ui->player;
    bool arrived = wg_chore_collect(&tools->sweep.chore);
    if (!wg_ui_drawer_shows(ui, "Shapes")) {
        tools->sweep.chore.unwanted = true;
        tools->sweep_asked = tools->sweep_was_open = false;
        return arrived;
    }
    if (tools->sweep.chore.out || !wg_player_is_settled(player) ||
        wg_shapes_obstacle(wg_player_plan(player)))
        return arrived;
    bool starts = tools->sweep_asked || (!tools->sweep_was_open && !wg_shapes_risk(player));
    if (starts)
        wg_shapes_start(&tools->sweep, player);
    tools->sweep_asked = false;
    tools->sweep_was_open = true;
    return arrived || starts;
}

bool wg_ui_update_tools(wg_ui *ui)
{
    wg_tools *tools = ui->tools;
    wg_player *player = ui->player;
    // A comparison would spoil what another view measures.
    bool compares = !wg_ui_drawer_shows(ui, "Timeline") && !wg_ui_drawer_shows(ui, "Shapes");
    player->yields = false;
    bool news = wg_comparer_update(&tools->compare.comparer, player, compares);
    news |= wg_marker_update(&tools->marker, player);
    news |= wg_lister_update(&tools->compiler.lister, player, wg_ui_drawer_shows(ui, "Compiler"));
    news |= update_sweep(ui);
    news |= update_timeline(ui);
    player->yields = tools->compare.comparer.timing || tools->sweep.chore.out;
    return news;
}

bool wg_tools_are_busy(const wg_tools *tools)
{
    return tools->compare.comparer.chore.out || tools->marker.chore.out ||
           tools->compiler.lister.chore.out || tools->sweep.chore.out ||
           (tools->timeline && wg_timeline_is_measuring(tools->timeline));
}

void wg_ui_swap(wg_ui *ui)
{
    wg_timeline_before_swap(ui->tools->timeline);
    wg_window_swap(ui->window);
    wg_timeline_after_swap(ui->tools->timeline);
}

void wg_ui_tools_section(wg_ui *ui, const wg_plan *plan)
{
    (void)plan;
    wg_heading("Measure");
    wg_rect row = wg_control_row();
    for (int i = 0; i < WG_COUNT(views); i++) {
        wg_button_look look = {.text = views[i].name,
                               .help = views[i].help,
                               .selected = wg_ui_drawer_shows(ui, views[i].name)};
        if (wg_button(views[i].name, wg_rect_column(row, i, WG_COUNT(views), wg_dp(4)), look))
            wg_ui_toggle_drawer(ui, views[i].name);
    }
}

wg_rect wg_tool_card(wg_rect rect, const char *heading)
{
    wg_gui_fill(rect, wg_theme.card, wg_dp(WG_ROUNDING));
    rect = wg_rect_inset(rect, wg_dp(12), wg_dp(7));
    wg_label(wg_rect_cut_top(&rect, wg_dp(20)), WG_MUTED, heading);
    return rect;
}

void wg_tool_message(wg_rect rect, wg_rgba colour, const char *text)
{
    wg_style style = {.colour = colour};
    double width = fmin(rect.width - 2 * wg_dp(WG_PADDING), wg_dp(640));
    if (wg_paragraph_height(width, style, text) <= wg_paragraph_height(width, style, "one"))
        width = fmin(width, wg_label_width(WG_FONT_MONO, text));
    double height = fmin(wg_paragraph_height(width, style, text), rect.height);
    wg_paragraph_at(wg_rect_centred(rect, width, height), style, text);
}

const char *wg_tool_clock(const wg_ui *ui)
{
    return wg_device_describe(ui->player->device)->backend == WG_BACKEND_CUDA ? "Time on the GPU"
                                                                              : "Time on the CPU";
}

const char *wg_tool_bytes(wg_ui *ui, size_t bytes)
{
    return bytes < 10000     ? WG_UI_TEXT(ui, "%zu B", bytes)
           : bytes < 1000000 ? WG_UI_TEXT(ui, "%.0f kB", (double)bytes / 1e3)
                             : WG_UI_TEXT(ui, "%.1f MB", (double)bytes / 1e6);
}

void wg_tool_bar(wg_rect rect, double fraction, wg_rgba colour)
{
    rect.width = fmax(round(rect.width * fmin(fraction, 1)), wg_dp(3));
    wg_gui_fill(rect, colour, wg_dp(3));
}
