// What all kinds of view share: choosing the kind, fetching, the heading, slices and the tooltip.
#include <limits.h>
#include <math.h>
#include <string.h>

#include "widgets/view_state.h"

enum { TALLEST_MARGIN = 110 }; // holds the heading, or a legend of two rows and the slice control

const char *const wg_view_kind_names[WG_VIEW_KIND_COUNT] = {"auto", "table", "plot", "image",
                                                            "points"};

static const wg_view_table *const kinds[WG_VIEW_KIND_COUNT] = {
    [WG_VIEW_TABLE] = &wg_table_view,
    [WG_VIEW_PLOT] = &wg_plot_view,
    [WG_VIEW_PICTURE] = &wg_picture_view,
    [WG_VIEW_POINTS] = &wg_points_view,
};

wg_view *wg_view_create(wg_device *device, wg_path path)
{
    wg_view *view = WG_NEW(wg_view, 1);
    view->device = device;
    view->path = path;
    return view;
}

void wg_view_destroy(wg_view *view)
{
    if (!view)
        return;
    wg_surface_destroy(view->picture.surface);
    wg_points_destroy(view->points.cloud);
    wg_cells_free(&view->points.sample);
    wg_cells_free(&view->cells);
    wg_cells_free(&view->probe);
    if (view->ranges_on_device)
        wg_device_release(view->device, (unsigned char *)view->ranges_on_device);
    free(view->plot.bins);
    wg_text_free(&view->name);
    wg_text_free(&view->type);
    wg_text_free(&view->problem);
    free(view);
}

size_t wg_view_index(const wg_view *view, int x, int y)
{
    size_t row = (size_t)view->need.slice * (size_t)view->layout.height + (size_t)y;
    return row * (size_t)view->layout.width + (size_t)x;
}

wg_box wg_view_element(const wg_view *view, size_t index)
{
    size_t width = (size_t)view->layout.width, height = (size_t)view->layout.height;
    return (wg_box){(int)(index % width), (int)(index / width % height),
                    (int)(index / width / height), 1, 1};
}

bool wg_view_flatten(const wg_array *array, wg_array *row)
{
    size_t count = wg_array_count(array), rows = count / (size_t)array->width;
    if (count > INT_MAX || (rows > 1 && array->pitch != (size_t)array->width * array->stride))
        return false;
    *row = *array;
    row->width = (int)count;
    row->height = row->depth = 1;
    row->pitch *= rows;
    return true;
}

static bool can_show(wg_view_kind kind, const wg_array *layout)
{
    wg_array row;
    if (kind == WG_VIEW_POINTS)
        return wg_points_can_draw(layout) && wg_view_flatten(layout, &row);
    return kind == WG_VIEW_PLOT ? wg_view_flatten(layout, &row) : kind != WG_VIEW_AUTO;
}

static wg_view_kind choose_kind(const wg_view *view)
{
    const wg_array *layout = &view->layout;
    if (can_show(view->picked, layout))
        return view->picked;
    if (can_show(view->asked, layout))
        return view->asked;
    if (layout->height == 1 && layout->depth == 1)
        return layout->width <= 64 ? WG_VIEW_TABLE : WG_VIEW_PLOT;
    bool small = layout->width <= 10 / layout->channels && layout->height <= 16;
    return small ? WG_VIEW_TABLE : WG_VIEW_PICTURE;
}

// Until a draw tells better, the whole at a middling size.
static void start_over(wg_view *view, int slice)
{
    view->need =
        (wg_view_need){.kind = choose_kind(view), .slice = slice, .columns = 1024, .rows = 1024};
    view->zoom = (wg_zoom){0};
    view->found = false;
    view->table.scroll = (wg_point){0, 0};
    view->table.letters = 0;
}

static void set_text(wg_text *text, const char *string)
{
    wg_text_clear(text);
    wg_text_add(text, string ? string : "");
}

static void name_type(wg_view *view, const char *type)
{
    const wg_array *layout = &view->layout;
    set_text(&view->type, type ? type : wg_scalar_name(layout->scalar));
    if (!type && layout->channels > 1)
        wg_text_printf(&view->type, "[%d]", layout->channels);
    wg_text_printf(&view->type, " · %d", layout->width);
    if (layout->height > 1 || layout->depth > 1)
        wg_text_printf(&view->type, " × %d", layout->height);
    if (layout->depth > 1)
        wg_text_printf(&view->type, " × %d", layout->depth);
}

static bool same_palette(wg_palette a, wg_palette b)
{
    return a.colormap == b.colormap && a.has_min == b.has_min && a.has_max == b.has_max &&
           a.min == b.min && a.max == b.max;
}

