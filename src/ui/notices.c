// Short messages over the stage.
#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "ui/state.h"

// What is over sooner than this needs no word, and one would only flicker.
static const double NOTICEABLE = 0.4;

void wg_ui_say(wg_ui *ui, const char *format, ...)
{
    wg_text_clear(&ui->toast);
    va_list values;
    va_start(values, format);
    wg_text_vprintf(&ui->toast, format, values);
    va_end(values);
    ui->toast_is_error = false;
    ui->toast_until = wg_now() + 1.5 + 0.05 * (double)ui->toast.length;
}

void wg_ui_complain(wg_ui *ui, const wg_error *error)
{
    wg_ui_say(ui, "%s%s%s", wg_path_name(error->file), error->file[0] ? ": " : "", error->message);
    ui->toast_is_error = true;
}

// Takes its room off the top of `room`.
static void pill(wg_rect *room, wg_rgba colour, const char *text)
{
    wg_style style = {.font = WG_FONT_SMALL, .colour = colour, .verbatim = true};
    double x = wg_dp(12), y = wg_dp(5);
    double width = fmin(room->width - 2 * x, wg_dp(560));
    if (!strchr(text, '\n'))
        width = fmin(width, wg_label_width(style.font, text) + 1);
    wg_rect row = wg_rect_cut_top(room, wg_paragraph_height(width, style, text) + 2 * y);
    wg_rect_cut_top(room, wg_dp(WG_GAP));
    wg_rect rect = wg_rect_cut_right(&row, width + 2 * x);
    wg_gui_fill(rect, wg_theme.shade, wg_dp(14));
    wg_paragraph_at(wg_rect_inset(rect, x, y), style, text);
}

static bool has_lasted(double since, double seconds)
{
    double left = since + seconds - wg_now();
    if (left > 0)
        wg_gui_redraw_in(left);
    return left <= 0;
}

static void status_pills(wg_ui *ui, wg_rect *room)
{
    const wg_player *player = ui->player;
    if (player->building && has_lasted(ui->building_since, NOTICEABLE))
        pill(room, wg_theme.text, "Compiling…");
    if (ui->export.errand.pid)
        pill(room, wg_theme.text, wg_ui_export_status(ui));
    if (player->in_flight && has_lasted(player->launched_at, 4 * NOTICEABLE))
        pill(room, wg_theme.warning, "The kernel is still running…");
    if (player->divisor > 1 && !player->fixed_size && player->has_picture)
        pill(room, wg_theme.warning,
             WG_UI_TEXT(ui, "1/%d resolution, to stay live on the CPU", player->divisor));
}

void wg_ui_notices(wg_ui *ui, wg_rect stage)
{
    wg_gui_region_begin("notices", stage, (wg_gui_region){.passive = true});
    wg_rect room = wg_rect_inset(stage, wg_dp(14), wg_dp(14));
    if (!has_lasted(ui->toast_until, 0))
        pill(&room, ui->toast_is_error ? wg_theme.error : wg_theme.text,
             wg_text_string(&ui->toast));
    if (!ui->player->building)
        ui->building_since = 0;
    else if (ui->building_since == 0)
        ui->building_since = wg_now();
    if (ui->sheet == WG_SHEET_NONE)
        status_pills(ui, &room);
    wg_gui_region_end();
}
