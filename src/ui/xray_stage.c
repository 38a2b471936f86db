// The X-ray on the stage: clicks, and what is laid over the canvas and the shown buffers.
#include <math.h>
#include <string.h>

#include "ui/state.h"

void wg_ui_inspect(wg_ui *ui, int array, const int at[3])
{
    if (!ui->player->lens.inspection.open)
        ui->xray.tab_before = ui->tab;
    ui->back_to_top |= !ui->player->lens.inspection.open || !ui->xray.tab_is_open;
    wg_ui_open_tab(ui, "X-ray");
    wg_lens_inspect(ui->player, array, at);
    wg_gui_redraw_in(0);
}

bool wg_ui_close_inspector(wg_ui *ui)
{
    if (!ui->player->lens.inspection.open)
        return false;
    wg_lens_close(&ui->player->lens.inspection);
    if (ui->xray.tab_is_open)
        ui->tab = ui->xray.tab_before;
    wg_gui_redraw_in(0);
    return true;
}

void wg_ui_pick_pixel(wg_ui *ui, wg_grid grid, wg_gui_touch touch)
{
    int at[3] = {0};
    if (touch.clicked && wg_grid_pick(grid, touch.mouse, &at[0], &at[1]))
        wg_ui_inspect(ui, WG_XRAY_CANVAS, at);
}

void wg_ui_pick_element(wg_ui *ui, wg_shows_touch touch)
{
    if (touch.buffer < 0 || ui->player->switching)
        return;
    wg_lens_expect_click(ui->player);
    if (touch.element.clicked)
        wg_ui_inspect(ui, touch.buffer, touch.element.at);
}

static wg_patch one_element(wg_ui *ui, size_t index, wg_rgba colour, bool ringed)
{
    size_t *indices = WG_ARENA_NEW(&ui->frame_arena, size_t, 1);
    *indices = index;
    return (wg_patch){indices, 1, colour, 0, ringed};
}

typedef WG_LIST(wg_patch) patches;

static void add_inspection(wg_ui *ui, int array, patches *list)
{
    const wg_inspection *found = wg_inspection_of(ui->player);
    const wg_dossier *dossier = &ui->xray.dossier;
    wg_arena *arena = &ui->frame_arena;
    if (!found ||
        (array == WG_XRAY_CANVAS && !wg_ui_answer_fits_canvas(ui, &ui->player->lens.inspection)))
        return;
    bool is_inspected = array == ui->player->lens.inspection.answered.array;
    if (is_inspected) {
        WG_ARENA_PUSH(arena, *list, dossier->block);
        WG_ARENA_PUSH(arena, *list, dossier->warp);
    }
    WG_EACH (const wg_read_array, read, dossier->reads)
        if (!read->first.is_texture && read->first.array == array)
            WG_ARENA_PUSH(arena, *list, read->patch);
    if (is_inspected)
        WG_ARENA_PUSH(arena, *list, one_element(ui, found->index, wg_theme.text, false));
}

static void add_findings(wg_ui *ui, int array, patches *list)
{
    const wg_question *check = &ui->player->lens.check;
    if (!wg_lens_is_answered(ui->player, check) ||
        (array == WG_XRAY_CANVAS && !wg_ui_answer_fits_canvas(ui, check)))
        return;
    WG_EACH (const wg_finding, finding, check->report->findings)
        if (finding->has_element && finding->array == array)
            WG_ARENA_PUSH(&ui->frame_arena, *list,
                          one_element(ui, finding->index, wg_theme.error, true));
}

bool wg_ui_answer_fits_canvas(const wg_ui *ui, const wg_question *question)
{
    return question->frame.target.width == ui->canvas.width &&
           question->frame.target.height == ui->canvas.height;
}

static wg_view_decor decor_of(wg_ui *ui, int array, int slice)
{
    patches list = {0};
    add_inspection(ui, array, &list);
    add_findings(ui, array, &list);
    return (wg_view_decor){.patches = list.items,
                           .patch_count = list.count,
                           .overlay = wg_lens_layer(ui->player, array, slice)};
}

void wg_ui_decorate_shows(wg_ui *ui, const wg_plan *plan)
{
    WG_EACH (const wg_show_plan, show, plan->shows)
        wg_shows_decorate(ui->shows, show->buffer,
                          decor_of(ui, show->buffer, wg_shows_slice(ui->shows, show->buffer)));
}

void wg_ui_decorate_canvas(wg_ui *ui, wg_grid grid)
{
    wg_view_decor decor = decor_of(ui, WG_XRAY_CANVAS, 0);
    if (decor.overlay)
        wg_draw_surface(
            decor.overlay,
            (wg_placement){.screen = grid.screen, .bottom_up = grid.bottom_up, .blend = true});
    for (int i = 0; i < decor.patch_count; i++)
        wg_patch_draw(decor.patches[i], grid, 0, (size_t)grid.width * (size_t)grid.height);
}

