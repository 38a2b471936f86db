// A slice as a table of numbers, with its indices along the edges. One dimension runs downwards,
// so that arrays side by side line up, and is folded into rows where it is too long for that.
#include <math.h>
#include <string.h>

#include "device/element.h"
#include "widgets/view_state.h"

enum { DIGITS = 5, MOST_CHANNELS = 16, LOWEST_ROW = 22, HIGHEST_ROW = 52, WIDEST_CELL = 120 };

typedef struct {
    wg_grid grid;
    wg_font font;
    int channels;
    bool folded; // the grid's rows are runs of one long row
    double ruler_width, ruler_height;
} table;

static bool fetch(wg_view *view, const wg_array *array, bool changed, wg_stream *stream,
                  wg_error *error)
{
    return !changed ||
           (wg_stream_range(stream, array, view->ranges_on_device, error) &&
            wg_view_fetch_ranges(&view->range, view->ranges_on_device, 1, stream, error));
}

// It only grows, so that columns hold still while the numbers change.
static size_t longest_number(wg_view *view, int channels)
{
    wg_box box = view->cells.box;
    size_t *letters = &view->table.letters;
    for (int i = 0; i < box.width * box.height * channels; i++) {
        int cell = i / channels;
        wg_numeral numeral = wg_cells_numeral(&view->cells, box.x + cell % box.width,
                                              box.y + cell / box.width, i % channels, DIGITS);
        *letters = WG_MAX(*letters, strlen(numeral.text));
    }
    return WG_MAX(*letters, 2);
}

static double letters_wide(wg_font font, size_t letters)
{
    return ceil((double)letters * wg_gui_text_width(font, "0", 1)) + wg_dp(10);
}

// The fewest columns that show all of it, or else the most that fit.
static int fold(int count, double rows, double columns)
{
    static const int rounds[] = {2, 4, 5, 8, 10, 16, 20, 32};
    int chosen = 1;
    for (int i = 0; i < WG_COUNT(rounds) && ceil((double)count / chosen) > rows; i++)
        if (rounds[i] <= columns && (count % rounds[i] == 0 || count > 64 || rounds[i] % 5))
            chosen = rounds[i];
    return chosen;
}

static double clamped(double value, double low, double high)
{
    return floor(fmax(fmin(value, high), low));
}

static table lay_out(wg_view *view, wg_rect rect)
{
    const wg_array *layout = &view->layout;
    table t = {.channels = WG_MIN(layout->channels, MOST_CHANNELS), .folded = layout->height == 1};
    size_t letters = longest_number(view, t.channels);
    int last = (t.folded ? layout->width : layout->height) - 1;
    t.ruler_width = letters_wide(WG_FONT_MONO_SMALL, strlen(wg_numeral_of(last, 0).text));
    double width = rect.width - t.ruler_width, header = wg_dp(LOWEST_ROW);
    double narrowest = t.channels * letters_wide(WG_FONT_MONO_SMALL, letters);

    int columns = layout->width, rows = layout->height;
    if (t.folded) {
        columns = fold(layout->width, floor(rect.height / header) - 1, width / narrowest);
        rows = last / columns + 1;
    }
    t.ruler_height = t.folded && columns == 1 ? 0 : header;
    double cell_width = clamped(width / columns, narrowest, t.channels * wg_dp(WIDEST_CELL));
    double cell_height = clamped((rect.height - t.ruler_height) / rows, header, wg_dp(HIGHEST_ROW));
    t.font = cell_width >= t.channels * letters_wide(WG_FONT_MONO, letters) ? WG_FONT_MONO
                                                                            : WG_FONT_MONO_SMALL;

    wg_rect room = wg_rect_centred(rect, fmin(t.ruler_width + columns * cell_width, rect.width),
                                   fmin(t.ruler_height + rows * cell_height, rect.height));
    wg_rect_cut_left(&room, t.ruler_width);
    wg_rect_cut_top(&room, t.ruler_height);
    wg_rect screen = {room.x, room.y, columns * cell_width, rows * cell_height};
    t.grid = (wg_grid){screen, room, columns, rows, false};
    return t;
}

