// The drawer's Timeline view: one frame's steps on three lanes, and the price of each path.
#include <math.h>
#include <string.h>

#include "ui/tools.h"

enum { LANE_HEIGHT = 28, LANE_NAME = 74, ROW_HEIGHT = 22 };

static wg_rgba colour_of(const wg_timed_step *step)
{
    const wg_rgba colours[] = {[WG_WORK_PASS] = wg_theme.accent,
                               [WG_WORK_HANDOVER] = wg_theme.code,
                               [WG_WORK_DRAW] = {222, 170, 255, 255},
                               [WG_WORK_WAIT] = wg_theme.hover};
    return step->bus_bytes ? wg_theme.warning : colours[step->work];
}

static const char *lane_name(const wg_ui *ui, wg_lane lane)
{
    bool on_gpu = wg_device_describe(ui->player->device)->backend == WG_BACKEND_CUDA;
    return lane == WG_LANE_CPU  ? "CPU"
           : lane == WG_LANE_GL ? "OpenGL"
           : on_gpu             ? "CUDA"
                                : "Workers";
}

// The swap waits for the monitor, and would dwarf the rest: it runs off the end.
static double span_of(const wg_timed_frame *frame)
{
    double end = 1e-5;
    for (int i = 0; i < frame->count; i++)
        end = fmax(end, fmax(frame->steps[i].called, frame->steps[i].ended));
    return end * 1.12;
}

static void axis(wg_ui *ui, wg_rect lanes, wg_rect labels, double span)
{
    double step = wg_round_step(span * wg_dp(90) / fmax(lanes.width, wg_dp(90)));
    for (int i = 0; i * step < span; i++) {
        double x = lanes.x + round(lanes.width * i * step / span);
        wg_gui_fill((wg_rect){x, lanes.y, 1, lanes.height + wg_dp(4)}, wg_theme.line, 0);
        const char *text = i ? WG_UI_TEXT(ui, "%g ms", i * step * 1e3) : "0";
        wg_rect room = {x + wg_dp(4), labels.y, lanes.x + lanes.width - x, labels.height};
        if (wg_label_width(WG_FONT_SMALL, text) <= room.width)
            wg_label(room, WG_MUTED, text);
    }
}

static void bar(wg_ui *ui, const wg_timed_step *step, wg_lane lane, wg_rect lanes, double span)
{
    double from = lane == WG_LANE_CPU ? step->called : step->began;
    double to = lane == WG_LANE_CPU ? step->returned : step->ended;
    double left = round(lanes.width * from / span), right = round(lanes.width * fmin(to / span, 1));
    wg_rect rect = {lanes.x + left, lanes.y + (int)lane * wg_dp(LANE_HEIGHT) + wg_dp(3),
                    fmax(right - left - 1, wg_dp(3)), wg_dp(LANE_HEIGHT - 6)};
    wg_gui_fill(rect, colour_of(step), wg_dp(3));
    wg_style style = {.font = WG_FONT_SMALL,
                      .colour = step->work == WG_WORK_WAIT ? wg_theme.prose : wg_theme.on_accent};
    const char *labels[] = {WG_UI_TEXT(ui, "%s · %s", step->name, step->call), step->name};
    for (int i = 0; i < WG_COUNT(labels); i++)
        if (wg_label_width(style.font, labels[i]) + wg_dp(10) <= rect.width) {
            wg_label(wg_rect_inset(rect, wg_dp(5), 0), style, labels[i]);
            break;
        }
    if (wg_gui_area(lane_name(ui, lane), wg_rect_inset(rect, -wg_dp(2), 0)).hovered)
        wg_tooltip(
            WG_UI_TEXT(ui, "%s: `%s`\n%s on %s%s", step->name, step->call,
                       wg_ui_seconds(ui, to - from), lane_name(ui, lane),
                       step->calls > 1 ? WG_UI_TEXT(ui, ", in %d launches", step->calls) : ""));
}

