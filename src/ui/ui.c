// The window's loop.
#include "ui/ui.h"

#include <GLFW/glfw3.h>
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "media/media.h"
#include "ui/state.h"

enum { PANEL_WIDTH = 372 };
// A kernel that takes no longer is shown in the very frame that asked for it.
static const double KERNEL_PATIENCE = 0.012;

// Where screen coordinates are pixels, as on X11, a dense monitor needs more of them. A remembered
// size has them already, but may be that of a larger monitor.
static void fit_monitor(GLFWwindow *glfw, bool is_remembered)
{
    int width, height, pixels, room_width = 0, room_height = 0;
    float density = 1;
    glfwGetWindowSize(glfw, &width, &height);
    glfwGetFramebufferSize(glfw, &pixels, NULL);
    if (!is_remembered && pixels == width)
        glfwGetWindowContentScale(glfw, &density, NULL);
    if (glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(glfwGetPrimaryMonitor(), NULL, NULL, &room_width, &room_height);
    double room = fmin((double)room_width / width, (double)room_height / height);
    double zoom = fmin(fmax(fmin(density, 0.9 * room), 1), room);
    if (zoom > 0 && zoom != 1)
        glfwSetWindowSize(glfw, (int)(width * zoom), (int)(height * zoom));
}

static bool open_window(wg_ui *ui, wg_error *error)
{
    wg_session *session = ui->session;
    // Counted frames come out the same for everyone.
    wg_preferences stored =
        wg_session_counts_frames(session) ? (wg_preferences){0} : wg_preferences_read();
    wg_window_options options = {
        .title = "warpglass",
        .width = session->width ? session->width
                 : stored.width ? stored.width
                                : WG_DEFAULT_WIDTH,
        .height = session->height ? session->height
                  : stored.height ? stored.height
                                  : WG_DEFAULT_HEIGHT,
        .fullscreen = session->fullscreen,
    };
    wg_ui_place_as_before(ui, &options);
    ui->window = wg_window_open(&options, error);
    if (!ui->window)
        return false;
    if (!session->width && !session->fullscreen && !session->screenshot && !options.has_position)
        fit_monitor(wg_window_glfw(ui->window), stored.width > 0);
    int gl_device = session->backend == WG_BACKEND_CPU ? -1 : wg_window_cuda_device(ui->window);
    ui->player = wg_player_create(session, gl_device, glfwPostEmptyEvent, error);
    if (!ui->player)
        return false;
    ui->shows = wg_shows_create();
    ui->tools = wg_tools_create();
    ui->gui = wg_gui_create(wg_window_glfw(ui->window));
    wg_gui_set_scale(ui->gui, session->ui_scale > 0 ? session->ui_scale
                              : stored.ui_scale > 0 ? stored.ui_scale
                                                    : 1);
    ui->catalog = wg_catalog_read(&ui->arena);
    ui->thumbnails = WG_ARENA_NEW(&ui->arena, wg_thumbnail, ui->catalog.count + 1);
    wg_ui_find_entry(ui);
    wg_ui_inherit(ui);
    const char *view = session->view ? session->view : session->against ? "Compare" : NULL;
    return !view || wg_ui_open_drawer(ui, view) || wg_ui_open_tab(ui, view) ||
           WG_FAIL(
               error, WG_BAD_USAGE,
               "there is no view called '%s'; the tabs are scene, xray, check, launch and export, "
               "and the drawer has compare, compiler, shapes, timeline and log",
               view);
}

static void close_window(wg_ui *ui)
{
    wg_ui_save_preferences(ui);
    wg_ui_export_free(&ui->export);
    wg_search_end(&ui->search);
    wg_gui_destroy(ui->gui);
    wg_shows_destroy(ui->shows);
    wg_tools_destroy(ui->tools);
    wg_ui_xray_free(ui);
    wg_magnifier_free(&ui->magnifier);
    wg_player_destroy(ui->player);
    wg_window_close(ui->window);
    wg_text_free(&ui->title);
    wg_excerpt_free(&ui->excerpt);
    wg_text_free(&ui->toast);
    wg_arena_free(&ui->frame_arena);
    wg_arena_free(&ui->arena);
}

// The title names the back end even while the panel is hidden.
static void update_title(wg_ui *ui)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    const char *title =
        WG_UI_TEXT(ui, "%s%s - warpglass (%s)", wg_player_problem(ui->player) ? "Error in " : "",
                   plan ? plan->title : wg_path_name(ui->session->scene.path),
                   wg_backend_names[wg_device_describe(ui->player->device)->backend]);
    if (strcmp(title, wg_text_string(&ui->title)) == 0)
        return;
    wg_text_clear(&ui->title);
    wg_text_add(&ui->title, title);
    glfwSetWindowTitle(wg_window_glfw(ui->window), title);
}