static void scroll(wg_point *offset, wg_grid *grid, wg_gui_touch touch)
{
    wg_point most = {grid->screen.width - grid->room.width,
                     grid->screen.height - grid->room.height};
    double wheel = touch.wheel * wg_dp(3 * LOWEST_ROW);
    offset->x = clamped(offset->x - touch.moved.x - (most.y > 0 ? 0 : wheel), 0, most.x);
    offset->y = clamped(offset->y - touch.moved.y - wheel, 0, most.y);
    grid->screen.x -= offset->x;
    grid->screen.y -= offset->y;
}

// The element that a cell shows; false for the cells after the last one.
static bool element_in(const wg_view *view, const table *t, int column, int row, wg_box *element)
{
    int64_t x = t->folded ? (int64_t)row * t->grid.width + column : column;
    *element = (wg_box){(int)WG_MIN(x, view->layout.width - 1), t->folded ? 0 : row,
                        view->need.slice, 1, 1};
    return x < view->layout.width;
}

static void ask_for(wg_view *view, const table *t, wg_box visible)
{
    wg_box first, last;
    element_in(view, t, visible.x, visible.y, &first);
    element_in(view, t, visible.x + visible.width - 1, visible.y + visible.height - 1, &last);
    if (!wg_box_holds(view->cells.box, first) || !wg_box_holds(view->cells.box, last))
        view->need.cells =
            (wg_box){first.x, first.y, first.z, last.x - first.x + 1, last.y - first.y + 1};
}

// A faint wash lets the eye find the pattern.
static wg_rgba wash(const wg_view *view, double value)
{
    if (!isfinite(value))
        return wg_paint_not_finite(value);
    wg_range limits = wg_view_limits(view);
    double level = limits.max != limits.min ? (value - limits.min) / (limits.max - limits.min) : 0;
    int entry = (int)clamped(255 * level, 0, 255);
    return view->palette.colormap ? wg_faded(wg_colormap_entry(view->palette.colormap, entry), 0.3)
                                  : wg_faded(wg_theme.accent, 0.03 + 0.3 * entry / 255);
}

static void draw_numbers(const wg_view *view, const table *t, wg_rect cell, wg_box element,
                         bool washes)
{
    for (int channel = 0; channel < t->channels; channel++) {
        wg_rect part = wg_rect_column(cell, channel, t->channels, 0);
        double value = wg_cells_get(&view->cells, element.x, element.y, channel);
        wg_style style = {.font = t->font, .align = WG_ALIGN_RIGHT};
        if (!isfinite(value))
            style.colour = washes ? wg_theme.stage : wg_paint_not_finite(value);
        double spare = part.width - letters_wide(t->font, view->table.letters);
        if (washes)
            wg_gui_fill(part, wash(view, value), wg_dp(3));
        wg_label(wg_rect_inset(part, floor(fmax(spare, 0) / 2) + wg_dp(3), 0), style,
                 wg_cells_numeral(&view->cells, element.x, element.y, channel, DIGITS).text);
    }
}

// The overlay goes under the numbers, one row at a time, since a folded table is not its shape.
static void draw_overlay_row(const wg_view *view, const table *t, int row, wg_surface *overlay)
{
    wg_rect line = wg_grid_rect(t->grid, (wg_box){0, row, 0, t->grid.width, 1}),
            all = t->grid.screen;
    if (t->folded)
        all = (wg_rect){line.x - row * line.width, line.y,
                        line.width * view->layout.width / t->grid.width, line.height};
    wg_draw_surface(
        overlay, (wg_placement){.screen = all, .clip = wg_rect_inset(line, 0, 1), .blend = true});
}

static void draw_cells(const wg_view *view, const table *t, wg_box visible, wg_surface *overlay)
{
    for (int row = visible.y; row < visible.y + visible.height; row++) {
        if (overlay)
            draw_overlay_row(view, t, row, overlay);
        wg_box element;
        for (int column = visible.x;
             column < visible.x + visible.width && element_in(view, t, column, row, &element);
             column++) {
            wg_rect cell = wg_rect_inset(wg_grid_cell(t->grid, column, row), 1, 1);
            wg_gui_fill(wg_rect_inset(cell, overlay ? wg_dp(2) : 0, overlay ? wg_dp(2) : 0),
                        wg_faded(wg_theme.card, overlay ? 0.55 : 1), wg_dp(3));
            if (wg_box_holds(view->cells.box, element))
                draw_numbers(view, t, cell, element, !overlay);
        }
    }
}

