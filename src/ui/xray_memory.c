// The inspector's second half: what the thread read, and its block's shared memory.
#include <math.h>

#include "ui/state.h"

enum { READS_LISTED = 4, VIEW_HEIGHT = 250 };

const char *wg_ui_element_name(wg_ui *ui, const char *name, const wg_array *layout, wg_box element)
{
    if (layout->depth > 1)
        return WG_UI_TEXT(ui, "%s[%d][%d][%d]", name, element.z, element.y, element.x);
    return layout->height > 1 ? WG_UI_TEXT(ui, "%s[%d][%d]", name, element.y, element.x)
                              : WG_UI_TEXT(ui, "%s[%d]", name, element.x);
}

static void draw_view(wg_view *view, wg_view_decor decor)
{
    wg_rect rect = wg_gui_row(wg_dp(VIEW_HEIGHT));
    wg_space(WG_GAP);
    wg_view_draw(view, rect, decor);
    wg_gui_outline(rect, wg_theme.line, wg_dp(10), wg_dp(1));
    if (wg_view_is_stale(view))
        wg_gui_redraw_in(0.01);
}

static void list_reads(wg_ui *ui, const wg_inspection *found, const wg_read_array *array)
{
    const wg_read *first = &array->first;
    wg_array layout = first->is_texture ? wg_engine_texels(ui->player->engine, first->array)
                      : first->array == WG_XRAY_CANVAS
                          ? ui->player->lens.inspection.frame.target
                          : wg_engine_buffer(ui->player->engine, first->array);
    wg_text names = {0};
    int count = 0, last_line = first->place.line;
    WG_EACH (const wg_read, read, found->reads) {
        if (!wg_reads_same_array(read, first) || layout.width < 1)
            continue;
        last_line = read->place.line;
        if (count++ < READS_LISTED)
            wg_text_printf(
                &names, "%s ",
                wg_ui_element_name(ui, read->name, &layout, wg_element_of(&layout, read->index)));
    }
    wg_text_add(&names, count > READS_LISTED ? "…" : "");
    int elements = array->patch.count;
    wg_paragraph(WG_MUTED,
                 WG_UI_TEXT(ui, "%d %s%s of `%s`, %s line %d", elements,
                            first->is_texture ? "texel" : "element", elements > 1 ? "s" : "",
                            first->name, last_line == first->place.line ? "on" : "the first on",
                            first->place.line));
    wg_paragraph(
        (wg_style){.font = WG_FONT_MONO_SMALL, .colour = array->patch.colour, .verbatim = true},
        names.data);
    wg_text_free(&names);
    wg_space(WG_GAP);
}

void wg_ui_reads(wg_ui *ui, const wg_inspection *found)
{
    const wg_dossier *dossier = &ui->xray.dossier;
    wg_heading("What it read");
    if (!found->reads.count)
        wg_paragraph(WG_MUTED, "No buffer and no texture: it worked from its arguments alone.");
    for (int i = 0; i < dossier->reads.count; i++) {
        const wg_read_array *array = &dossier->reads.items[i];
        list_reads(ui, found, array);
        wg_gui_push_id(i);
        if (array->view)
            draw_view(array->view, (wg_view_decor){.patches = &array->patch, .patch_count = 1});
        wg_gui_pop_id();
    }
    if (found->reads_left_out)
        wg_paragraph(WG_MUTED, WG_UI_TEXT(ui, "%llu later reads were not recorded.",
                                          (unsigned long long)found->reads_left_out));
}

static void choose_barrier(wg_ui *ui, const wg_inspection *found)
{
    double number = ui->xray.dossier.barrier + 1;
    wg_slider_range range = {.min = 1, .max = found->barriers.count, .step = 1};
    if (wg_slider("barrier",
                  wg_named_row("barrier", "The barriers in the order that the block passed them"),
                  range, &number)) {
        ui->xray.dossier.barrier = (int)fmin(fmax(round(number), range.min), range.max) - 1;
        wg_gui_redraw_in(0);
    }
}

void wg_ui_shared_memory(wg_ui *ui, const wg_inspection *found)
{
    const wg_dossier *dossier = &ui->xray.dossier;
    if (!found->barriers.count)
        return;
    wg_heading("Shared memory at each barrier");
    if (found->barriers.count > 1)
        choose_barrier(ui, found);
    const wg_barrier_view *barrier = &found->barriers.items[dossier->barrier];
    wg_ui_quote_line(ui, barrier->place, wg_theme.accent);
    for (int i = 0; i < WG_MIN(dossier->shared.count, barrier->arrays.count); i++) {
        wg_gui_push_id(-1 - i);
        draw_view(dossier->shared.items[i], (wg_view_decor){0});
        wg_gui_pop_id();
    }
    if (!barrier->arrays.count)
        wg_paragraph(WG_MUTED, "The kernel has no shared memory.");
    if (found->barriers_left_out)
        wg_paragraph(WG_MUTED, WG_UI_TEXT(ui, "%llu later barriers were not recorded.",
                                          (unsigned long long)found->barriers_left_out));
}
