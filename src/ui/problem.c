// A compile error or a fault, as a card over the last good picture.
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "ui/state.h"

enum { CARD_WIDTH = 820, CARD_PADDING = 20 };

// Lays the card's content out from the top of `rect`, and returns its height.
static double card(wg_ui *ui, const wg_error *problem, wg_rect rect, bool draws)
{
    const char *name = wg_path_name(problem->file[0] ? problem->file : ui->session->scene.path);
    const char *detail = wg_text_string(&ui->excerpt.detail);
    const struct {
        wg_style style;
        const char *text; // NULL for the excerpt
    } parts[] = {
        {{.font = WG_FONT_MONO, .colour = wg_theme.error, .verbatim = true},
         problem->line ? WG_UI_TEXT(ui, "%s:%d", name, problem->line) : name},
        {{.font = WG_FONT_STRONG},
         WG_UI_TEXT(ui, "%.*s", (int)strcspn(problem->message, "\n"), problem->message)},
        {{0}, NULL},
        {{.font = WG_FONT_MONO_SMALL, .colour = wg_theme.prose, .verbatim = true}, detail},
        {WG_MUTED, ui->search.pid ? "Looking for the line…"
                                  : "Mend it and save: the picture comes back by itself."},
    };
    double top = rect.y, gap = wg_dp(10);
    for (int i = 0; i < WG_COUNT(parts); i++) {
        const char *text = parts[i].text;
        if (text ? !*text : !ui->excerpt.lines.count)
            continue;
        rect.height = text ? wg_paragraph_height(rect.width, parts[i].style, text)
                           : wg_excerpt_height(&ui->excerpt);
        if (draws && text)
            wg_paragraph_at(rect, parts[i].style, text);
        else if (draws)
            wg_excerpt_draw(&ui->excerpt, rect);
        rect.y += rect.height + (i ? gap : wg_dp(2));
    }
    return rect.y - gap - top;
}

void wg_ui_problem(wg_ui *ui, wg_rect stage)
{
    const wg_error *problem = wg_player_problem(ui->player);
    if (!problem)
        return;
    if (ui->search.pid || ui->searched != ui->player->problems)
        wg_gui_redraw_in(0.1);
    // Read once, so that it stays the text that the message speaks of.
    if (ui->excerpt_serial != ui->player->problems)
        wg_excerpt_read(&ui->excerpt, problem);
    ui->excerpt_serial = ui->player->problems;
    wg_rect room = wg_rect_inset(stage, wg_dp(24), wg_dp(24));
    room = wg_rect_centred(room, fmin(room.width, wg_dp(CARD_WIDTH)), room.height);
    double padding = wg_dp(CARD_PADDING);
    double height = card(ui, problem, wg_rect_inset(room, padding, 0), false);
    wg_rect rect = wg_rect_cut_bottom(&room, height + 2 * padding);

    wg_gui_region region = {wg_theme.panel, padding, wg_dp(10), .scrolls = true};
    wg_gui_region_begin("problem", rect, region);
    wg_gui_outline(rect, wg_theme.error, wg_dp(10), wg_dp(1));
    card(ui, problem, wg_gui_row(height), true);
    wg_gui_region_end();
}
