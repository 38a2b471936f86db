// A comparison on the stage: split, side by side, or where the two differ.
#include <math.h>
#include <string.h>

#include "ui/tools.h"

enum { TAG_HEIGHT = 26, HANDLE_RADIUS = 15 };

void wg_compare_view_free(wg_compare_view *view)
{
    wg_comparer_free(&view->comparer);
    for (int i = 0; i < WG_PLATE_COUNT; i++)
        wg_surface_destroy(view->surfaces[i]);
    wg_stream_destroy(view->stream);
}

static const wg_outcome *outcome_of(const wg_ui *ui)
{
    return &ui->tools->compare.comparer.outcome;
}

wg_layout wg_ui_compare_layout(const wg_ui *ui)
{
    const wg_compare_view *view = &ui->tools->compare;
    if (view->has_layout)
        return view->layout;
    return outcome_of(ui)->verdict.comparison.is_canvas ? WG_LAYOUT_SPLIT : WG_LAYOUT_BESIDE;
}

// Only what is looked at goes to OpenGL. NULL where that fails.
static wg_surface *surface_of(wg_ui *ui, wg_plate plate)
{
    wg_compare_view *view = &ui->tools->compare;
    wg_surface **surface = &view->surfaces[plate];
    if (view->uploaded[plate] == view->comparer.outcomes)
        return *surface;
    const wg_array *picture = &outcome_of(ui)->plates.pictures[plate];
    wg_error error;
    wg_array target;
    if (!view->stream)
        view->stream = wg_stream_create(ui->player->device, &error);
    if (!*surface)
        *surface = wg_surface_create(ui->player->device, WG_PATH_PBO, &error);
    if (!view->stream || !*surface ||
        !wg_surface_map(*surface, picture->width, picture->height, view->stream, &target, &error))
        return NULL;
    bool sent =
        wg_stream_upload(view->stream, target.data, picture->data, wg_array_bytes(picture), &error);
    if (!wg_surface_unmap(*surface, view->stream, sent, &error) || !sent)
        return NULL;
    view->uploaded[plate] = view->comparer.outcomes;
    return *surface;
}

// A wrapped row may end short, so its last part is a box of its own.
static void draw_numbers(const wg_outcome *outcome, wg_plate plate, wg_grid grid, wg_surface *under)
{
    const wg_plates *plates = &outcome->plates;
    const wg_arrays *arrays = &outcome->verdict.arrays;
    wg_array values = wg_array_resolve(plate == WG_PLATE_EXPECTED ? arrays->expected : arrays->got);
    values.channels = arrays->channels;
    if (plate == WG_PLATE_GAPS)
        values = (wg_array){.data = outcome->verdict.gaps, .width = values.width};
    if (plates->pictures[plate].width != plates->columns)
        return;
    size_t columns = (size_t)plates->columns;
    int whole_rows = (int)(plates->count / columns);
    const wg_box boxes[] = {{0, 0, 0, plates->columns, whole_rows},
                            {0, whole_rows, 0, (int)(plates->count % columns), 1}};
    for (int i = 0; i < WG_COUNT(boxes); i++) {
        wg_cells cells = {.box = boxes[i], .values = values};
        cells.values.data =
            (unsigned char *)values.data +
            wg_array_offset(&values, plates->first + columns * (size_t)boxes[i].y, 0);
        wg_cells_draw(&cells, grid, under, (wg_box){0});
    }
}

static void draw_plate(wg_ui *ui, wg_plate plate, wg_grid grid, wg_rect clip)
{
    wg_surface *surface = surface_of(ui, plate);
    if (!surface)
        return;
    wg_gui_clip_begin(clip);
    wg_draw_surface(surface, (wg_placement){.screen = grid.screen, .bottom_up = grid.bottom_up});
    const wg_plates *plates = &outcome_of(ui)->plates;
    int spare = (int)((size_t)plates->rows * (size_t)plates->columns - plates->count);
    if (spare)
        wg_gui_fill(
            wg_grid_rect(grid, (wg_box){plates->columns - spare, plates->rows - 1, 0, spare, 1}),
            wg_theme.stage, 0);
    draw_numbers(outcome_of(ui), plate, grid, surface);
    wg_gui_clip_end();
}

