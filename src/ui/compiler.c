// The drawer's Compiler view: what a kernel needs, and its source beside its PTX and SASS.
#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "ui/tools.h"

// Of kernels that an `if=` chooses between, the one that is running.
static int first_launched(const wg_ui *ui)
{
    const wg_lister *lister = &ui->tools->compiler.lister;
    for (int i = 0; lister->programs == ui->player->programs && i < lister->listing.kernels.count;
         i++)
        if (wg_engine_launch(ui->player->engine, lister->listing.kernels.items[i].pass).grid[0])
            return i;
    return -1;
}

static const wg_kernel_listing *pick_kernel(wg_ui *ui, wg_rect rect)
{
    wg_compiler_view *view = &ui->tools->compiler;
    const wg_scene_listing *scene = &view->lister.listing;
    wg_strings names = {0};
    WG_EACH (const wg_kernel_listing, kernel, scene->kernels)
        WG_ARENA_PUSH(&ui->frame_arena, names, kernel->name);
    assert(names.count > 0);
    int known = wg_strings_find(&names, wg_text_string(&view->kernel));
    view->is_chosen &= known >= 0;
    int index = view->is_chosen ? known : first_launched(ui);
    index = index >= 0 ? index : WG_MAX(known, 0);
    if (names.count > 1)
        view->is_chosen |= wg_menu("kernel", rect, names.items, names.count, &index);
    else
        wg_label(rect, (wg_style){.font = WG_FONT_STRONG}, names.items[0]);
    const wg_kernel_listing *kernel = &scene->kernels.items[index];
    if (index != known) {
        wg_text_clear(&view->kernel);
        wg_text_add(&view->kernel, kernel->name);
        memset(view->tops, 0, sizeof view->tops);
        view->tops[WG_PANE_SOURCE] = kernel->place.line - 2;
        view->line = 0;
    }
    return kernel;
}

typedef struct {
    const char *name, *value, *help;
    bool is_bad;
} figure;

static figure occupancy(wg_ui *ui, const wg_kernel_listing *kernel)
{
    const wg_player *player = ui->player;
    figure unknown = {"occupancy", "—", "Only a GPU can tell, once it has run the kernel", false};
    if (ui->tools->compiler.lister.programs != player->programs ||
        wg_device_is_lost(player->device))
        return unknown;
    wg_launch launch = wg_engine_launch(player->engine, kernel->pass);
    if (!launch.grid[0])
        return unknown;
    wg_kernel_usage usage = wg_module_usage(wg_engine_program(player->engine)->module, &launch);
    if (usage.occupancy < 0)
        return unknown;
    return (figure){"occupancy", WG_UI_TEXT(ui, "%.0f%%", 100 * usage.occupancy),
                    WG_UI_TEXT(ui,
                               "An SM holds %d blocks of %d threads at once. This is their share "
                               "of the most warps that it can hold.",
                               usage.resident_blocks,
                               launch.block[0] * launch.block[1] * launch.block[2]),
                    false};
}

static double figure_width(figure shown)
{
    return fmax(wg_label_width(WG_FONT_SMALL, shown.name),
                wg_label_width(WG_FONT_STRONG, shown.value));
}

