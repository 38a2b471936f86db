#include "widgets/board.h"

#include <math.h>

#include "widgets/view_state.h"

enum { SPACING = 10, SIGN_WIDTH = 40 };

static bool echoes_hover(const wg_board *board, int index)
{
    if (!board->hovered.hovered || board->hovered_tile >= board->tiles.count ||
        board->hovered_tile == index)
        return false;
    const wg_array *a = &board->tiles.items[board->hovered_tile].view->layout;
    const wg_array *b = &board->tiles.items[index].view->layout;
    return a->width == b->width && a->height == b->height && a->depth == b->depth;
}

static wg_view_touch draw_tile(wg_board *board, int index, wg_rect rect)
{
    wg_tile *tile = &board->tiles.items[index];
    wg_view_decor decor = tile->decor;
    tile->decor = (wg_view_decor){0};
    wg_view_mark echo = {board->hovered.index, wg_theme.muted};
    if (!decor.mark_count && echoes_hover(board, index)) {
        decor.marks = &echo;
        decor.mark_count = 1;
    }
    wg_gui_push_id(index);
    wg_view_touch touch = wg_view_draw(tile->view, rect, decor);
    wg_gui_pop_id();
    if (wg_view_is_stale(tile->view))
        wg_gui_redraw_in(0.01);
    return touch;
}

static void draw_sign(wg_rect before, const char *sign)
{
    wg_style style = {
        .font = WG_FONT_TITLE, .colour = wg_theme.on_accent, .align = WG_ALIGN_CENTRE};
    wg_rect gap = {before.x + before.width, before.y, wg_dp(SIGN_WIDTH), before.height};
    wg_rect_cut_top(&gap, wg_dp(WG_ROW_HEIGHT + 8)); // a heading
    wg_gui_disc(wg_rect_centre(gap), gap.width / 2 - wg_dp(4), wg_theme.accent);
    gap.y -= wg_dp(1.5);
    wg_label(gap, style, sign);
}

// Three small arrays keep room for the signs, so that nothing jumps when they come and go.
static void draw_row(wg_board *board, int first, int count, wg_rect rect, int *hovered,
                     wg_view_touch *element)
{
    const wg_tile *tiles = &board->tiles.items[first];
    bool may_relate = count == 3;
    for (int i = 0; i < count; i++)
        may_relate &= wg_view_is_small(tiles[i].view);
    const char *sign =
        may_relate ? wg_view_relation(tiles[0].view, tiles[1].view, tiles[2].view) : NULL;
    for (int i = 0; i < count; i++) {
        wg_rect column = wg_rect_column(rect, i, count, wg_dp(may_relate ? SIGN_WIDTH : SPACING));
        wg_view_touch touch = draw_tile(board, first + i, column);
        if (touch.hovered) {
            *element = touch;
            *hovered = first + i;
        }
        if (sign && i < 2)
            draw_sign(column, i == 0 ? sign : "=");
    }
}

const wg_tile *wg_board_draw(wg_board *board, wg_rect rect, wg_view_touch *element)
{
    const wg_tile *tiles = board->tiles.items;
    int count = board->tiles.count, hovered = 0;
    double spacing = wg_dp(SPACING);
    *element = (wg_view_touch){0};
    rect = wg_rect_inset(rect, spacing, spacing);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && tiles[end].row == tiles[first].row)
            end++;
        int rows_left = tiles[count - 1].row - tiles[first].row + 1;
        double height = fmax(floor((rect.height + spacing) / rows_left) - spacing, 0);
        draw_row(board, first, end - first, wg_rect_cut_top(&rect, height), &hovered, element);
        wg_rect_cut_top(&rect, spacing);
    }
    board->hovered_tile = hovered;
    board->hovered = *element;
    return element->hovered ? &tiles[hovered] : NULL;
}