static void draw_lanes(wg_ui *ui, const wg_timed_frame *frame, wg_rect *rect)
{
    wg_rect lanes = wg_rect_cut_top(rect, WG_LANE_COUNT * wg_dp(LANE_HEIGHT));
    wg_rect labels = wg_rect_cut_top(rect, wg_dp(ROW_HEIGHT));
    wg_rect names = wg_rect_cut_left(&lanes, wg_dp(LANE_NAME));
    double span = span_of(frame);
    wg_gui_fill(lanes, wg_theme.stage, wg_dp(4));
    axis(ui, lanes, labels, span);
    for (int lane = 0; lane < WG_LANE_COUNT; lane++)
        wg_label(wg_rect_cut_top(&names, wg_dp(LANE_HEIGHT)), (wg_style){.font = WG_FONT_SMALL},
                 lane_name(ui, (wg_lane)lane));
    // From the right, so that a long wait does not cover the short call before it.
    for (int i = frame->count - 1; i >= 0; i--) {
        const wg_timed_step *step = &frame->steps[i];
        wg_gui_push_id(i);
        bar(ui, step, WG_LANE_CPU, lanes, span);
        if (step->lane != WG_LANE_CPU)
            bar(ui, step, step->lane, lanes, span);
        wg_gui_pop_id();
    }
}

static void table_row(wg_rect row, const char *const cells[5], bool is_head)
{
    static const double shares[5] = {0.19, 0.39, 0.145, 0.145, 0.13};
    double width = row.width - wg_dp(12); // clear of the scroll bar
    for (int i = 0; i < WG_COUNT(shares); i++) {
        wg_style style = {is_head || i != 1 ? WG_FONT_SMALL : WG_FONT_MONO_SMALL,
                          is_head  ? wg_theme.muted
                          : i == 1 ? wg_theme.code
                                   : wg_theme.text,
                          i < 2 ? WG_ALIGN_LEFT : WG_ALIGN_RIGHT, false};
        wg_label(wg_rect_cut_left(&row, round(width * shares[i])), style, cells[i]);
    }
}

// Steps of one name are added up in the row of the first.
static void step_row(wg_ui *ui, const wg_timed_frame *frame, int index)
{
    const wg_timed_step *first = &frame->steps[index];
    double calling = 0, working = 0;
    size_t bytes = 0;
    int calls = 0;
    for (const wg_timed_step *step = frame->steps; step < frame->steps + frame->count; step++) {
        if (step->work != first->work || strcmp(step->name, first->name) != 0)
            continue;
        if (step < first)
            return;
        calling += step->returned - step->called;
        working += step->ended - step->began;
        bytes += step->bus_bytes;
        calls += step->calls;
    }
    wg_rect row = wg_gui_row(wg_dp(ROW_HEIGHT));
    wg_rect swatch = wg_rect_cut_left(&row, wg_dp(18));
    wg_gui_fill((wg_rect){swatch.x, swatch.y + wg_dp(6), wg_dp(10), wg_dp(10)}, colour_of(first),
                wg_dp(2));
    const char *cells[] = {calls > 1 ? WG_UI_TEXT(ui, "%s ×%d", first->name, calls) : first->name,
                           first->call, wg_ui_seconds(ui, calling),
                           first->lane != WG_LANE_CPU ? wg_ui_seconds(ui, working) : "",
                           bytes ? wg_tool_bytes(ui, bytes) : ""};
    table_row(row, cells, false);
}

static void table(wg_ui *ui, const wg_timed_frame *frame, wg_rect rect)
{
    wg_gui_region_begin("steps", rect, (wg_gui_region){.scrolls = true});
    wg_rect head = wg_gui_row(wg_dp(ROW_HEIGHT));
    wg_rect_cut_left(&head, wg_dp(18));
    table_row(head, (const char *[]){"Step", "Call", "Calling", "Working", "Bus"}, true);
    for (int i = 0; i < frame->count; i++)
        step_row(ui, frame, i);
    wg_gui_region_end();
}

static void priced_path_button(wg_ui *ui, wg_path path, wg_rect rect)
{
    const wg_timed_frame *frame = wg_timeline_frame(ui->tools->timeline, path);
    const char *name = wg_path_names[path];
    wg_ui_path_button(
        ui, path, frame ? WG_UI_TEXT(ui, "%s %s", name, wg_ui_seconds(ui, frame->handover)) : name,
        rect);
}