static void figures(wg_ui *ui, const wg_kernel_listing *kernel, wg_rect row)
{
    const wg_scene_listing *scene = &ui->tools->compiler.lister.listing;
    wg_assembly_needs needs = kernel->needs;
    bool assembled = needs.registers >= 0;
    const figure all[] = {
        {"registers", assembled ? WG_UI_TEXT(ui, "%d", needs.registers) : "—",
         "For each thread. The more it takes, the fewer threads fit on an SM.", false},
        {"shared", assembled ? wg_tool_bytes(ui, (size_t)needs.shared_bytes) : "—",
         "Declared `__shared__`, for each block", false},
        {"spilled", assembled ? wg_tool_bytes(ui, (size_t)needs.spilled_bytes) : "—",
         WG_UI_TEXT(ui,
                    "Registers that did not fit, and are stored in slow local memory. With arrays "
                    "and calls, a thread has %d bytes of that.",
                    needs.stack_bytes),
         needs.spilled_bytes > 0},
        occupancy(ui, kernel),
        {"to PTX", wg_ui_seconds(ui, scene->ptx_seconds),
         "From source to PTX, by NVRTC, for the whole file", false},
        {"to cubin", assembled ? wg_ui_seconds(ui, scene->cubin_seconds) : "—",
         "From PTX to machine code, by `ptxas`, for the whole file", false},
    };
    double spare = row.width - (WG_COUNT(all) - 1) * wg_dp(WG_GAP);
    for (int i = 0; i < WG_COUNT(all); i++)
        spare -= figure_width(all[i]);
    for (int i = 0; i < WG_COUNT(all); i++) {
        wg_rect rect = wg_rect_cut_left(&row, figure_width(all[i]) + floor(spare / WG_COUNT(all)));
        wg_rect_cut_left(&row, wg_dp(WG_GAP));
        if (wg_gui_area(all[i].name, rect).rested)
            wg_tooltip(all[i].help);
        wg_gui_fill(rect, wg_theme.card, wg_dp(WG_ROUNDING));
        rect = wg_rect_inset(rect, wg_dp(2), wg_dp(4));
        wg_style value = {WG_FONT_STRONG, all[i].is_bad ? wg_theme.warning : wg_theme.text,
                          WG_ALIGN_CENTRE, false};
        wg_label(wg_rect_cut_top(&rect, rect.height * 0.54), value, all[i].value);
        wg_label(rect, (wg_style){WG_FONT_SMALL, wg_theme.muted, WG_ALIGN_CENTRE, false},
                 all[i].name);
    }
}

static const char *count_text(wg_ui *ui, const wg_assembly *rows)
{
    int line = ui->tools->compiler.line, all = 0, picked = 0;
    WG_EACH (const wg_assembly_row, row, *rows) {
        all += row->kind != WG_OP_NONE;
        picked += line && row->line == line;
    }
    return line ? WG_UI_TEXT(ui, "%d of %d from line %d", picked, all, line)
                : WG_UI_TEXT(ui, "%d instructions", all);
}

// For what can be done without: it is left out sooner than cut short.
static void aside(wg_rect rect, wg_align align, const char *text)
{
    if (wg_label_width(WG_FONT_SMALL, text) <= rect.width)
        wg_label(rect, (wg_style){WG_FONT_SMALL, wg_theme.muted, align, false}, text);
}

static void assembly_pane(wg_ui *ui, const wg_kernel_listing *kernel, wg_pane pane, bool alone,
                          wg_rect rect)
{
    wg_compiler_view *view = &ui->tools->compiler;
    const wg_scene_listing *scene = &view->lister.listing;
    const char *names[] = {"PTX", rect.width < wg_dp(320)
                                      ? "SASS"
                                      : WG_UI_TEXT(ui, "SASS for sm_%d", scene->architecture)};
    wg_rect head = wg_rect_cut_top(&rect, wg_dp(28));
    int index = pane == WG_PANE_SASS;
    wg_rect left = wg_rect_cut_left(&head, wg_label_width(WG_FONT_SMALL, names[1]) + wg_dp(56));
    if (!alone)
        wg_label(left, (wg_style){.font = WG_FONT_SMALL}, names[index]);
    else if (wg_tabs("stage", left, names, WG_COUNT(names), &index))
        view->shows_sass = index;
    if (pane == WG_PANE_SASS && scene->why_no_sass) {
        wg_gui_fill(rect, wg_theme.stage, wg_dp(WG_ROUNDING));
        wg_tool_message(rect, wg_theme.prose, scene->why_no_sass);
        return;
    }
    aside(head, WG_ALIGN_RIGHT,
          count_text(ui, pane == WG_PANE_SASS ? &kernel->sass : &kernel->ptx));
    wg_ui_code_pane(view, kernel, pane, rect);
}