// True when that makes all that was fetched useless.
static bool adopt(wg_view *view, const wg_view_options *options, const wg_array *array)
{
    bool reshaped = !wg_array_same_layout(&view->layout, array) || view->asked != options->kind;
    wg_palette palette = options->palette;
    if (view->asked_map != palette.colormap)
        view->picked_map = WG_COLORMAP_AUTO;
    view->asked_map = palette.colormap;
    palette.colormap = view->picked_map ? view->picked_map : view->asked_map;
    palette = wg_palette_for(array, palette);
    bool recoloured = !same_palette(view->palette, palette);
    if (view->asked != options->kind)
        view->picked = WG_VIEW_AUTO;
    view->asked = options->kind;
    view->palette = palette;
    view->layout = *array;
    view->layout.data = NULL;
    set_text(&view->name, options->name);
    name_type(view, options->type);
    if (reshaped) {
        start_over(view, array->depth / 2);
        view->points.camera = (wg_points_camera){0};
    }
    return reshaped || recoloured;
}

bool wg_view_fetch_ranges(wg_range *ranges, const wg_range *on_device, int count, wg_stream *stream,
                          wg_error *error)
{
    return wg_stream_download(stream, (unsigned char *)ranges, (const unsigned char *)on_device,
                              (size_t)count * sizeof *ranges, error) &&
           wg_stream_finish(stream, INFINITY, error);
}

wg_range wg_view_limits(const wg_view *view)
{
    wg_range limits = view->range;
    const wg_palette *palette = &view->palette;
    limits.min = palette->has_min ? palette->min
                                  : fmin(limits.min, palette->has_max ? palette->max : INFINITY);
    limits.max = palette->has_max ? palette->max : fmax(limits.max, limits.min);
    return limits;
}

static bool refresh_cells(wg_cells *cells, const wg_array *array, wg_box box, bool changed,
                          wg_stream *stream, wg_error *error)
{
    if (!changed && (box.width == 0 || wg_box_holds(cells->box, box)))
        return true;
    return wg_cells_fetch(cells, array, box, stream, error);
}

bool wg_view_is_small(const wg_view *view)
{
    return (size_t)view->layout.width * (size_t)view->layout.height <= WG_VIEW_SMALL;
}

static wg_box cells_needed(const wg_view *view)
{
    const wg_array *layout = &view->layout;
    if (wg_view_is_small(view))
        return (wg_box){0, 0, view->need.slice, layout->width, layout->height};
    return view->need.cells;
}

static bool fetch(wg_view *view, const wg_array *array, bool changed, wg_stream *stream,
                  wg_error *error)
{
    if (!view->ranges_on_device) {
        size_t bytes = sizeof(wg_range) * WG_PLOT_SERIES * WG_PLOT_BINS;
        view->ranges_on_device = (wg_range *)wg_device_alloc(view->device, bytes, error);
    }
    return view->ranges_on_device &&
           (!view->need.seek || wg_view_seek(view, array, stream, error)) &&
           kinds[view->need.kind]->fetch(view, array, changed, stream, error) &&
           refresh_cells(&view->cells, array, cells_needed(view), changed, stream, error) &&
           refresh_cells(&view->probe, array, view->need.probe, changed, stream, error);
}

bool wg_view_update(wg_view *view, const wg_view_options *options, const wg_array *array,
                    bool changed, wg_stream *stream, wg_error *error)
{
    if (!array->data || array->width < 1) {
        set_text(&view->problem, "The array is empty.");
        return WG_FAIL(error, WG_BAD_USAGE, "the array is empty");
    }
    wg_array resolved = wg_array_resolve(*array);
    changed |= adopt(view, options, &resolved) || view->need.kind != view->fetched.kind;
    if (!changed && !wg_view_is_stale(view))
        return true;
    bool ok = fetch(view, &resolved, changed || view->problem.length, stream, error);
    view->fetched = view->need;
    set_text(&view->problem, ok ? "" : error->message);
    return ok;
}

bool wg_view_is_stale(const wg_view *view)
{
    return memcmp(&view->need, &view->fetched, sizeof view->need) != 0 ||
           (view->picked_map && view->picked_map != view->palette.colormap);
}

int wg_view_slice(const wg_view *view)
{
    return view->need.slice;
}

void wg_view_set_slice(wg_view *view, int slice)
{
    view->need.slice = WG_MAX(WG_MIN(slice, view->layout.depth - 1), 0);
}

void wg_view_draw_patches(const wg_view *view, wg_grid grid, wg_view_decor decor)
{
    size_t cells = (size_t)view->layout.width * (size_t)view->layout.height;
    for (int i = 0; i < decor.patch_count; i++)
        wg_patch_draw(decor.patches[i], grid, wg_view_index(view, 0, 0), cells);
}

bool wg_view_path(const wg_view *view, wg_path *path, const char **reason)
{
    if (view->picture.surface)
        *path = wg_surface_path(view->picture.surface, reason);
    return view->picture.surface != NULL;
}