static void path_row(wg_ui *ui, wg_path path, double longest, wg_rect row)
{
    const wg_timed_frame *frame = wg_timeline_frame(ui->tools->timeline, path);
    wg_ui_path_button(ui, path, wg_path_names[path],
                      wg_rect_inset(wg_rect_cut_left(&row, wg_dp(66)), 0, wg_dp(2)));
    wg_rect_cut_left(&row, wg_dp(10));
    if (!frame) {
        bool in_use = path == wg_surface_path(ui->player->surface, NULL);
        bool is_refused = *wg_surface_refusal(ui->player->surface, path) != '\0';
        wg_label(row, WG_MUTED,
                 in_use       ? "…"
                 : is_refused ? "not possible here"
                              : "click to measure");
        return;
    }
    wg_label(wg_rect_cut_right(&row, wg_dp(66)),
             (wg_style){.font = WG_FONT_SMALL, .align = WG_ALIGN_RIGHT},
             wg_ui_seconds(ui, frame->handover));
    wg_tool_bar(wg_rect_inset(row, 0, wg_dp(8)), longest > 0 ? frame->handover / longest : 0,
                frame->bus_bytes ? wg_theme.warning : wg_theme.code);
}

static void paths(wg_ui *ui, const wg_timed_frame *frame, wg_rect rect)
{
    double longest = 0;
    for (int path = 0; path < WG_PATH_COUNT; path++) {
        const wg_timed_frame *each = wg_timeline_frame(ui->tools->timeline, (wg_path)path);
        longest = fmax(longest, each ? each->handover : 0);
    }
    rect = wg_tool_card(rect,
                        WG_UI_TEXT(ui, "Kernel to screen, %d x %d", frame->width, frame->height));
    wg_rect_cut_top(&rect, wg_dp(2));
    for (int path = 0; path < WG_PATH_COUNT; path++)
        path_row(ui, (wg_path)path, longest, wg_rect_cut_top(&rect, wg_dp(28)));
    const char *reason;
    wg_surface_path(ui->player->surface, &reason);
    wg_rect note = wg_rect_cut_top(&rect, wg_dp(24));
    if (*reason && wg_gui_area("reason", rect).rested)
        wg_tooltip(reason);
    wg_label(note,
             (wg_style){.font = WG_FONT_SMALL,
                        .colour = frame->bus_bytes ? wg_theme.warning : wg_theme.prose},
             frame->bus_bytes ? WG_UI_TEXT(ui, "%s cross the bus each frame",
                                           wg_tool_bytes(ui, frame->bus_bytes))
             : wg_device_describe(ui->player->device)->backend == WG_BACKEND_CUDA
                 ? "No pixel crosses the bus"
                 : "The other paths need a GPU");
}

static void probe_warning(wg_ui *ui, wg_rect row)
{
    wg_gui_fill(row, wg_faded(wg_theme.warning, 0.1), wg_dp(WG_ROUNDING));
    wg_button_look off = {.text = "Turn it off"};
    if (wg_button("unprobed", wg_rect_cut_right(&row, wg_button_width(off)), off))
        wg_ui_set_overlay(ui, (wg_overlay_choice){0});
    wg_label(wg_rect_inset(row, wg_dp(10), 0),
             (wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.warning},
             "These times include the overlay's probes");
}

void wg_ui_timeline_view(wg_ui *ui, wg_rect rect)
{
    const wg_timeline *timeline = ui->tools->timeline;
    if (!timeline || wg_timeline_is_measuring(timeline))
        wg_gui_redraw_in(0.02);
    const wg_timed_frame *frame = timeline ? wg_timeline_latest(timeline) : NULL;
    if (!frame) {
        wg_tool_message(rect, wg_theme.muted, "Waiting for a frame…");
        return;
    }
    rect = wg_rect_inset(rect, wg_dp(WG_PADDING), wg_dp(10));
    draw_lanes(ui, frame, &rect);
    wg_rect_cut_top(&rect, wg_dp(4));
    if (rect.width >= wg_dp(760)) {
        paths(ui, frame, wg_rect_cut_right(&rect, wg_dp(260)));
        wg_rect_cut_right(&rect, wg_dp(20));
    } else {
        wg_rect row = wg_rect_cut_bottom(&rect, wg_dp(WG_ROW_HEIGHT));
        for (int path = 0; path < WG_PATH_COUNT; path++)
            priced_path_button(ui, (wg_path)path,
                               wg_rect_column(row, path, WG_PATH_COUNT, wg_dp(4)));
        wg_rect_cut_bottom(&rect, wg_dp(4));
    }
    if (ui->player->lens.overlay.is_probed)
        probe_warning(ui, wg_rect_cut_top(&rect, wg_dp(26)));
    table(ui, frame, rect);
}
