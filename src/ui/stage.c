// The stage: the canvas with its handles, and the buffers that the scene shows.
#include <GLFW/glfw3.h>
#include <math.h>

#include "ui/state.h"

wg_rect wg_ui_canvas_room(const wg_ui *ui, wg_rect stage)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    if (!plan || !plan->canvas.used)
        stage.height = 0;
    else if (plan->shows.count)
        stage.height = round(stage.height * 0.6);
    return stage;
}

// Where the picture lies before it is magnified; of no size while there is none.
static wg_grid fit_canvas(const wg_ui *ui, wg_rect room)
{
    wg_grid grid = {.room = room};
    if (!ui->player->has_picture || room.height < 1 ||
        !wg_surface_size(ui->player->surface, &grid.width, &grid.height))
        return (wg_grid){0};
    // A lowered resolution is rounded up, which must not leave a gap at the edge.
    wg_rect fitted = wg_rect_fit(room, grid.width, grid.height);
    double slack = ui->player->fixed_size ? 0 : 2 * room.width / grid.width;
    bool fills = room.width - fitted.width <= slack && room.height - fitted.height <= slack;
    grid.screen = fills ? room : fitted;
    grid.bottom_up = wg_player_plan(ui->player)->canvas.layout.bottom_up;
    return grid;
}

static void place_canvas(wg_ui *ui, wg_rect room, wg_gui_touch steering)
{
    wg_grid grid = wg_magnifier_steer(&ui->magnifier, fit_canvas(ui, room), steering);
    ui->canvas = (wg_canvas_place){grid.screen, grid.width, grid.height};
}

static void handles(wg_ui *ui, const wg_plan *plan)
{
    // Any later matrix is as likely to be one of colours.
    bool had_matrix = false;
    for (int i = 0; i < plan->params.count; i++) {
        const wg_param *param = &plan->params.items[i];
        if (param->computed || (had_matrix && param->widget == WG_WIDGET_MATRIX))
            continue;
        had_matrix |= param->widget == WG_WIDGET_MATRIX;
        double *values = wg_ui_copy_values(ui, param);
        wg_gui_push_id(i);
        if (wg_control_handles(param, ui->canvas, values))
            wg_ui_set_param(ui, param, values);
        wg_gui_pop_id();
    }
}

static void gestures(wg_ui *ui, const wg_plan *plan, wg_gui_touch touch)
{
    WG_EACH (const wg_param, param, plan->params) {
        double *values = wg_ui_copy_values(ui, param);
        if (!param->computed && wg_control_gesture(param, ui->canvas, touch, values)) {
            wg_ui_set_param(ui, param, values);
            return;
        }
    }
}

static bool has_gesture(const wg_plan *plan)
{
    WG_EACH (const wg_param, param, plan->params)
        if (!param->computed &&
            (param->widget == WG_WIDGET_PAN_ZOOM || param->widget == WG_WIDGET_ORBIT))
            return true;
    return false;
}

// What the scene has no use for magnifies the picture, and with Ctrl everything does.
static wg_gui_touch left_for_magnifier(const wg_plan *plan, wg_gui_touch touch)
{
    if (has_gesture(plan))
        return (wg_gui_touch){0};
    if (wg_plan_uses(plan, "mouse"))
        return (wg_gui_touch){.mouse = touch.mouse, .wheel = touch.wheel};
    return touch;
}

// The kernel's `mouse` stays where it last was over the picture.
static void track_mouse(wg_ui *ui, wg_gui_touch touch)
{
    wg_rect screen = ui->canvas.screen;
    float *mouse = ui->offer.mouse;
    if (touch.hovered || touch.held || touch.right_held) {
        mouse[0] = (float)((touch.mouse.x - screen.x) / screen.width);
        mouse[1] = (float)((touch.mouse.y - screen.y) / screen.height);
    }
    mouse[2] = touch.held;
    mouse[3] = touch.right_held;
}

void wg_ui_stage_input(wg_ui *ui, wg_rect stage)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    wg_rect room = wg_ui_canvas_room(ui, stage);
    place_canvas(ui, room, (wg_gui_touch){0});
    if (ui->canvas.width == 0 || ui->player->switching)
        return;
    wg_gui_region_begin("canvas", room, (wg_gui_region){0});
    if (!ui->session->no_panel && !ui->handles_hidden)
        handles(ui, plan);
    wg_gui_touch touch = wg_gui_area("picture", wg_rect_overlap(ui->canvas.screen, room));
    bool for_magnifier = wg_gui_mods() & GLFW_MOD_CONTROL;
    wg_gui_touch for_scene = for_magnifier ? (wg_gui_touch){0} : touch;
    gestures(ui, plan, for_scene);
    place_canvas(ui, room, for_magnifier ? touch : left_for_magnifier(plan, touch));
    // Counted frames come out the same wherever the mouse happens to lie.
    if (!ui->player->playhead.exact) {
        track_mouse(ui, for_scene);
        wg_magnifier_hover(&ui->magnifier, touch);
    }
    // A kernel that follows the mouse keeps plain clicks, unless the X-ray is what is on show.
    if (for_magnifier || ui->xray.is_drawn || !wg_plan_uses(plan, "mouse"))
        wg_ui_pick_pixel(ui, ui->magnifier.grid, touch);
    if (ui->magnifier.hovered.width)
        wg_lens_expect_click(ui->player);
    wg_gui_region_end();
}

static void draw_canvas(wg_ui *ui)
{
    const wg_player *player = ui->player;
    wg_grid grid = ui->magnifier.grid;
    wg_gui_clip_begin(grid.room);
    bool smooth = !player->fixed_size && ui->magnifier.zoom.doublings == 0;
    wg_draw_surface(
        player->surface,
        (wg_placement){.screen = grid.screen, .bottom_up = grid.bottom_up, .smooth = smooth});
    wg_ui_decorate_canvas(ui, grid);
    wg_magnifier_draw(&ui->magnifier, player);
    wg_ui_name_writer(ui, grid);
    wg_gui_clip_end();
}

void wg_ui_stage_draw(wg_ui *ui, wg_rect stage)
{
    const wg_player *player = ui->player;
    const wg_plan *plan = wg_player_plan(player);
    wg_rect room = wg_ui_canvas_room(ui, stage);
    // The legend lies over a canvas, and makes the shown buffers move up.
    wg_ui_legend(ui, &stage);
    wg_rect_cut_top(&stage, room.height);
    place_canvas(ui, room, (wg_gui_touch){0});
    if (ui->canvas.width)
        draw_canvas(ui);
    if (player->has_picture && plan->shows.count) {
        wg_gui_region_begin("shows", stage, (wg_gui_region){0});
        wg_ui_decorate_shows(ui, plan);
        wg_ui_pick_element(ui, wg_shows_draw(ui->shows, stage));
        wg_gui_region_end();
    }
}
