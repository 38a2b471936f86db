#include "ui/shows.h"

#include <math.h>
#include <string.h>

#include "widgets/widgets.h"

enum { MOST_IN_A_ROW = 4, MOST_FIELDS = 8, SPACING = 10, SIGN_WIDTH = 36 };

typedef struct {
    wg_view *view;
    int buffer, row;
    int size[3];
    wg_view_decor decor;
} tile;

struct wg_shows {
    WG_LIST(tile) tiles;
    int filled;     // by the update at hand
    int64_t frames; // the player's counts at the last update
    int programs;
    wg_text scene;
    // The element under the mouse is marked in every view of the same size.
    int hovered_tile;
    size_t hovered_index;
};

wg_shows *wg_shows_create(void)
{
    wg_shows *shows = WG_NEW(wg_shows, 1);
    shows->hovered_tile = -1;
    return shows;
}

static void keep_tiles(wg_shows *shows, int count)
{
    while (shows->tiles.count > count)
        wg_view_destroy(shows->tiles.items[--shows->tiles.count].view);
}

void wg_shows_destroy(wg_shows *shows)
{
    if (!shows)
        return;
    keep_tiles(shows, 0);
    free(shows->tiles.items);
    wg_text_free(&shows->scene);
    free(shows);
}

static int row_for(const wg_shows *shows, bool starts_line)
{
    const tile *tiles = shows->tiles.items;
    int count = shows->filled;
    if (count == 0)
        return 0;
    int last = tiles[count - 1].row;
    bool full = count >= MOST_IN_A_ROW && tiles[count - MOST_IN_A_ROW].row == last;
    return last + (starts_line || full);
}

// Views are reused in order, so that a reload keeps their zoom and camera.
static void fill_tile(wg_shows *shows, const wg_player *player, int buffer, bool starts_line,
                      const wg_view_options *options, const wg_array *array)
{
    if (shows->filled == shows->tiles.count)
        WG_PUSH(shows->tiles, (tile){.view = wg_view_create(player->device, WG_PATH_PBO)});
    tile *next = &shows->tiles.items[shows->filled];
    *next = (tile){.view = next->view,
                   .buffer = buffer,
                   .row = row_for(shows, starts_line),
                   .size = {array->width, array->height, array->depth}};
    shows->filled++;
    wg_error shown_by_the_view;
    wg_view_update(next->view, options, array, shows->frames != player->frames_done, player->stream,
                   &shown_by_the_view);
}

static wg_array field_of(wg_array array, const wg_field *field)
{
    array.data = (unsigned char *)array.data + field->offset;
    array.scalar = field->scalar;
    array.channels = field->channels;
    return array;
}

// A struct that is more than a vector gets a view for each field, and as points one for its first.
static void fill_show(wg_shows *shows, const wg_player *player, const wg_show_plan *show,
                      bool starts_line)
{
    static const wg_view_kind kinds[] = {
        [WG_SHOW_AUTO] = WG_VIEW_AUTO,     [WG_SHOW_TABLE] = WG_VIEW_TABLE,
        [WG_SHOW_PLOT] = WG_VIEW_PLOT,     [WG_SHOW_IMAGE] = WG_VIEW_PICTURE,
        [WG_SHOW_POINTS] = WG_VIEW_POINTS,
    };
    const wg_buffer_plan *buffer = &wg_player_plan(player)->buffers.items[show->buffer];
    const wg_element *element = &buffer->element;
    wg_array array = wg_array_resolve(wg_engine_buffer(player->engine, show->buffer));
    wg_view_options options = {buffer->name, element->type, kinds[show->as], show->palette};
    if (!array.data || !element->fields.count || (!element->opaque && array.channels <= 4)) {
        fill_tile(shows, player, show->buffer, starts_line, &options, &array);
        return;
    }
    wg_arena arena = {0};
    int count = WG_MIN(element->fields.count, show->as == WG_SHOW_POINTS ? 1 : MOST_FIELDS);
    for (int i = 0; i < count; i++) {
        wg_array field = field_of(array, &element->fields.items[i]);
        options.name =
            wg_arena_printf(&arena, "%s.%s", buffer->name, element->fields.items[i].name);
        options.type = NULL;
        fill_tile(shows, player, show->buffer, starts_line && i == 0, &options, &field);
    }
    wg_arena_free(&arena);
}

