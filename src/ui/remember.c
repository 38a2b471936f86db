// The window's size and scale, from one run to the next.
#include <GLFW/glfw3.h>

#include "base/clock.h"
#include "ui/state.h"

// While a window is being dragged to its size, nothing is written.
static const double SETTLING_SECONDS = 0.5;

static wg_preferences present_state(const wg_ui *ui)
{
    wg_preferences now = ui->remembered;
    GLFWwindow *glfw = wg_window_glfw(ui->window);
    if (!glfwGetWindowMonitor(glfw))
        glfwGetWindowSize(glfw, &now.width, &now.height);
    now.ui_scale = wg_gui_scale(ui->gui);
    return now;
}

void wg_ui_save_preferences(wg_ui *ui)
{
    wg_error error;
    if (ui->unsaved_since > 0 && !wg_preferences_write(ui->unsaved, &error))
        wg_ui_complain(ui, &error);
    ui->unsaved = (wg_preferences){0};
    ui->unsaved_since = 0;
}

// Only what changes in the window is kept: a flag is for the one run.
void wg_ui_remember(wg_ui *ui)
{
    wg_preferences before = ui->remembered, now = present_state(ui);
    ui->remembered = now;
    if (ui->player->playhead.exact || before.ui_scale == 0)
        return;
    if (before.width && (now.width != before.width || now.height != before.height)) {
        ui->unsaved = (wg_preferences){now.width, now.height, ui->unsaved.ui_scale};
        ui->unsaved_since = wg_now();
    }
    if (now.ui_scale != before.ui_scale) {
        ui->unsaved.ui_scale = now.ui_scale;
        ui->unsaved_since = wg_now();
    }
    double left = ui->unsaved_since + SETTLING_SECONDS - wg_now();
    if (left > 0)
        wg_gui_redraw_in(left);
    else
        wg_ui_save_preferences(ui);
}