// Up and to the right of `near`, or to whichever side has room.
static wg_rect place_label(wg_rect room, wg_rect near, double width, double height)
{
    double gap = wg_dp(26);
    wg_rect label = {near.x + near.width + gap, near.y - gap - height, width, height};
    if (label.x + width > room.x + room.width)
        label.x = near.x - gap - width;
    if (label.y < room.y)
        label.y = near.y + near.height + gap;
    label.x = round(fmax(label.x, room.x));
    label.y = round(fmin(label.y, room.y + room.height - height));
    return label;
}

static wg_point nearest_in(wg_rect rect, wg_point point)
{
    return (wg_point){fmin(fmax(point.x, rect.x), rect.x + rect.width),
                      fmin(fmax(point.y, rect.y), rect.y + rect.height)};
}

static void draw_leader(wg_rect near, wg_rect label)
{
    wg_point from = nearest_in(near, wg_rect_centre(label));
    wg_point to = nearest_in(wg_rect_inset(label, wg_dp(6), wg_dp(6)), from);
    wg_gui_line(from, to, wg_theme.stage, wg_dp(4));
    wg_gui_line(from, to, wg_theme.text, wg_dp(2));
}

static const char *short_index(wg_ui *ui, const int index[3], const int size[3])
{
    wg_text text = {0};
    wg_text_add_index(&text, index, size);
    const char *kept = wg_arena_strdup(&ui->frame_arena, text.data);
    wg_text_free(&text);
    return kept;
}

void wg_ui_name_writer(wg_ui *ui, wg_grid grid)
{
    const wg_question *question = &ui->player->lens.inspection;
    const wg_inspection *found = wg_inspection_of(ui->player);
    if (!question->open || question->request.array != WG_XRAY_CANVAS)
        return;
    const int *at = question->request.at;
    if (!found || memcmp(at, question->answered.at, sizeof question->answered.at) != 0 ||
        !wg_ui_answer_fits_canvas(ui, question)) {
        wg_grid_mark(grid, at[0], at[1], wg_theme.text);
        return;
    }
    const wg_thread *writer = &found->writer;
    const char *who = "No thread wrote this", *where = "in this frame";
    if (found->writes) {
        who = WG_UI_TEXT(ui, "Thread %s of block %s",
                         short_index(ui, writer->thread, writer->block_size),
                         short_index(ui, writer->block, writer->grid));
        where = WG_UI_TEXT(ui, "warp %d · lane %d%s · line %d", writer->warp, writer->lane,
                           found->sm >= 0 ? WG_UI_TEXT(ui, " · SM %d", found->sm) : "",
                           found->place.line);
    }
    wg_rect cell = wg_grid_cell(grid, at[0], at[1]),
            block = wg_grid_rect(grid, ui->xray.dossier.bounds);
    if (!wg_rect_contains(grid.room, wg_rect_centre(cell)))
        return;
    double width = fmax(wg_label_width(WG_FONT_STRONG, who), wg_label_width(WG_FONT_SMALL, where));
    bool is_compact = block.width < grid.room.width / 2 && block.height < grid.room.height / 2;
    wg_rect label = place_label(wg_rect_inset(grid.room, wg_dp(8), wg_dp(8)),
                                is_compact ? block : cell, width + wg_dp(24), wg_dp(56));
    draw_leader(is_compact ? block : cell, label);
    wg_gui_fill(label, wg_theme.panel, wg_dp(8));
    wg_gui_outline(label, wg_theme.text, wg_dp(8), wg_dp(1));
    label = wg_rect_inset(label, wg_dp(12), wg_dp(6));
    wg_label(wg_rect_cut_top(&label, wg_dp(23)), (wg_style){.font = WG_FONT_STRONG}, who);
    wg_label(label, WG_MUTED, where);
}

void wg_ui_xray_begin_frame(wg_ui *ui)
{
    wg_xray_ui *xray = &ui->xray;
    if (!xray->check_is_open)
        wg_lens_close(&ui->player->lens.check);
    xray->tab_is_open = xray->is_drawn;
    xray->is_drawn = xray->check_is_open = false;
    wg_dossier_update(&xray->dossier, ui->player);
}

void wg_ui_xray_free(wg_ui *ui)
{
    if (ui->player)
        wg_dossier_free(&ui->xray.dossier, ui->player->device);
    wg_arena_free(&ui->xray.lines_arena);
}