static void mark_first(const wg_outcome *outcome, wg_grid grid)
{
    const wg_difference *d = &outcome->verdict.comparison.difference;
    if (!d->count)
        return;
    size_t cell = d->first - outcome->plates.first, columns = (size_t)outcome->plates.columns;
    wg_gui_clip_begin(grid.room);
    wg_grid_mark(grid, (int)(cell % columns), (int)(cell / columns), wg_theme.warning);
    wg_gui_clip_end();
}

static const char *name_of(wg_ui *ui, wg_plate plate)
{
    const wg_comparison *c = &outcome_of(ui)->verdict.comparison;
    const char *against = ui->session->against, *label = wg_against_label(against);
    if (plate == WG_PLATE_GAPS)
        return !c->difference.count              ? "No difference"
               : isfinite(c->difference.largest) ? "Difference: the brighter, the larger"
                                                 : "Difference: magenta for NaN or infinity";
    if (plate == WG_PLATE_EXPECTED)
        return wg_ends_with(against, ".cu") ? WG_UI_TEXT(ui, "Reference: %s", label) : label;
    // The scene's own side of a setting is named by its own value.
    const char *name = WG_UI_TEXT(ui, "%.*s", (int)strcspn(against, "="), against);
    const wg_param *param = wg_params_find(&wg_player_plan(ui->player)->params, name);
    if (!param)
        return "This scene";
    wg_text value = {0};
    wg_param_format(param, param->values, &value);
    name = WG_UI_TEXT(ui, "%s=%s", name, wg_text_string(&value));
    wg_text_free(&value);
    return name;
}

static void tag(wg_ui *ui, wg_plate plate, wg_rect row, wg_align align)
{
    const char *text = name_of(ui, plate);
    double width = fmin(wg_label_width(WG_FONT_SMALL, text) + wg_dp(34), row.width);
    wg_rect pill = {row.x + round((row.width - width) * (int)align / 2), row.y, width,
                    wg_dp(TAG_HEIGHT)};
    wg_gui_fill(pill, wg_theme.shade, pill.height / 2);
    wg_rect dot = wg_rect_cut_left(&pill, wg_dp(24));
    wg_gui_disc((wg_point){dot.x + wg_dp(13), wg_rect_centre(dot).y}, wg_dp(5),
                plate == WG_PLATE_GAPS ? wg_gap_colour(0.5) : wg_side_colour((int)plate));
    wg_label(pill, (wg_style){.font = WG_FONT_SMALL}, text);
}

// Its region is narrow, so that the picture keeps the mouse everywhere else.
static void divider(wg_compare_view *view, wg_rect seen, double x)
{
    double radius = wg_dp(HANDLE_RADIUS);
    wg_rect strip = {x - radius, seen.y, 2 * radius, seen.height};
    wg_gui_region_begin("divider", strip, (wg_gui_region){0});
    wg_gui_touch touch = wg_gui_area("handle", strip);
    if (touch.held)
        view->split = fmin(fmax((touch.mouse.x - seen.x) / seen.width, 0), 1);
    if (touch.hovered || touch.held)
        wg_gui_hand_cursor();
    wg_point centre = wg_rect_centre(strip);
    wg_gui_fill((wg_rect){x - wg_dp(2), seen.y, wg_dp(4), seen.height}, wg_theme.shade, 0);
    wg_gui_fill((wg_rect){x - wg_dp(1), seen.y, wg_dp(2), seen.height}, wg_theme.text, 0);
    wg_gui_disc(centre, radius - wg_dp(1), wg_theme.text);
    wg_icon_draw(WG_ICON_LEFT, (wg_point){x - wg_dp(5), centre.y}, wg_theme.stage);
    wg_icon_draw(WG_ICON_RIGHT, (wg_point){x + wg_dp(5), centre.y}, wg_theme.stage);
    wg_gui_region_end();
}

