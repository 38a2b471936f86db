// What the viewer's window shows: the arrays, and under them the sliders and the pause button.
#include <GLFW/glfw3.h>
#include <inttypes.h>
#include <math.h>

#include "embed/viewer.h"
#include "widgets/widgets.h"

enum { MARGIN = 10, NARROWEST_SLIDER = 320, SLIDER_SPACING = 28 };

static void step(wg_viewer *viewer)
{
    viewer->stepping = viewer->paused;
    viewer->paused = true;
}

static void read_keys(wg_viewer *viewer)
{
    if (wg_gui_key(GLFW_KEY_SPACE, 0))
        viewer->paused = !viewer->paused;
    if (wg_gui_typed('.'))
        step(viewer);
    if (wg_gui_key(GLFW_KEY_Q, GLFW_MOD_CONTROL)) {
        glfwSetWindowShouldClose(wg_window_glfw(viewer->window), GLFW_TRUE);
        wg_gui_redraw_in(0);
    }
}

static bool icon_button(const char *id, wg_rect *row, wg_button_look look)
{
    bool pressed = wg_button(id, wg_rect_cut_left(row, row->height), look);
    wg_rect_cut_left(row, wg_dp(WG_GAP));
    return pressed;
}

static void draw_transport(wg_viewer *viewer, wg_rect row)
{
    wg_button_look play = {.icon = viewer->paused ? WG_ICON_PLAY : WG_ICON_PAUSE,
                           .help = viewer->paused ? "Resume (Space)" : "Pause (Space)",
                           .selected = viewer->paused};
    if (icon_button("play", &row, play))
        viewer->paused = !viewer->paused;
    if (icon_button("step", &row,
                    (wg_button_look){.icon = WG_ICON_STEP, .help = "One frame on (.)"}))
        step(viewer);
    wg_rect_cut_left(&row, wg_dp(WG_GAP));
    wg_labelf(wg_rect_cut_left(&row, wg_dp(130)), (wg_style){.font = WG_FONT_MONO_SMALL},
              "frame %" PRId64, viewer->frame);
    const char *status = wg_viewer_status(viewer);
    wg_label(row, (wg_style){WG_FONT_SMALL, wg_theme.faint, WG_ALIGN_RIGHT, false}, status);
    if (wg_gui_area("status", row).rested && wg_label_width(WG_FONT_SMALL, status) > row.width)
        wg_tooltip(status);
}

static void draw_slider(const wg_bound *slider, wg_rect rect, double name_width)
{
    wg_label(wg_rect_cut_left(&rect, fmin(name_width, rect.width / 2)),
             (wg_style){.colour = wg_theme.muted}, slider->name);
    bool whole = !wg_scalar_is_float(slider->scalar);
    double value = wg_scalar_load(slider->scalar, slider->variable);
    wg_slider_range range = {slider->min, slider->max, whole ? 1 : 0, false};
    // A NaN differs from itself, and so would count as changed.
    if (wg_slider("slider", rect, range, &value) && !isnan(value))
        wg_scalar_store(slider->scalar, slider->variable,
                        fmin(fmax(whole ? round(value) : value, slider->min), slider->max));
}

static void draw_sliders(const wg_viewer *viewer, wg_rect rect, int columns)
{
    double name_width = 0;
    WG_EACH (const wg_bound, slider, viewer->sliders)
        name_width = fmax(name_width, wg_label_width(WG_FONT_BODY, slider->name) + wg_dp(MARGIN));
    wg_rect row = {0};
    for (int i = 0; i < viewer->sliders.count; i++) {
        if (i % columns == 0) {
            row = wg_rect_cut_top(&rect, wg_dp(WG_ROW_HEIGHT));
            wg_rect_cut_top(&rect, wg_dp(WG_GAP));
        }
        wg_gui_push_id(i);
        draw_slider(&viewer->sliders.items[i],
                    wg_rect_column(row, i % columns, columns, wg_dp(SLIDER_SPACING)), name_width);
        wg_gui_pop_id();
    }
}

static void draw_foot(wg_viewer *viewer, wg_rect *rect)
{
    int count = viewer->sliders.count;
    int columns = WG_MAX(WG_MIN((int)(rect->width / wg_dp(NARROWEST_SLIDER)), WG_MAX(count, 2)), 1);
    int rows = (count + columns - 1) / columns;
    double row = wg_dp(WG_ROW_HEIGHT), margin = wg_dp(MARGIN);
    wg_rect foot = wg_rect_cut_bottom(rect, rows * (row + wg_dp(WG_GAP)) + row + 2 * margin);
    wg_gui_fill(foot, wg_theme.panel, 0);
    foot = wg_rect_inset(foot, wg_dp(WG_PADDING), margin);
    draw_transport(viewer, wg_rect_cut_bottom(&foot, row));
    draw_sliders(viewer, foot, columns);
}

static void draw_error(wg_viewer *viewer, wg_rect *rect)
{
    const char *message = wg_viewer_error(viewer);
    if (!message || viewer->error_dismissed)
        return;
    wg_style style = {.colour = wg_theme.error};
    double margin = wg_dp(MARGIN), side = wg_dp(WG_ROW_HEIGHT), padding = wg_dp(WG_PADDING);
    double height = wg_paragraph_height(rect->width - 2 * padding - side, style, message);
    wg_rect strip = wg_rect_cut_top(rect, height + 2 * margin);
    wg_gui_fill(strip, wg_faded(wg_theme.error, 0.1), 0);
    strip = wg_rect_inset(strip, padding, margin);
    wg_rect button = wg_rect_centred(wg_rect_cut_right(&strip, side), side, side);
    wg_paragraph_at(strip, style, message);
    viewer->error_dismissed =
        wg_button("dismiss", button, (wg_button_look){.icon = WG_ICON_CLOSE, .quiet = true});
}

static void draw_arrays(wg_viewer *viewer, wg_rect rect)
{
    wg_board *board = &viewer->board;
    board->tiles.count = 0;
    WG_EACH (const wg_shown, shown, viewer->arrays)
        if (shown->view)
            WG_ARENA_PUSH(&viewer->arena, board->tiles, (wg_tile){.view = shown->view});
    wg_view_touch element;
    wg_board_draw(board, rect, &element);
    if (board->tiles.count == 0)
        wg_label(rect, (wg_style){.colour = wg_theme.faint, .align = WG_ALIGN_CENTRE},
                 "Waiting for wg_viewer_show");
}

void wg_viewer_draw(wg_viewer *viewer, wg_rect rect)
{
    read_keys(viewer);
    draw_foot(viewer, &rect);
    draw_error(viewer, &rect);
    draw_arrays(viewer, rect);
}
