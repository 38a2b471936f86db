#include "ui/magnifier.h"

#include <math.h>
#include <strings.h>

#include "base/clock.h"
#include "widgets/widgets.h"

// A mouse that is merely parked on the picture should not leave a label on it.
static const double HOVER_SECONDS = 2.5;

void wg_magnifier_free(wg_magnifier *magnifier)
{
    wg_cells_free(&magnifier->cells);
    wg_cells_free(&magnifier->measures);
}

static bool is_rgba8(const wg_plan *plan)
{
    wg_array layout = plan->canvas.layout;
    return layout.scalar == WG_UINT8 && layout.channels == 4 && !layout.planar && !layout.bgr;
}

// False where it must wait for the frame in flight, or that frame's size is another.
static bool fetch(wg_cells *cells, const wg_player *player, wg_array array, wg_box box)
{
    return !player->in_flight && !player->run_error.status && array.data &&
           wg_box_holds((wg_box){.width = array.width, .height = array.height}, box) &&
           wg_cells_fetch(cells, &array, box, player->stream, &(wg_error){0});
}

static void read_values(wg_magnifier *magnifier, const wg_player *player)
{
    wg_box box = magnifier->wanted;
    if (box.width < 1 ||
        (magnifier->frames == player->frames_done && wg_box_holds(magnifier->cells.box, box)))
        return;
    if (is_rgba8(wg_player_plan(player)))
        wg_cells_read_surface(&magnifier->cells, player->surface, box);
    else if (!fetch(&magnifier->cells, player, wg_engine_canvas(player->engine), box))
        return;
    magnifier->frames = player->frames_done;
}

static void read_measure(wg_magnifier *magnifier, const wg_player *player)
{
    const wg_lens_overlay *overlay = &player->lens.overlay;
    if (!overlay->report || overlay->choice.replays || !magnifier->hovered.width)
        magnifier->measures.box = (wg_box){0};
    else
        fetch(&magnifier->measures, player,
              wg_array_resolve(wg_xray_values(overlay->xray, WG_XRAY_CANVAS)), magnifier->hovered);
}

void wg_magnifier_update(wg_magnifier *magnifier, const wg_player *player)
{
    if (!player->has_picture || !wg_player_plan(player)->canvas.used)
        return;
    read_values(magnifier, player);
    read_measure(magnifier, player);
}

wg_grid wg_magnifier_steer(wg_magnifier *magnifier, wg_grid fitted, wg_gui_touch touch)
{
    magnifier->grid = fitted.width ? wg_zoom_steer(&magnifier->zoom, fitted, touch) : fitted;
    return magnifier->grid;
}

void wg_magnifier_hover(wg_magnifier *magnifier, wg_gui_touch touch)
{
    bool was_over = magnifier->mouse.x > 0 || magnifier->mouse.y > 0;
    if (was_over && (touch.mouse.x != magnifier->mouse.x || touch.mouse.y != magnifier->mouse.y))
        magnifier->moved_at = wg_now();
    magnifier->mouse = touch.mouse;
    double left = magnifier->moved_at + HOVER_SECONDS - wg_now();
    wg_box *pixel = &magnifier->hovered;
    bool hovered = touch.hovered && !touch.dragged && left > 0 &&
                   wg_grid_pick(magnifier->grid, touch.mouse, &pixel->x, &pixel->y);
    pixel->width = pixel->height = hovered;
    if (hovered)
        wg_gui_redraw_in(left);
}

static void describe_measure(const wg_magnifier *magnifier, const wg_player *player, wg_text *out)
{
    wg_box pixel = magnifier->hovered;
    if (!player->lens.overlay.report || !wg_box_holds(magnifier->measures.box, pixel))
        return;
    const wg_overlay_info *info = wg_overlay_choice_info(player->lens.overlay.choice);
    double value = wg_cells_get(&magnifier->measures, pixel.x, pixel.y, 0);
    if (isnan(value))
        wg_text_add(out, "No thread wrote it");
    else if (info->is_category || strcasecmp(info->title, info->unit) == 0)
        wg_text_printf(out, "%s: %s", info->title, wg_numeral_of(value, 0).text);
    else
        wg_text_printf(out, "%s %s", wg_numeral_of(value, 3).text, info->unit);
}

static void draw_value(const wg_magnifier *magnifier, const wg_player *player)
{
    wg_box pixel = magnifier->hovered;
    wg_text text = {0};
    wg_text_printf(&text, "x %d, y %d: ", pixel.x, pixel.y);
    if (wg_box_holds(magnifier->cells.box, pixel))
        wg_cells_describe(&magnifier->cells, pixel.x, pixel.y, &text);
    else
        wg_text_add(&text, "…");
    wg_rgba colour = wg_surface_pixel(player->surface, pixel.x, pixel.y);
    colour.a = 255;
    wg_text measure = {0};
    describe_measure(magnifier, player, &measure);
    wg_gui_tooltip_begin(wg_label_width(WG_FONT_MONO, text.data) + wg_dp(28));
    wg_rect row = wg_gui_row(wg_dp(20));
    wg_rect swatch = wg_rect_cut_left(&row, row.height);
    wg_gui_fill(swatch, colour, wg_dp(4));
    wg_gui_outline(swatch, wg_theme.faint, wg_dp(4), wg_dp(1));
    wg_label(row, (wg_style){.font = WG_FONT_MONO, .align = WG_ALIGN_RIGHT}, text.data);
    if (measure.length)
        wg_paragraph((wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.accent}, measure.data);
    wg_gui_tooltip_end();
    wg_text_free(&measure);
    wg_text_free(&text);
}

void wg_magnifier_draw(wg_magnifier *magnifier, const wg_player *player)
{
    wg_grid grid = magnifier->grid;
    wg_box whole = {.width = grid.width, .height = grid.height};
    bool numbered = magnifier->zoom.doublings > 0 || !is_rgba8(wg_player_plan(player));
    wg_box legible = numbered ? wg_cells_legible(grid) : (wg_box){0};
    magnifier->wanted = legible.width > 0 ? legible : magnifier->hovered;
    wg_magnifier_update(magnifier, player);
    if (numbered && wg_box_holds(whole, magnifier->cells.box))
        wg_cells_draw(&magnifier->cells, grid, player->surface, whole);
    wg_box pixel = magnifier->hovered;
    if (!pixel.width)
        return;
    if (wg_grid_cell(grid, pixel.x, pixel.y).width >= wg_dp(8))
        wg_grid_mark(grid, pixel.x, pixel.y, wg_theme.text);
    draw_value(magnifier, player);
}
