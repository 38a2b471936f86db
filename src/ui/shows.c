#include "ui/shows.h"

#include <string.h>

#include "widgets/board.h"

enum { MOST_FIELDS = 8 };

struct wg_shows {
    wg_board board; // a tile's owner is its buffer
    int filled;     // tiles, by the update at hand
    int64_t frames; // the player's counts at the last update
    int programs;
    wg_text scene;
};

wg_shows *wg_shows_create(void)
{
    return WG_NEW(wg_shows, 1);
}

static void keep_tiles(wg_shows *shows, int count)
{
    while (shows->board.tiles.count > count)
        wg_view_destroy(shows->board.tiles.items[--shows->board.tiles.count].view);
}

void wg_shows_destroy(wg_shows *shows)
{
    if (!shows)
        return;
    keep_tiles(shows, 0);
    free(shows->board.tiles.items);
    wg_text_free(&shows->scene);
    free(shows);
}

// Views are reused in order, so that a reload keeps their zoom and camera.
static void fill_tile(wg_shows *shows, const wg_player *player, int buffer, bool starts_row,
                      const wg_view_options *options, const wg_array *array)
{
    if (shows->filled == shows->board.tiles.count)
        WG_PUSH(shows->board.tiles, (wg_tile){.view = wg_view_create(player->device, WG_PATH_PBO)});
    wg_tile *next = &shows->board.tiles.items[shows->filled];
    *next = (wg_tile){.view = next->view, .owner = buffer, .starts_row = starts_row};
    shows->filled++;
    wg_error shown_by_the_view;
    wg_view_update(next->view, options, array, shows->frames != player->frames_done, player->stream,
                   &shown_by_the_view);
}

// A struct that is more than a vector gets a view for each field, and as points one for its first.
static void fill_show(wg_shows *shows, const wg_player *player, const wg_show_plan *show,
                      bool starts_row)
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
        fill_tile(shows, player, show->buffer, starts_row, &options, &array);
        return;
    }
    wg_arena arena = {0};
    int count = WG_MIN(element->fields.count, show->as == WG_SHOW_POINTS ? 1 : MOST_FIELDS);
    for (int i = 0; i < count; i++) {
        wg_array field = wg_field_of(array, &element->fields.items[i]);
        options.name =
            wg_arena_printf(&arena, "%s.%s", buffer->name, element->fields.items[i].name);
        options.type = NULL;
        fill_tile(shows, player, show->buffer, starts_row && i == 0, &options, &field);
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
    WG_EACH (wg_tile, each, shows->board.tiles)
        if (each->owner == buffer)
            each->decor = decor;
}

int wg_shows_slice(const wg_shows *shows, int buffer)
{
    WG_EACH (const wg_tile, each, shows->board.tiles)
        if (each->owner == buffer)
            return wg_view_slice(each->view);
    return 0;
}

wg_shows_touch wg_shows_draw(wg_shows *shows, wg_rect rect)
{
    wg_view_touch element;
    const wg_tile *tile = wg_board_draw(&shows->board, rect, &element);
    return (wg_shows_touch){tile ? tile->owner : -1, element};
}
