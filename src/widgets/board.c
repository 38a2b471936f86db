#include "widgets/board.h"

#include <math.h>

#include "widgets/view_state.h"

enum { MOST_COLUMNS = 4, SPACING = 10, SIGN_GAP = 22, SIGN_RADIUS = 16 };

typedef struct {
    const wg_tile *tiles;
    int count, columns;
    wg_rect rect;
    double gap;
} row;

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

// The width for each unit of height that suits a view.
static double shape_of(const wg_view *view)
{
    double own = (double)view->layout.width / WG_MAX(view->layout.height, 1);
    switch (view->need.kind) {
    case WG_VIEW_PLOT:
        return 4;
    case WG_VIEW_PICTURE:
        return own;
    case WG_VIEW_TABLE:
        return view->layout.height == 1 ? 0.25 * view->layout.channels
                                        : 2 * own * view->layout.channels;
    default:
        return 1;
    }
}

static int lines_for(int count, int columns)
{
    return (count + columns - 1) / columns;
}

// A line that is not full is centred.
static wg_rect place_of(const row *r, int index)
{
    int lines = lines_for(r->count, r->columns), line = index / r->columns;
    int missing = line == lines - 1 ? lines * r->columns - r->count : 0;
    wg_rect place = wg_rect_column(r->rect, index % r->columns, r->columns, r->gap);
    place.x += round(missing * (place.width + r->gap) / 2);
    place.height = fmax(floor((r->rect.height + r->gap) / lines) - r->gap, 0);
    place.y += line * (place.height + r->gap);
    return place;
}

// How large the views come out: the mean of the logarithms of their widths.
static double roominess(const row *r)
{
    wg_rect data = wg_rect_inset(place_of(r, 0), wg_dp(12), wg_dp(40));
    double sum = 0;
    for (int i = 0; i < r->count; i++)
        sum += log(1 + fmin(data.width, data.height * shape_of(r->tiles[i].view)));
    return sum / r->count;
}

// Side by side, unless more lines make the views clearly larger.
static void choose_columns(row *r)
{
    row other = *r;
    r->columns = lines_for(r->count, lines_for(r->count, MOST_COLUMNS));
    for (other.columns = r->columns - 1; other.columns >= 1; other.columns--)
        if (roominess(&other) > roominess(r) + log(1.15))
            r->columns = other.columns;
}

// In the gap before a tile: at its left, or above one that starts a line.
static void draw_sign(const row *r, int index, const char *sign)
{
    wg_rect place = place_of(r, index);
    wg_point at = index % r->columns ? (wg_point){place.x - r->gap / 2, wg_rect_centre(place).y}
                                     : (wg_point){wg_rect_centre(place).x, place.y - r->gap / 2};
    wg_gui_disc(at, wg_dp(SIGN_RADIUS + 3), wg_theme.stage);
    wg_gui_disc(at, wg_dp(SIGN_RADIUS), wg_theme.accent);
    wg_style style = {WG_FONT_TITLE, wg_theme.on_accent, WG_ALIGN_CENTRE, false};
    wg_label((wg_rect){at.x - r->gap, at.y - wg_dp(1.5), 2 * r->gap, 0}, style, sign);
}

// Three small arrays keep room for the signs, so that nothing jumps when they come and go.
static void draw_row(wg_board *board, row r, int *hovered, wg_view_touch *element)
{
    bool may_relate = r.count == 3;
    for (int i = 0; i < r.count; i++)
        may_relate &= wg_view_is_small(r.tiles[i].view);
    r.gap = wg_dp(may_relate ? SIGN_GAP : SPACING);
    choose_columns(&r);
    int first = (int)(r.tiles - board->tiles.items);
    for (int i = 0; i < r.count; i++) {
        wg_view_touch touch = draw_tile(board, first + i, place_of(&r, i));
        if (touch.hovered) {
            *element = touch;
            *hovered = first + i;
        }
    }
    const char *sign =
        may_relate ? wg_view_relation(r.tiles[0].view, r.tiles[1].view, r.tiles[2].view) : NULL;
    if (sign) {
        draw_sign(&r, 1, sign);
        draw_sign(&r, 2, "=");
    }
}

static int row_length(const wg_board *board, int first)
{
    int end = first + 1;
    while (end < board->tiles.count && !board->tiles.items[end].starts_row)
        end++;
    return end - first;
}

// A row's share of the height is the number of lines that it needs at least.
const wg_tile *wg_board_draw(wg_board *board, wg_rect rect, wg_view_touch *element)
{
    int hovered = 0, lines_left = 0;
    double spacing = wg_dp(SPACING);
    *element = (wg_view_touch){0};
    rect = wg_rect_inset(rect, spacing, spacing);
    for (int first = 0; first < board->tiles.count; first += row_length(board, first))
        lines_left += lines_for(row_length(board, first), MOST_COLUMNS);
    for (int first = 0; lines_left > 0; first += row_length(board, first)) {
        row r = {.tiles = &board->tiles.items[first], .count = row_length(board, first)};
        int lines = lines_for(r.count, MOST_COLUMNS);
        r.rect = wg_rect_cut_top(
            &rect, fmax(floor((rect.height + spacing) * lines / lines_left) - spacing, 0));
        wg_rect_cut_top(&rect, spacing);
        lines_left -= lines;
        draw_row(board, r, &hovered, element);
    }
    board->hovered_tile = hovered;
    board->hovered = *element;
    return element->hovered ? &board->tiles.items[hovered] : NULL;
}
