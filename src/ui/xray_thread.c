// The inspector: the picked element, and the thread that wrote it.
#include <math.h>
#include <string.h>

#include "ui/state.h"
#include "widgets/cells.h"

enum { LOUPE_HEIGHT = 150, LEAST_LOUPE_HEIGHT = 80, LOUPE_CELLS = 18, MOST_LOUPE_CELLS = 72 };
// TEXT_HEIGHT is all but the loupe, down to the first of the reads.
enum { FACT_HEIGHT = 23, NAME_WIDTH = 76, TEXT_HEIGHT = 404 };

static const char *element_name(wg_ui *ui, const wg_plan *plan, const wg_xray_request *request)
{
    const int *at = request->at;
    if (request->array == WG_XRAY_CANVAS)
        return WG_UI_TEXT(ui, "Pixel %d, %d", at[0], at[1]);
    if (request->array >= plan->buffers.count)
        return "";
    wg_array layout = wg_array_resolve(wg_engine_buffer(ui->player->engine, request->array));
    return wg_ui_element_name(ui, plan->buffers.items[request->array].name, &layout,
                              (wg_box){at[0], at[1], at[2], 1, 1});
}

// True when the user closes it.
static bool heading(wg_ui *ui, const wg_plan *plan, const wg_inspection *found)
{
    const wg_question *question = &ui->player->lens.inspection;
    wg_space(-12);
    wg_rect row =
        wg_heading(element_name(ui, plan, found ? &question->answered : &question->request));
    wg_button_look close = {
        .icon = WG_ICON_CLOSE, .help = "Close the inspector (Esc)", .quiet = true};
    bool closes = wg_button("close", wg_rect_cut_right(&row, row.height), close);
    if (found && found->value.data) {
        wg_text value = {0};
        wg_text_add(&value, "= ");
        wg_cells_describe(
            &(wg_cells){.box = {0, 0, 0, 1, 1}, .values = wg_array_resolve(found->value)}, 0, 0,
            &value);
        wg_style style = {.font = WG_FONT_MONO_SMALL, .verbatim = true};
        wg_rect_cut_left(&row, wg_dp(8));
        if (wg_label_width(style.font, value.data) <= row.width)
            wg_label(row, style, value.data);
        else
            wg_paragraph(style, value.data);
        wg_text_free(&value);
    }
    return closes;
}

// Around the whole block where that is compact, so that picking within it moves nothing.
static wg_grid loupe_grid(const wg_ui *ui, wg_rect room, wg_box pixel)
{
    wg_box box = ui->xray.dossier.bounds;
    if (WG_MAX(box.width, box.height) > MOST_LOUPE_CELLS)
        box = pixel;
    double cell = floor(
        fmin(room.height / WG_MAX(box.height + 2, LOUPE_CELLS), room.width / (box.width + 2)));
    wg_grid grid = ui->magnifier.grid;
    grid.room = room;
    grid.screen = (wg_rect){0, 0, fmax(cell, 2) * grid.width, fmax(cell, 2) * grid.height};
    wg_point centre = wg_rect_centre(wg_grid_rect(grid, box)), middle = wg_rect_centre(room);
    grid.screen.x = round(middle.x - centre.x);
    grid.screen.y = round(middle.y - centre.y);
    return grid;
}

static void loupe(wg_ui *ui, const wg_inspection *found, double height)
{
    const wg_question *question = &ui->player->lens.inspection;
    if (question->answered.array != WG_XRAY_CANVAS || !ui->canvas.width)
        return;
    wg_rect room = wg_gui_row(height);
    wg_space(WG_GAP);
    wg_gui_fill(room, wg_theme.stage, 0);
    if (!wg_ui_answer_fits_canvas(ui, question))
        return;
    wg_grid grid = loupe_grid(ui, room, wg_element_of(&question->layout, found->index));
    wg_gui_touch touch = wg_gui_area("loupe", room);
    wg_gui_clip_begin(room);
    wg_draw_surface(ui->player->surface,
                    (wg_placement){.screen = grid.screen, .bottom_up = grid.bottom_up});
    wg_ui_decorate_canvas(ui, grid);
    int x, y;
    if (touch.hovered && wg_grid_pick(grid, touch.mouse, &x, &y))
        wg_grid_mark(grid, x, y, wg_theme.muted);
    wg_gui_clip_end();
    wg_ui_pick_pixel(ui, grid, touch);
}

// `key` is the colour in which the stage outlines it, or none. Returns the room of the aside.
static wg_rect fact(const char *name, wg_rgba key, const char *value, const char *aside)
{
    wg_rect row = wg_gui_row(wg_dp(FACT_HEIGHT));
    wg_rect swatch = wg_rect_cut_left(&row, wg_dp(10));
    if (key.a)
        wg_gui_outline(wg_rect_centred(swatch, swatch.width, swatch.width), key, 0, wg_dp(2));
    wg_rect_cut_left(&row, wg_dp(8));
    wg_label(wg_rect_cut_left(&row, wg_dp(NAME_WIDTH)), WG_MUTED, name);
    wg_label(wg_rect_cut_left(&row, wg_label_width(WG_FONT_MONO, value) + wg_dp(8)),
             (wg_style){.font = WG_FONT_MONO, .colour = key}, value);
    wg_label(row, (wg_style){.font = WG_FONT_MONO_SMALL, .colour = wg_theme.muted}, aside);
    return row;
}