static void offer_kinds(wg_view *view, wg_rect rect)
{
    const char *names[WG_VIEW_KIND_COUNT];
    wg_view_kind offered[WG_VIEW_KIND_COUNT];
    int count = 0, chosen = 0;
    for (wg_view_kind kind = WG_VIEW_TABLE; kind < WG_VIEW_KIND_COUNT; kind++) {
        if (kind == view->need.kind)
            chosen = count;
        if (can_show(kind, &view->layout)) {
            names[count] = wg_view_kind_names[kind];
            offered[count++] = kind;
        }
    }
    if (count > 0 && wg_menu("kind", rect, names, count, &chosen)) {
        view->picked = offered[chosen];
        start_over(view, view->need.slice);
    }
}

static void draw_heading(wg_view *view, wg_rect rect)
{
    const char *name = wg_text_string(&view->name);
    if (rect.width >= wg_dp(190))
        offer_kinds(view, wg_rect_cut_right(&rect, wg_dp(88)));
    wg_label(wg_rect_cut_left(&rect, wg_label_width(WG_FONT_STRONG, name) + wg_dp(10)),
             (wg_style){.font = WG_FONT_STRONG}, name);
    wg_label(rect, (wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.faint},
             wg_text_string(&view->type));
}

static void choose_slice(wg_view *view, wg_rect rect)
{
    double slice = view->need.slice, last = view->layout.depth - 1;
    wg_label(wg_rect_cut_left(&rect, wg_dp(56)),
             (wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.muted}, "slice z");
    if (wg_slider("slice", rect, (wg_slider_range){.max = last, .step = 1}, &slice))
        view->need.slice = (int)fmin(fmax(round(slice), 0), last);
}

// Written as C would index it, slowest axis first.
static void describe_element(const wg_view *view, wg_box element, wg_text *out)
{
    wg_text_add(out, wg_text_string(&view->name));
    if (view->layout.depth > 1)
        wg_text_printf(out, "[%d]", element.z);
    if (view->layout.depth > 1 || view->layout.height > 1)
        wg_text_printf(out, "[%d]", element.y);
    wg_text_printf(out, "[%d] = ", element.x);
    const wg_cells *cells = wg_box_holds(view->cells.box, element) ? &view->cells : &view->probe;
    if (wg_box_holds(cells->box, element))
        wg_cells_describe(cells, element.x, element.y, out);
    else
        wg_text_add(out, "…");
}

static wg_view_touch hover(wg_view *view, size_t index, wg_gui_touch touch)
{
    wg_box element = wg_view_element(view, index);
    view->need.probe = element;
    wg_text text = {0};
    describe_element(view, element, &text);
    wg_style style = {.font = WG_FONT_MONO, .verbatim = true};
    wg_gui_tooltip_begin(fmin(wg_label_width(style.font, text.data) + 1, wg_dp(520)));
    wg_paragraph(style, text.data);
    wg_gui_tooltip_end();
    wg_text_free(&text);
    return (wg_view_touch){true, touch.clicked, {element.x, element.y, element.z}, index};
}

static wg_view_touch draw_data(wg_view *view, wg_rect rect, wg_view_decor decor)
{
    const wg_view_table *kind = kinds[view->need.kind];
    if (kind->has_slices && view->layout.depth > 1) {
        choose_slice(view, wg_rect_cut_bottom(&rect, wg_dp(WG_ROW_HEIGHT)));
        wg_rect_cut_bottom(&rect, wg_dp(WG_GAP));
    }
    view->need.probe = (wg_box){0};
    wg_gui_touch touch = {0};
    size_t index = 0;
    bool drawable = view->fetched.kind == view->need.kind && rect.width >= 1 && rect.height >= 1;
    if (drawable && kind->draw(view, rect, decor, &touch, &index) && !touch.dragged)
        return hover(view, index, touch);
    return (wg_view_touch){0};
}

wg_view_touch wg_view_draw(wg_view *view, wg_rect rect, wg_view_decor decor)
{
    wg_view_touch touch = {0};
    bool is_picture = view->need.kind == WG_VIEW_PICTURE && view->fetched.kind == WG_VIEW_PICTURE &&
                      !view->problem.length;
    view->picture.bare =
        is_picture ? wg_rect_inset(rect, wg_dp(12), wg_dp(TALLEST_MARGIN)) : (wg_rect){0};
    wg_fill_around(rect, view->picture.bare, wg_theme.panel, wg_dp(10));
    wg_gui_clip_begin(rect);
    rect = wg_rect_inset(rect, wg_dp(12), wg_dp(10));
    if (view->layout.width > 0)
        draw_heading(view, wg_rect_cut_top(&rect, wg_dp(WG_ROW_HEIGHT)));
    wg_rect_cut_top(&rect, wg_dp(8));
    if (view->problem.length)
        wg_paragraph_at(rect, (wg_style){.colour = wg_theme.error}, view->problem.data);
    else if (view->layout.width > 0)
        touch = draw_data(view, rect, decor);
    wg_gui_clip_end();
    return touch;
}