// The views read the buffers between two frames.
static bool collect(wg_ui *ui, double seconds)
{
    wg_player *player = ui->player;
    bool news = wg_player_collect(player, seconds);
    wg_shows_update(ui->shows, player);
    wg_magnifier_update(&ui->magnifier, player);
    return wg_ui_update_tools(ui) || news;
}

static void draw_sheet(wg_ui *ui, wg_rect window, wg_rect stage)
{
    if (ui->sheet == WG_SHEET_SCENES)
        wg_ui_picker(ui, stage);
    else if (ui->sheet == WG_SHEET_KEYS)
        wg_ui_key_sheet(ui, window);
}

// False when a second drawing would look different, although nothing has happened.
static bool draw_frame(wg_ui *ui)
{
    wg_rect window = wg_gui_begin(ui->gui), stage = window;
    wg_ui_keys(ui);
    wg_ui_xray_begin_frame(ui);
    wg_ui_remember(ui);
    wg_ui_follow_export(ui);
    if (!ui->session->no_panel)
        wg_ui_panel(ui,
                    wg_rect_cut_left(&stage, fmin(wg_dp(PANEL_WIDTH), floor(stage.width * 0.6))));
    // The drawer takes none of the canvas's size, for a change of that restarts a simulation.
    wg_rect room = wg_ui_canvas_room(ui, stage);
    ui->offer.width = (int)room.width;
    ui->offer.height = (int)(room.height > 0 ? room.height : stage.height);
    wg_rect above = stage;
    wg_ui_drawer(ui, &above);
    wg_ui_stage_input(ui, above);

    int programs = ui->player->programs;
    if (wg_ui_may_launch(ui))
        wg_player_launch(ui->player, ui->offer);
    // The panel was drawn before this news.
    if (collect(ui, KERNEL_PATIENCE) || ui->player->programs != programs)
        wg_gui_redraw_in(0.05);

    wg_ui_stage_draw(ui, above);
    wg_ui_compare_stage(ui, above);
    wg_ui_problem(ui, above);
    draw_sheet(ui, window, stage);
    wg_ui_notices(ui, above);
    update_title(ui);
    // GL gets its first work only now, for a map would wait for it.
    wg_rgba back = wg_theme.stage;
    wg_window_clear(ui->window, (float)back.r / 255, (float)back.g / 255, (float)back.b / 255);
    bool settled = wg_gui_end(ui->gui);
    wg_arena_free(&ui->frame_arena);
    return settled;
}

static bool save_screenshot(wg_ui *ui, wg_error *error)
{
    for (collect(ui, 0); wg_tools_are_busy(ui->tools); collect(ui, 0))
        glfwWaitEventsTimeout(0.02);
    // The panel and the views learn of the last frame only in the drawings after it.
    for (int drawn = 0, tries = 0; drawn < 3 && tries < 8; tries++)
        drawn += draw_frame(ui);
    wg_array picture = {0};
    bool saved = wg_window_capture(ui->window, &picture, error) &&
                 wg_png_write(ui->session->screenshot, &picture, error);
    free(picture.data);
    return saved;
}

// Sleeps until there is something to draw. False once the window has been closed.
static bool wait_for_frame(wg_ui *ui)
{
    GLFWwindow *glfw = wg_window_glfw(ui->window);
    while (!glfwWindowShouldClose(glfw)) {
        int width, height;
        if (!wg_window_pixels(ui->window, &width, &height)) {
            wg_player_hold(ui->player);
            glfwWaitEventsTimeout(0.1);
            collect(ui, 0);
            continue;
        }
        bool touched = wg_gui_wait(ui->gui, wg_player_rest(ui->player));
        bool news = collect(ui, 0);
        if ((touched || news || wg_player_rest(ui->player) == 0) &&
            wg_window_pixels(ui->window, &width, &height))
            return true;
    }
    return false;
}

static bool run(wg_ui *ui, wg_error *error)
{
    while (wait_for_frame(ui)) {
        wg_ui_supervise(ui, WG_UI_DRAWING);
        draw_frame(ui);
        wg_ui_supervise(ui, WG_UI_SWAPPING);
        wg_ui_swap(ui);
        wg_ui_expect(ui, WG_UI_RESTING);
        const wg_error *problem = wg_player_problem(ui->player);
        if (problem && ui->player->playhead.exact) {
            *error = *problem;
            ui->handover.moment = wg_moment_of(&ui->player->frame, true);
            return false;
        }
        if (wg_player_is_done(ui->player))
            return !ui->session->screenshot || save_screenshot(ui, error);
    }
    return true;
}

wg_status wg_ui_run(wg_session *session, wg_supervisor *supervisor, wg_error *error)
{
    wg_ui ui = {.session = session, .supervisor = supervisor, .drawer = -1, .last_try = -1};
    bool fine = open_window(&ui, error) && run(&ui, error);
    close_window(&ui);
    if (!fine)
        wg_search_and_end(session, error, &ui.handover.moment);
    return fine ? WG_OK : error->status;
}