static void draw_rulers(const table *t, wg_box visible)
{
    wg_rect room = t->grid.room;
    wg_rect left = {room.x - t->ruler_width, room.y, t->ruler_width - wg_dp(7), room.height};
    wg_rect top = {room.x, room.y - t->ruler_height, room.width, t->ruler_height};
    wg_style style = {
        .font = WG_FONT_MONO_SMALL, .colour = wg_theme.faint, .align = WG_ALIGN_RIGHT};
    wg_gui_clip_begin(left);
    for (int row = visible.y; row < visible.y + visible.height; row++) {
        wg_rect cell = wg_grid_cell(t->grid, 0, row);
        wg_labelf((wg_rect){left.x, cell.y, left.width, cell.height}, style, "%d",
                  t->folded ? row * t->grid.width : row);
    }
    wg_gui_clip_end();
    style.align = WG_ALIGN_CENTRE;
    wg_gui_clip_begin(top);
    for (int column = visible.x; column < visible.x + visible.width; column++) {
        wg_rect cell = wg_grid_cell(t->grid, column, 0);
        wg_labelf((wg_rect){cell.x, top.y, cell.width, top.height}, style, "%s%d",
                  t->folded ? "+" : "", column);
    }
    wg_gui_clip_end();
}

static void draw_scroll_bars(wg_grid grid)
{
    wg_rect room = grid.room, all = grid.screen;
    double thickness = wg_dp(4), shortest = wg_dp(24);
    if (all.height > room.height) {
        double length = fmax(room.height * room.height / all.height, shortest);
        double y = room.y + (room.y - all.y) / (all.height - room.height) * (room.height - length);
        wg_gui_fill((wg_rect){room.x + room.width + thickness, y, thickness, length},
                    wg_theme.faint, thickness / 2);
    }
    if (all.width > room.width) {
        double length = fmax(room.width * room.width / all.width, shortest);
        double x = room.x + (room.x - all.x) / (all.width - room.width) * (room.width - length);
        double y = room.y + fmin(room.height, all.height) + thickness;
        wg_gui_fill((wg_rect){x, y, length, thickness}, wg_theme.faint, thickness / 2);
    }
}

static void draw_marks(const wg_view *view, const table *t, wg_view_decor decor)
{
    for (int i = 0; i < decor.mark_count; i++) {
        wg_box at = wg_view_element(view, decor.marks[i].index);
        if (at.z == view->need.slice)
            wg_grid_mark(t->grid, t->folded ? at.x % t->grid.width : at.x,
                         t->folded ? at.x / t->grid.width : at.y, decor.marks[i].colour);
    }
}

static bool draw(wg_view *view, wg_rect rect, wg_view_decor decor, wg_gui_touch *touch,
                 size_t *index)
{
    table t = lay_out(view, rect);
    *touch = wg_gui_area("table", t.grid.room);
    wg_gui_keep_wheel();
    scroll(&view->table.scroll, &t.grid, *touch);
    wg_box visible = wg_grid_visible(t.grid), element = {0};
    if (visible.width < 1)
        return false;
    ask_for(view, &t, visible);
    draw_rulers(&t, visible);
    draw_scroll_bars(t.grid);

    wg_gui_clip_begin(t.grid.room);
    draw_cells(view, &t, visible, decor.overlay);
    wg_view_draw_patches(view, t.grid, decor);
    draw_marks(view, &t, decor);
    int column = 0, row = 0;
    bool hovered = touch->hovered && wg_grid_pick(t.grid, touch->mouse, &column, &row) &&
                   element_in(view, &t, column, row, &element);
    if (hovered)
        wg_grid_mark(t.grid, column, row, wg_theme.text);
    wg_gui_clip_end();
    *index = wg_view_index(view, element.x, element.y);
    return hovered;
}

const wg_view_table wg_table_view = {fetch, draw, .has_slices = true};