static void forget_another_scene(wg_shows *shows, const char *path)
{
    if (strcmp(path, wg_text_string(&shows->scene)) == 0)
        return;
    keep_tiles(shows, 0);
    wg_text_clear(&shows->scene);
    wg_text_add(&shows->scene, path);
}

void wg_shows_update(wg_shows *shows, const wg_player *player)
{
    // A new program has no buffers until its first frame, and the last one's views stay meanwhile.
    const wg_plan *plan = wg_player_plan(player);
    bool awaits_frame = shows->programs != player->programs && shows->frames == player->frames_done;
    if (!plan || player->in_flight || !player->has_picture || player->run_error.status ||
        wg_device_is_lost(player->device) || awaits_frame)
        return;
    forget_another_scene(shows, plan->path);
    shows->filled = 0;
    WG_EACH (const wg_show_plan, show, plan->shows)
        fill_show(shows, player, show, show == plan->shows.items || show->row != show[-1].row);
    keep_tiles(shows, shows->filled);
    shows->frames = player->frames_done;
    shows->programs = player->programs;
}

void wg_shows_decorate(wg_shows *shows, int buffer, wg_view_decor decor)
{
    WG_EACH (tile, each, shows->tiles)
        if (each->buffer == buffer)
            each->decor = decor;
}

static bool echoes_hover(const wg_shows *shows, int index)
{
    const tile *tiles = shows->tiles.items;
    int hovered = shows->hovered_tile;
    return hovered >= 0 && hovered < shows->tiles.count && hovered != index &&
           memcmp(tiles[hovered].size, tiles[index].size, sizeof tiles->size) == 0;
}

static wg_view_touch draw_tile(wg_shows *shows, int index, wg_rect rect)
{
    tile *each = &shows->tiles.items[index];
    wg_view_mark echo = {shows->hovered_index, wg_theme.muted};
    if (!each->decor.mark_count && echoes_hover(shows, index)) {
        each->decor.marks = &echo;
        each->decor.mark_count = 1;
    }
    wg_gui_push_id(index);
    wg_view_touch touch = wg_view_draw(each->view, rect, each->decor);
    wg_gui_pop_id();
    each->decor = (wg_view_decor){0};
    if (wg_view_is_stale(each->view))
        wg_gui_redraw_in(0.01);
    return touch;
}

static void draw_sign(wg_rect before, const char *sign)
{
    wg_style style = {.font = WG_FONT_TITLE, .colour = wg_theme.accent, .align = WG_ALIGN_CENTRE};
    wg_label((wg_rect){before.x + before.width, before.y, wg_dp(SIGN_WIDTH), before.height}, style,
             sign);
}

// Three arrays keep room for the signs, so that nothing jumps when they come and go.
static void draw_row(wg_shows *shows, int first, int count, wg_rect rect, wg_shows_touch *touch,
                     int *hovered)
{
    const tile *tiles = &shows->tiles.items[first];
    const char *sign =
        count == 3 ? wg_view_relation(tiles[0].view, tiles[1].view, tiles[2].view) : NULL;
    for (int i = 0; i < count; i++) {
        wg_rect column = wg_rect_column(rect, i, count, wg_dp(count == 3 ? SIGN_WIDTH : SPACING));
        wg_view_touch element = draw_tile(shows, first + i, column);
        if (element.hovered) {
            *touch = (wg_shows_touch){tiles[i].buffer, element};
            *hovered = first + i;
        }
        if (sign && i < 2)
            draw_sign(column, i == 0 ? sign : "=");
    }
}

wg_shows_touch wg_shows_draw(wg_shows *shows, wg_rect rect)
{
    wg_shows_touch touch = {.buffer = -1};
    const tile *tiles = shows->tiles.items;
    int hovered = -1;
    rect = wg_rect_inset(rect, wg_dp(SPACING), wg_dp(SPACING));
    for (int first = 0, end = 0; first < shows->tiles.count; first = end) {
        while (end < shows->tiles.count && tiles[end].row == tiles[first].row)
            end++;
        int rows_left = tiles[shows->tiles.count - 1].row - tiles[first].row + 1;
        double height = floor((rect.height + wg_dp(SPACING)) / rows_left) - wg_dp(SPACING);
        draw_row(shows, first, end - first, wg_rect_cut_top(&rect, fmax(height, 0)), &touch,
                 &hovered);
        wg_rect_cut_top(&rect, wg_dp(SPACING));
    }
    shows->hovered_tile = hovered;
    shows->hovered_index = touch.element.index;
    return touch;
}