static void draw_in_one(wg_ui *ui, wg_layout layout, wg_grid grid)
{
    wg_compare_view *view = &ui->tools->compare;
    wg_rect seen = wg_rect_overlap(grid.screen, grid.room), right = seen;
    wg_rect left = wg_rect_cut_left(&right, round(seen.width * view->split));
    double margin = wg_dp(10), above = wg_dp(TAG_HEIGHT) + margin;
    // Labels stand clear of the cells where there is room for that.
    double lift = seen.y - grid.room.y >= above ? -above : margin;
    if (layout == WG_LAYOUT_GAPS) {
        draw_plate(ui, WG_PLATE_GAPS, grid, seen);
        tag(ui, WG_PLATE_GAPS, (wg_rect){seen.x, seen.y + lift, seen.width, 0}, WG_ALIGN_CENTRE);
    } else {
        draw_plate(ui, WG_PLATE_GOT, grid, left);
        draw_plate(ui, WG_PLATE_EXPECTED, grid, right);
        left.y = right.y = seen.y + lift;
        tag(ui, WG_PLATE_GOT, wg_rect_inset(left, margin, 0), WG_ALIGN_RIGHT);
        tag(ui, WG_PLATE_EXPECTED, wg_rect_inset(right, margin, 0), WG_ALIGN_LEFT);
        divider(view, seen, right.x);
    }
    mark_first(outcome_of(ui), grid);
}

static wg_grid steer(wg_ui *ui, wg_rect room)
{
    const wg_plates *plates = &outcome_of(ui)->plates;
    wg_rect largest = wg_rect_centred(room, fmin(room.width, plates->columns * wg_dp(96)),
                                      fmin(room.height, plates->rows * wg_dp(72)));
    wg_grid grid = wg_grid_fit(largest, plates->columns, plates->rows, plates->bottom_up);
    // The cells of a row of numbers need not be square.
    if (outcome_of(ui)->verdict.comparison.size[1] == 1)
        grid.screen = largest;
    grid.room = room;
    return wg_zoom_steer(&ui->tools->compare.zoom, grid, wg_gui_area("cells", room));
}

// In a row or in a column, whichever makes the cells larger.
static void draw_beside(wg_ui *ui, wg_rect room)
{
    const wg_outcome *outcome = outcome_of(ui);
    int count = outcome->verdict.comparison.is_canvas ? 2 : WG_PLATE_COUNT;
    double gap = wg_dp(14), head = wg_dp(TAG_HEIGHT + 4);
    double across = room.width / outcome->plates.columns, rows = outcome->plates.rows;
    bool stacked = fmin(across, (room.height / count - head) / rows) >
                   fmin(across / count, (room.height - head) / rows);
    for (int i = 0; i < count; i++) {
        wg_rect part = stacked ? (wg_rect){room.x, room.y + i * floor(room.height / count),
                                           room.width, floor(room.height / count) - wg_dp(WG_GAP)}
                               : wg_rect_column(room, i, count, gap);
        wg_rect title = wg_rect_cut_top(&part, head);
        wg_gui_push_id(i);
        wg_grid grid = steer(ui, part);
        wg_gui_pop_id();
        draw_plate(ui, (wg_plate)i, grid, part);
        mark_first(outcome, grid);
        title.y = fmax(title.y, grid.screen.y - head);
        tag(ui, (wg_plate)i, title, WG_ALIGN_CENTRE);
    }
}

void wg_ui_compare_stage(wg_ui *ui, wg_rect stage)
{
    const wg_outcome *outcome = outcome_of(ui);
    const wg_plates *plates = &outcome->plates;
    if (!ui->session->against || !plates->count || !wg_player_plan(ui->player) ||
        wg_device_is_lost(ui->player->device))
        return;
    // Where the comparison lies exactly on the canvas, the scene keeps its handles and gestures.
    wg_layout layout = wg_ui_compare_layout(ui);
    wg_grid canvas = ui->magnifier.grid;
    if (layout != WG_LAYOUT_BESIDE && strcmp(outcome->verdict.comparison.name, "pixels") == 0 &&
        canvas.width && !wg_against_is_data(ui->session->against)) {
        canvas.width = plates->columns;
        canvas.height = plates->rows;
        draw_in_one(ui, layout, canvas);
        return;
    }
    wg_gui_region_begin("comparison", stage, (wg_gui_region){.background = wg_theme.stage});
    wg_rect room = wg_rect_inset(stage, wg_dp(14), wg_dp(12));
    if (layout == WG_LAYOUT_BESIDE)
        draw_beside(ui, room);
    else
        draw_in_one(ui, layout, steer(ui, room));
    wg_gui_region_end();
}
