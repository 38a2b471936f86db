// A slice as a picture, coloured on the device. Of a large array only the part in view is painted,
// and no finer than the screen shows it.
#include <math.h>
#include <string.h>

#include "widgets/view_state.h"

enum { PAINTED_WHOLE = 512 * 512 }; // so that zooming into it needs no new painting

static bool holds_colours(const wg_view *view)
{
    int channels = view->layout.channels;
    return view->palette.colormap == WG_COLORMAP_AUTO && (channels == 3 || channels == 4);
}

static bool needs_painting(const wg_view *view)
{
    const wg_view_need *need = &view->need, *fetched = &view->fetched;
    return need->slice != fetched->slice || need->columns != fetched->columns ||
           need->rows != fetched->rows || memcmp(&need->run, &fetched->run, sizeof need->run) != 0;
}

static bool paint(wg_view *view, const wg_array *array, wg_stream *stream, wg_error *error)
{
    wg_box box = view->need.run.width ? view->need.run
                                      : (wg_box){.width = array->width, .height = array->height};
    box.z = view->need.slice;
    wg_array target;
    if (!wg_surface_map(view->picture.surface, WG_MIN(box.width, view->need.columns),
                        WG_MIN(box.height, view->need.rows), stream, &target, error))
        return false;
    wg_region region = {box.x, box.y, box.width, box.height, box.z};
    bool painted = wg_stream_paint(stream, array, region, &view->palette, view->ranges_on_device,
                                   &target, error) &&
                   wg_view_fetch_ranges(&view->range, view->ranges_on_device, 1, stream, error);
    wg_error later;
    if (!wg_surface_unmap(view->picture.surface, stream, painted, painted ? error : &later) ||
        !painted)
        return false;
    view->picture.painted = box;
    return true;
}

static bool fetch(wg_view *view, const wg_array *array, bool changed, wg_stream *stream,
                  wg_error *error)
{
    if (!view->picture.surface)
        view->picture.surface = wg_surface_create(view->device, view->path, error);
    if (!view->picture.surface)
        return false;
    int channel = holds_colours(view) ? -1 : 0;
    if (changed && !wg_stream_envelope(stream, array, channel, 1, view->ranges_on_device, error))
        return false;
    return !(changed || needs_painting(view)) || paint(view, array, stream, error);
}

static void ask_for(wg_view *view, wg_grid grid)
{
    wg_view_need *need = &view->need;
    size_t count = (size_t)grid.width * (size_t)grid.height;
    bool whole = count <= PAINTED_WHOLE && WG_MAX(grid.width, grid.height) <= 1024;
    need->cells = wg_view_is_small(view) ? (wg_box){0} : wg_cells_legible(grid);
    need->cells.z = need->cells.width ? need->slice : 0;
    if (whole)
        return;
    need->run = wg_grid_visible(grid);
    wg_rect seen = wg_rect_overlap(grid.screen, grid.room);
    need->columns = (int)fmax(seen.width, 1);
    need->rows = (int)fmax(seen.height, 1);
}

static void draw_decor(const wg_view *view, wg_grid grid, wg_view_decor decor)
{
    for (int i = 0; i < decor.mark_count; i++) {
        wg_box element = wg_view_element(view, decor.marks[i].index);
        if (element.z == view->need.slice)
            wg_grid_mark(grid, element.x, element.y, decor.marks[i].colour);
    }
}

static void draw_layers(wg_view *view, wg_grid grid, wg_view_decor decor)
{
    wg_box painted = view->picture.painted;
    wg_rect screen = wg_grid_rect(grid, painted);
    wg_fill_around(view->picture.bare, screen, wg_theme.panel, 0);
    wg_draw_surface(view->picture.surface,
                    (wg_placement){.screen = screen, .bottom_up = grid.bottom_up});
    if (decor.overlay)
        wg_draw_surface(
            decor.overlay,
            (wg_placement){.screen = grid.screen, .bottom_up = grid.bottom_up, .blend = true});
    if (wg_box_holds(painted, view->cells.box))
        wg_cells_draw(&view->cells, grid, view->picture.surface, painted);
    wg_view_draw_patches(view, grid, decor);
    draw_decor(view, grid, decor);
}

static bool draw(wg_view *view, wg_rect rect, wg_view_decor decor, wg_gui_touch *touch,
                 size_t *index)
{
    const wg_array *layout = &view->layout;
    wg_view_legend(view, &rect, holds_colours(view) ? WG_COLORMAP_COUNT : view->palette.colormap);
    if (rect.height < 1)
        return false;
    *touch = wg_gui_area("picture", rect);
    wg_gui_keep_wheel();
    wg_grid grid = wg_grid_fit(rect, layout->width, layout->height, layout->bottom_up);
    if (view->found) {
        wg_box element = wg_view_element(view, view->found_index);
        view->zoom = wg_zoom_onto(grid, element.x, element.y);
        view->found = false;
    }
    grid = wg_zoom_steer(&view->zoom, grid, *touch);
    ask_for(view, grid);

    int x = 0, y = 0;
    bool hovered = touch->hovered && wg_grid_pick(grid, touch->mouse, &x, &y);
    wg_gui_clip_begin(rect);
    draw_layers(view, grid, decor);
    if (hovered && wg_grid_cell(grid, x, y).width >= wg_dp(8))
        wg_grid_mark(grid, x, y, wg_theme.text);
    wg_gui_clip_end();
    *index = wg_view_index(view, x, y);
    return hovered;
}

const wg_view_table wg_picture_view = {fetch, draw, .has_slices = true};