static void further_fact(wg_rect *row, const char *name, int value)
{
    wg_rect_cut_left(row, wg_dp(16));
    wg_label(wg_rect_cut_left(row, wg_label_width(WG_FONT_SMALL, name) + wg_dp(8)), WG_MUTED, name);
    wg_labelf(wg_rect_cut_left(row, wg_dp(32)), (wg_style){.font = WG_FONT_MONO}, "%d", value);
}

static const char *triple(wg_ui *ui, const int index[3])
{
    return WG_UI_TEXT(ui, "%d, %d, %d", index[0], index[1], index[2]);
}

static const char *of_size(wg_ui *ui, const int size[3])
{
    return WG_UI_TEXT(ui, "of %d×%d×%d", size[0], size[1], size[2]);
}

static void facts(wg_ui *ui, const wg_inspection *found, bool briefly)
{
    const wg_thread *t = &found->writer;
    const int *size = t->block_size;
    wg_rgba plain = {0};
    fact("blockIdx", wg_theme.code, triple(ui, t->block), of_size(ui, t->grid));
    fact("threadIdx", wg_theme.text, triple(ui, t->thread), of_size(ui, size));
    const char *id = WG_UI_TEXT(ui, "%d", t->id);
    const char *sum = WG_UI_TEXT(ui, "= %d + %d*%d + %d*%d*%d", t->thread[0], t->thread[1], size[0],
                                 t->thread[2], size[0], size[1]);
    if (briefly) {
        fact("thread ID", plain, id, sum);
        wg_rect rest = fact("warp", wg_theme.warning, WG_UI_TEXT(ui, "%d", t->warp), "");
        further_fact(&rest, "lane", t->lane);
        if (found->sm >= 0)
            further_fact(&rest, "SM", found->sm);
        return;
    }
    fact("thread ID", plain, id, "= x + y*Dx + z*Dx*Dy");
    fact("", plain, WG_UI_TEXT(ui, "%*s", (int)strlen(id), ""), sum);
    fact("warp", wg_theme.warning, WG_UI_TEXT(ui, "%d", t->warp),
         WG_UI_TEXT(ui, "= %d / 32", t->id));
    fact("lane", plain, WG_UI_TEXT(ui, "%d", t->lane), WG_UI_TEXT(ui, "= %d %% 32", t->id));
    if (found->sm >= 0)
        fact("SM", plain, WG_UI_TEXT(ui, "%d", found->sm), "");
    else
        fact("SM", plain, "—", "a CPU has none");
}

static void writer(wg_ui *ui, const wg_inspection *found, bool briefly)
{
    const wg_question *question = &ui->player->lens.inspection;
    const char *when = wg_engine_is_animated(ui->player->engine)
                           ? WG_UI_TEXT(ui, ", in frame %lld", (long long)question->frame.number)
                           : "";
    if (!found->writes) {
        wg_paragraph(WG_MUTED,
                     WG_UI_TEXT(ui, "No thread wrote it%s. %s", when,
                                question->answered.array == WG_XRAY_CANVAS
                                    ? "Does the grid cover the whole canvas?"
                                    : "Click an element of an array that a kernel writes."));
        return;
    }
    facts(ui, found, briefly);
    wg_space(WG_GAP);
    const char *times = found->writes > 1 ? WG_UI_TEXT(ui, " %d times, last", found->writes) : "";
    wg_paragraph(WG_MUTED, WG_UI_TEXT(ui, "Written%s by `%s` at %s%s", times, found->kernel,
                                      wg_ui_place_name(ui, found->place), when));
    wg_space(2);
    wg_ui_quote_line(ui, found->place, wg_theme.accent);
    wg_ui_reads(ui, found);
}

// The loupe takes the room that the text leaves, and on a short panel comes after it.
static void answer(wg_ui *ui, const wg_inspection *found)
{
    double spare = fmin(ui->body_height - wg_dp(TEXT_HEIGHT), wg_dp(LOUPE_HEIGHT));
    bool is_short = spare < wg_dp(LEAST_LOUPE_HEIGHT);
    if (!is_short)
        loupe(ui, found, spare);
    writer(ui, found, is_short);
    if (is_short) {
        wg_space(WG_GAP);
        loupe(ui, found, wg_dp(LOUPE_HEIGHT));
    }
    if (found->writes)
        wg_ui_shared_memory(ui, found);
}

void wg_ui_inspector_section(wg_ui *ui, const wg_plan *plan)
{
    const wg_question *question = &ui->player->lens.inspection;
    ui->xray.is_drawn = true;
    wg_lens_expect_click(ui->player);
    if (!question->open) {
        wg_paragraph((wg_style){.colour = wg_theme.prose},
                     plan->canvas.used
                         ? "Click any pixel to meet the thread that wrote it. The wheel magnifies "
                           "the picture, with Ctrl if the scene uses it."
                         : "Click any element of an array to meet the thread that wrote it.");
        return;
    }
    const wg_inspection *found = wg_inspection_of(ui->player);
    wg_space(-4);
    wg_ui_overlay_menu(ui);
    wg_space(-4);
    bool closes = heading(ui, plan, found);
    if (wg_ui_question_status(ui, question))
        answer(ui, found);
    if (closes)
        wg_ui_close_inspector(ui);
}
