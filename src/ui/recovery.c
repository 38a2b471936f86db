// The window's side of recovery: what it keeps for the next window, and takes from the last.
#include <GLFW/glfw3.h>
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "ui/state.h"

static const double PLACE_EVERY = 0.25; // seconds; asking costs round trips to the display

static const wg_handover *inherited(const wg_ui *ui)
{
    return ui->supervisor ? wg_supervisor_inherited(ui->supervisor, NULL, NULL) : NULL;
}

void wg_ui_place_as_before(const wg_ui *ui, wg_window_options *options)
{
    const wg_handover *before = inherited(ui);
    if (!before || before->width < 1)
        return;
    options->has_position = true;
    options->x = before->x;
    options->y = before->y;
    options->width = before->width;
    options->height = before->height;
    options->unfocused = !before->focused;
    options->maximised = before->maximised;
}

void wg_ui_inherit(wg_ui *ui)
{
    const wg_handover *before = inherited(ui);
    ui->handover.trusted = true;
    if (!before)
        return;
    ui->handover = *before;
    ui->handover.trusted = false;
    ui->tab = before->tab;
    wg_player_inherit(ui->player, before);
}

// A window that fills the screen keeps the place that it will go back to.
static void note_place(wg_ui *ui)
{
    GLFWwindow *glfw = wg_window_glfw(ui->window);
    wg_handover *handover = &ui->handover;
    ui->placed_at = wg_now();
    handover->focused = glfwGetWindowAttrib(glfw, GLFW_FOCUSED);
    handover->maximised = glfwGetWindowAttrib(glfw, GLFW_MAXIMIZED);
    if (handover->width && (handover->maximised || glfwGetWindowMonitor(glfw)))
        return;
    glfwGetWindowPos(glfw, &handover->x, &handover->y);
    glfwGetWindowSize(glfw, &handover->width, &handover->height);
}

static void keep(wg_ui *ui)
{
    const wg_player *player = ui->player;
    const wg_program *program = wg_engine_program(player->engine);
    wg_handover *handover = &ui->handover;
    handover->trusted |= player->run_error.status == WG_OK;
    handover->stamp = program ? program->stamp : handover->stamp;
    if (player->frame.stream)
        handover->moment = wg_moment_of(&player->frame, false);
    handover->playhead = player->playhead;
    handover->tab = ui->tab;
    wg_supervisor_keep(ui->supervisor, ui->session, handover);
}

_Noreturn static void leave(wg_ui *ui)
{
    wg_player *player = ui->player;
    wg_handover *handover = &ui->handover;
    // Where something beside the player lost the device, the device itself still knows why.
    handover->fault = player->run_error;
    if (handover->fault.fault == WG_FAULT_NONE) {
        wg_stream_poll(player->stream, 0, &handover->fault);
        ui->session->against = NULL; // its other side would lose the next window too
    }
    size_t bytes = WG_MIN(player->log.length, sizeof handover->log - 1);
    memcpy(handover->log, wg_text_string(&player->log) + player->log.length - bytes, bytes + 1);
    wg_search_end(&ui->search);
    note_place(ui);
    keep(ui);
    wg_supervisor_leave();
}

static void search_for_line(wg_ui *ui)
{
    wg_player *player = ui->player;
    if (wg_player_problem(player) != &player->run_error) {
        wg_search_end(&ui->search);
    } else if (ui->searched != player->problems) {
        wg_search_begin(&ui->search, ui->session, &player->run_error, &ui->handover.moment);
    }
    wg_error found;
    if (wg_search_poll(&ui->search, &found))
        wg_player_locate(player, &found);
    ui->searched = player->problems;
}

// Behind an endless kernel any call to CUDA or GL may block, and then nobody here counts time.
static wg_hang possible_hang(const wg_player *player, wg_ui_step step)
{
    if (step == WG_UI_RESTING || (step == WG_UI_SWAPPING && wg_window_swap_may_rest()))
        return WG_HANG_NONE;
    bool on_gpu = wg_device_describe(player->device)->backend == WG_BACKEND_CUDA;
    if (step == WG_UI_DRAWING)
        return on_gpu ? WG_HANG_KERNEL : WG_HANG_NONE;
    return on_gpu && player->in_flight ? WG_HANG_KERNEL : WG_HANG_DRIVER;
}

void wg_ui_expect(wg_ui *ui, wg_ui_step step)
{
    double limit = fmax(ui->session->timeout, wg_session_default().timeout);
    if (ui->supervisor)
        wg_supervisor_expect(ui->supervisor, possible_hang(ui->player, step), limit + 0.5);
}

void wg_ui_supervise(wg_ui *ui, wg_ui_step step)
{
    if (!ui->supervisor)
        return;
    if (wg_device_is_lost(ui->player->device))
        leave(ui);
    // A window that is about to sleep may not come here again in time.
    if (wg_now() + wg_player_rest(ui->player) - ui->placed_at > PLACE_EVERY)
        note_place(ui);
    keep(ui);
    if (step == WG_UI_DRAWING)
        search_for_line(ui);
    wg_ui_expect(ui, step);
}

// Each step of a slider's way out of a fault would meet it again, and cost the GPU a window.
bool wg_ui_may_launch(const wg_ui *ui)
{
    return !ui->player->has_faulted ||
           glfwGetMouseButton(wg_window_glfw(ui->window), GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS;
}
