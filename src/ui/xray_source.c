// Lines of the user's source, quoted in the panel.
#include <string.h>

#include "base/file.h"
#include "ui/state.h"

// Each is read once for a program, so that it stays the text that was compiled.
static const char *line_at(wg_ui *ui, wg_place place)
{
    wg_xray_ui *xray = &ui->xray;
    if (xray->lines_program != ui->player->programs) {
        wg_arena_free(&xray->lines_arena);
        xray->lines = (wg_source_lines){0};
        xray->lines_program = ui->player->programs;
    }
    WG_EACH (const wg_source_line, known, xray->lines)
        if (known->place.line == place.line && strcmp(known->place.file, place.file) == 0)
            return known->text;
    wg_error at = {0};
    wg_error_locate(&at, place);
    wg_excerpt excerpt = {0};
    wg_excerpt_read(&excerpt, &at);
    int index = excerpt.guilty - excerpt.first;
    const char *text = index < excerpt.lines.count ? excerpt.lines.items[index] : "";
    wg_source_line line = {{wg_arena_strdup(&xray->lines_arena, place.file), place.line},
                           wg_arena_strdup(&xray->lines_arena, text + strspn(text, " \t"))};
    WG_ARENA_PUSH(&xray->lines_arena, xray->lines, line);
    wg_excerpt_free(&excerpt);
    return line.text;
}

const char *wg_ui_place_name(wg_ui *ui, wg_place place)
{
    return WG_UI_TEXT(ui, "%s:%d", wg_path_name(place.file ? place.file : ""), place.line);
}

void wg_ui_quote_line(wg_ui *ui, wg_place place, wg_rgba tint)
{
    const char *text = place.file && place.line > 0 ? line_at(ui, place) : "";
    if (!*text)
        return;
    wg_style code = {.font = WG_FONT_MONO_SMALL, .verbatim = true};
    const char *number = WG_UI_TEXT(ui, "%d", place.line);
    double x = wg_dp(8), y = wg_dp(5), gutter = wg_label_width(code.font, number) + wg_dp(10);
    wg_rect card =
        wg_gui_row(wg_paragraph_height(wg_gui_row(0).width - 2 * x - gutter, code, text) + 2 * y);
    wg_gui_fill(card, wg_theme.stage, wg_dp(WG_ROUNDING));
    card = wg_rect_inset(card, x, y);
    wg_paragraph_at(wg_rect_cut_left(&card, gutter), (wg_style){.font = code.font, .colour = tint},
                    number);
    wg_paragraph_at(card, code, text);
    wg_space(WG_GAP);
}

bool wg_ui_question_status(wg_ui *ui, const wg_question *question)
{
    const wg_player *player = ui->player;
    if (question->problem.status)
        wg_callout(wg_theme.error, question->problem.message);
    else if (wg_lens_is_answered(player, question))
        return true;
    else if (question->building)
        wg_paragraph(WG_MUTED, "Compiling the kernel with probes…");
    else if (wg_lens_is_pending(player, question) || !wg_player_problem(player))
        wg_paragraph(WG_MUTED, "Running the frame with probes…");
    else
        wg_paragraph(WG_MUTED, "Waiting for the scene to run.");
    return false;
}