static void legend(wg_rect row)
{
    static const char *const names[WG_OP_COUNT] = {[WG_OP_GLOBAL] = "global or texture memory",
                                                   [WG_OP_SHARED] = "shared",
                                                   [WG_OP_LOCAL] = "local",
                                                   [WG_OP_BARRIER] = "barrier or shuffle",
                                                   [WG_OP_BRANCH] = "branch"};
    for (int kind = WG_OP_COUNT - 1; names[kind]; kind--) {
        wg_label(wg_rect_cut_right(&row, wg_label_width(WG_FONT_SMALL, names[kind])),
                 (wg_style){.font = WG_FONT_SMALL, .colour = wg_op_colour((wg_op_kind)kind)},
                 names[kind]);
        wg_rect_cut_right(&row, wg_dp(16));
    }
    aside(row, WG_ALIGN_LEFT, "Click a line to follow it across.");
}

static void panes(wg_ui *ui, const wg_kernel_listing *kernel, wg_rect rect)
{
    wg_compiler_view *view = &ui->tools->compiler;
    if (view->hovered != view->now_hovered)
        wg_gui_redraw_in(0);
    view->hovered = view->now_hovered;
    view->now_hovered = 0;
    int count = rect.width > wg_dp(1300) && !view->lister.listing.why_no_sass ? 3 : 2;
    wg_rect source = wg_rect_cut_left(&rect, round(rect.width * (count == 3 ? 0.42 : 0.54)));
    wg_rect_cut_left(&rect, wg_dp(10));
    wg_label(wg_rect_cut_top(&source, wg_dp(28)), (wg_style){.font = WG_FONT_SMALL},
             wg_path_name(kernel->place.file));
    wg_ui_code_pane(view, kernel, WG_PANE_SOURCE, source);
    if (count == 2) {
        assembly_pane(ui, kernel, view->shows_sass ? WG_PANE_SASS : WG_PANE_PTX, true, rect);
        return;
    }
    assembly_pane(ui, kernel, WG_PANE_PTX, false, wg_rect_column(rect, 0, 2, wg_dp(10)));
    assembly_pane(ui, kernel, WG_PANE_SASS, false, wg_rect_column(rect, 1, 2, wg_dp(10)));
}

void wg_ui_compiler_view(wg_ui *ui, wg_rect rect)
{
    const wg_scene_listing *scene = &ui->tools->compiler.lister.listing;
    if (!wg_player_plan(ui->player))
        return;
    if (scene->error.status != WG_OK) {
        wg_tool_message(rect, wg_theme.warning,
                        WG_UI_TEXT(ui, "%s%s", scene->error.message,
                                   scene->error.status == WG_LACKING
                                       ? "\n\nThis view needs the CUDA Toolkit, but no GPU."
                                       : ""));
        return;
    }
    if (!scene->kernels.count) {
        wg_tool_message(rect, wg_theme.muted, "Compiling to PTX…");
        return;
    }
    rect = wg_rect_inset(rect, wg_dp(WG_PADDING), wg_dp(WG_GAP));
    wg_rect_cut_top(&rect, wg_dp(4));
    wg_rect top = wg_rect_cut_top(&rect, wg_dp(48));
    wg_rect name = wg_rect_cut_left(&top, fmin(wg_dp(220), round(top.width * 0.18)));
    wg_rect_cut_left(&top, wg_dp(12));
    const wg_kernel_listing *kernel = pick_kernel(ui, wg_rect_inset(name, 0, wg_dp(9)));
    figures(ui, kernel, top);
    wg_rect_cut_top(&rect, wg_dp(4));
    legend(wg_rect_cut_bottom(&rect, wg_dp(22)));
    wg_rect_cut_bottom(&rect, wg_dp(4));
    panes(ui, kernel, rect);
}
