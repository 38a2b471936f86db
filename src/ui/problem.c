// A compile error or a fault, as a card over the last good picture.
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "scene/source.h"
#include "ui/state.h"

enum { LINES_AROUND = 2, CARD_WIDTH = 820, CARD_PADDING = 20, DETAIL_LINES = 8 };

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

// Read once for each problem, so that it is the text that the message speaks of.
static void read_excerpt(wg_ui *ui, const wg_error *problem)
{
    ui->excerpt_serial = ui->player->problems;
    ui->excerpt_line = WG_MAX(problem->line - LINES_AROUND, 1);
    wg_text_clear(&ui->excerpt);
    wg_text file = {0};
    if (problem->line > 0 &&
        wg_file_read_text(problem->file, WG_SCENE_TEXT_LIMIT, &file, &(wg_error){0})) {
        const char *at = wg_text_string(&file);
        for (int line = 1; *at && line <= problem->line + LINES_AROUND; line++, at = next_line(at))
            if (line >= ui->excerpt_line)
                wg_text_printf(&ui->excerpt, "%.*s\n", (int)WG_MIN(strcspn(at, "\n"), 400), at);
    }
    wg_text_free(&file);
}

static int count_lines(const char *text)
{
    int count = 0;
    for (; *text; text = next_line(text))
        count++;
    return count;
}

static double excerpt_line_height(void)
{
    return wg_gui_text_height(WG_FONT_MONO) + wg_dp(5);
}

static void draw_excerpt(const wg_ui *ui, wg_rect rect, int guilty)
{
    wg_gui_fill(rect, wg_theme.stage, wg_dp(WG_ROUNDING));
    rect = wg_rect_inset(rect, 0, wg_dp(WG_GAP));
    int line = ui->excerpt_line;
    for (const char *at = wg_text_string(&ui->excerpt); *at; at = next_line(at), line++) {
        wg_rect row = wg_rect_cut_top(&rect, excerpt_line_height());
        if (line == guilty)
            wg_gui_fill(row, wg_faded(wg_theme.error, 0.16), 0);
        wg_style style = {.font = WG_FONT_MONO, .align = WG_ALIGN_RIGHT};
        style.colour = line == guilty ? wg_theme.error : wg_theme.faint;
        wg_labelf(wg_rect_cut_left(&row, wg_dp(48)), style, "%d", line);
        style = (wg_style){.font = WG_FONT_MONO};
        style.colour = line == guilty ? wg_theme.text : wg_theme.muted;
        wg_label(wg_rect_inset(row, wg_dp(14), 0), style, at);
    }
}

static const char *first_lines(wg_ui *ui, const char *text, int count)
{
    const char *end = text;
    for (int i = 0; i < count; i++)
        end = next_line(end);
    return WG_UI_TEXT(ui, "%.*s%s", (int)(end - text), text, *end && count > 1 ? "…" : "");
}

// Lays the card's content out from the top of `rect`, and returns its height.
static double card(wg_ui *ui, const wg_error *problem, wg_rect rect, bool draws)
{
    const char *name = wg_path_name(problem->file[0] ? problem->file : ui->session->scene.path);
    const char *detail = first_lines(ui, next_line(problem->message), DETAIL_LINES);
    const struct {
        wg_style style;
        const char *text; // NULL for the excerpt
    } parts[] = {
        {{.font = WG_FONT_MONO, .colour = wg_theme.error, .verbatim = true},
         problem->line ? WG_UI_TEXT(ui, "%s:%d", name, problem->line) : name},
        {{.font = WG_FONT_STRONG}, first_lines(ui, problem->message, 1)},
        {{0}, NULL},
        {{.font = WG_FONT_MONO_SMALL, .colour = wg_theme.prose, .verbatim = true}, detail},
        {WG_MUTED, wg_device_is_lost(ui->player->device)
                       ? "Only a new process can use the GPU after this: start warpglass again."
                       : "Mend it and save: the picture comes back by itself."},
    };
    double top = rect.y, gap = wg_dp(10);
    for (int i = 0; i < WG_COUNT(parts); i++) {
        const char *text = parts[i].text;
        if (text ? !*text : !ui->excerpt.length)
            continue;
        rect.height = text ? wg_paragraph_height(rect.width, parts[i].style, text)
                           : count_lines(ui->excerpt.data) * excerpt_line_height() + 2 * wg_dp(WG_GAP);
        if (draws && text)
            wg_paragraph_at(rect, parts[i].style, text);
        else if (draws)
            draw_excerpt(ui, rect, problem->line);
        rect.y += rect.height + (i ? gap : wg_dp(2));
    }
    return rect.y - gap - top;
}

void wg_ui_problem(wg_ui *ui, wg_rect stage)
{
    const wg_error *problem = wg_player_problem(ui->player);
    if (!problem)
        return;
    if (ui->excerpt_serial != ui->player->problems)
        read_excerpt(ui, problem);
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
