// A compile error or a fault, as a card over the last good picture.
#include <math.h>
#include <string.h>

#include "app/advice.h"
#include "app/presets.h"
#include "base/file.h"
#include "ui/state.h"

enum { CARD_WIDTH = 820, CARD_PADDING = 20 };

// Lays the card's content out from the top of `rect`, and returns its height.
static double card(wg_ui *ui, const wg_error *problem, const char *hint, wg_rect rect, bool draws)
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
        {WG_MUTED, hint},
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

static void add_lines(wg_ui *ui, const char *path, const char *lines)
{
    wg_error error = {0};
    if (wg_advice_append(path, lines, &error))
        wg_ui_say(ui, "Added to %s, where you can change them", wg_path_name(path));
    else
        wg_ui_complain(ui, &error);
}

static void advice_buttons(wg_ui *ui, const char *lines, wg_rect row)
{
    wg_button_look copy = {.text = "Copy", .icon = WG_ICON_COPY, .help = "To paste into the scene"};
    if (ui->entry < 0) {
        const char *path =
            wg_presets_path(&ui->frame_arena, ui->session->scene.path, &(wg_error){0});
        wg_button_look add = {.text = WG_UI_TEXT(ui, "Add them to %s", wg_path_name(path)),
                              .icon = WG_ICON_PLUS,
                              .help =
                                  "That file lies beside the scene, whose own text stays as it is",
                              .disabled = ui->player->building || ui->player->switching,
                              .primary = true};
        if (wg_button_width(add) + wg_dp(WG_GAP) + wg_button_width(copy) > row.width)
            add.text = "Add";
        if (wg_button("add", wg_rect_cut_left(&row, wg_button_width(add)), add))
            add_lines(ui, path, lines);
        wg_rect_cut_left(&row, wg_dp(WG_GAP));
    }
    if (wg_button("copy", wg_rect_cut_left(&row, wg_button_width(copy)), copy)) {
        wg_gui_copy(lines);
        wg_ui_say(ui, "Copied the lines");
    }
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
    const char *lines = wg_advice_lines(&ui->frame_arena, problem);
    const char *hint = *lines           ? ""
                       : ui->search.pid ? "Looking for the line…"
                                        : "Mend it and save: the picture comes back by itself.";
    wg_rect room = wg_rect_inset(stage, wg_dp(24), wg_dp(24));
    room = wg_rect_centred(room, fmin(room.width, wg_dp(CARD_WIDTH)), room.height);
    double padding = wg_dp(CARD_PADDING), foot = *lines ? wg_dp(WG_ROW_HEIGHT) + padding : 0;
    double height = card(ui, problem, hint, wg_rect_inset(room, padding, 0), false);
    wg_rect rect = wg_rect_cut_bottom(&room, height + 2 * padding + foot);

    wg_gui_region_begin("problem", rect,
                        (wg_gui_region){.background = wg_theme.panel, .rounding = wg_dp(10)});
    wg_gui_outline(rect, wg_theme.error, wg_dp(10), wg_dp(1));
    // The buttons stay in sight where the text has to scroll.
    wg_rect buttons = wg_rect_inset(wg_rect_cut_bottom(&rect, foot), padding, 0);
    if (*lines)
        advice_buttons(ui, lines, wg_rect_cut_top(&buttons, wg_dp(WG_ROW_HEIGHT)));
    wg_gui_region_begin("text", rect, (wg_gui_region){.padding = padding, .scrolls = true});
    card(ui, problem, hint, wg_gui_row(height), true);
    wg_gui_region_end();
    wg_gui_region_end();
}
