// How the scene is launched: kernel, block shape, back end and path.
#include <string.h>

#include "ui/state.h"

static void kernel_row(wg_ui *ui, const wg_plan *plan)
{
    const wg_strings *kernels = &plan->kernel_choices;
    int index = wg_strings_find(kernels, plan->passes.items[0].kernel_name);
    if (wg_menu("kernel", wg_named_row("kernel", "Which of the file's kernels runs"),
                kernels->items, kernels->count, &index))
        wg_player_set_kernel(ui->player, kernels->items[index]);
}

const char *wg_ui_shape_text(wg_ui *ui, const int shape[3])
{
    if (shape[2] > 1)
        return WG_UI_TEXT(ui, "%d,%d,%d", shape[0], shape[1], shape[2]);
    return shape[1] > 1 ? WG_UI_TEXT(ui, "%d,%d", shape[0], shape[1])
                        : WG_UI_TEXT(ui, "%d", shape[0]);
}

static void set_block(wg_ui *ui, const char *text)
{
    wg_error error = {0};
    if (!wg_player_set_block(ui->player, text, &error))
        wg_ui_complain(ui, &error);
}

void wg_ui_block_rows(wg_ui *ui, const wg_plan *plan)
{
    static const char *const flat[] = {"32", "64", "128", "256", "1024"};
    static const char *const square[] = {"8,8", "16,16", "32,8", "32,32", "128", "1,128"};
    int pass = plan->passes.count - 1;
    while (pass >= 0 && !plan->passes.items[pass].threads.count)
        pass--;
    if (pass < 0)
        return;
    bool chosen = ui->session->block[0] > 0;
    wg_launch launch = wg_engine_launch(ui->player->engine, pass);
    const char *shape = wg_ui_shape_text(ui, chosen ? ui->session->block : launch.block);

    wg_rect row = wg_named_row("block", "Threads in a block, along x, y and z. Click to type.");
    wg_button_look own = {.icon = WG_ICON_RESET, .help = "The scene's own", .quiet = true};
    if (chosen && wg_button("own", wg_rect_cut_right(&row, row.height), own))
        set_block(ui, NULL);
    const char *typed = wg_text_field("shape", row, shape);
    if (typed)
        set_block(ui, *typed ? typed : NULL);

    bool is_flat = plan->passes.items[pass].threads.count == 1;
    const char *const *shapes = is_flat ? flat : square;
    int count = is_flat ? WG_COUNT(flat) : WG_COUNT(square);
    int index = wg_name_index(shape, shapes, count);
    if (wg_choice("shapes", wg_control_row(), shapes, count, &index))
        set_block(ui, shapes[index]);
}

static const char *dim3_text(wg_ui *ui, const int shape[3])
{
    const char *text = wg_ui_shape_text(ui, shape);
    return strchr(text, ',') ? WG_UI_TEXT(ui, "dim3(%s)", text) : text;
}

void wg_ui_launch_section(wg_ui *ui, const wg_plan *plan)
{
    wg_space(-12);
    wg_heading("Grid and block");
    if (plan->kernel_choices.count > 1)
        kernel_row(ui, plan);
    wg_ui_block_rows(ui, plan);
    for (int i = 0; i < plan->passes.count; i++) {
        wg_launch launch = wg_engine_launch(ui->player->engine, i);
        if (launch.grid[0])
            wg_paragraph(WG_MUTED,
                         WG_UI_TEXT(ui, "`%s<<<%s, %s>>>`", plan->passes.items[i].label,
                                    dim3_text(ui, launch.grid), dim3_text(ui, launch.block)));
    }
}

void wg_ui_path_button(wg_ui *ui, wg_path path, const char *text, wg_rect rect)
{
    const char *refusal = wg_surface_refusal(ui->player->surface, path);
    wg_button_look look = {.text = text,
                           .help =
                               *refusal ? WG_UI_TEXT(ui, "Not possible here: %s", refusal) : NULL,
                           .selected = path == wg_surface_path(ui->player->surface, NULL),
                           .disabled = *refusal != '\0'};
    if (wg_button(wg_path_names[path], rect, look))
        wg_player_set_path(ui->player, path);
}

static void path_rows(wg_ui *ui)
{
    static const char *const explanations[WG_PATH_COUNT] = {
        [WG_PATH_PBO] = "The kernel writes a buffer that OpenGL draws in place.",
        [WG_PATH_CLASSIC] =
            "The kernel writes a buffer that `glTexSubImage2D` copies to a texture.",
        [WG_PATH_IMAGE] = "The kernel's output is copied on the device into a registered texture.",
        [WG_PATH_COPY] = "The picture goes to OpenGL through host memory.",
    };
    wg_rect row = wg_control_row();
    for (int each = 0; each < WG_PATH_COUNT; each++)
        wg_ui_path_button(ui, (wg_path)each, wg_path_names[each],
                          wg_rect_column(row, each, WG_PATH_COUNT, wg_dp(4)));
    const char *reason;
    wg_path path = wg_surface_path(ui->player->surface, &reason);
    if (*reason)
        wg_callout(wg_theme.warning, WG_UI_TEXT(ui, "Using `%s`: %s", wg_path_names[path], reason));
    else
        wg_paragraph(WG_MUTED, explanations[path]);
}

void wg_ui_device_section(wg_ui *ui, const wg_plan *plan)
{
    (void)plan;
    wg_player *player = ui->player;
    wg_heading("From kernel to screen");
    path_rows(ui);
    wg_space(WG_GAP);
    wg_paragraph(WG_MUTED,
                 WG_UI_TEXT(ui, "Kernels: %s\nOpenGL: %s", wg_device_describe(player->device)->name,
                            wg_window_renderer(ui->window)));
    wg_space(WG_GAP);
    if (player->why_not_cuda.length)
        wg_callout(wg_theme.warning, WG_UI_TEXT(ui, "Not on a GPU: %s", player->why_not_cuda.data));
    if (wg_governor_divisor(&player->governor) == 1)
        return;
    bool full = player->full_resolution;
    if (wg_switch("full", wg_named_row("full size", "Every pixel, however long it takes"), &full))
        wg_player_set_full_resolution(player, full);
}
