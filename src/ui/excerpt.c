#include "ui/excerpt.h"

#include <string.h>

#include "base/file.h"
#include "scene/source.h"
#include "widgets/widgets.h"

enum { LINES_AROUND = 2, LINE_BYTES = 400, DETAIL_LINES = 8 };

// Lines `first` to `last`, counted from 1, as far as the text has them.
static wg_strings take_lines(wg_arena *arena, const char *text, int first, int last)
{
    wg_strings lines = {0};
    for (int line = 1; *text && line <= last; line++) {
        size_t length = strcspn(text, "\n");
        if (line >= first)
            WG_ARENA_PUSH(arena, lines, wg_arena_strndup(arena, text, WG_MIN(length, LINE_BYTES)));
        text += length + (text[length] == '\n');
    }
    return lines;
}

// Compilers repeat the guilty line, with a caret on the line below. True if these two are that.
static bool take_caret(wg_excerpt *excerpt, const char *echo, const char *below)
{
    if (excerpt->guilty - excerpt->first >= excerpt->lines.count || !strchr(below, '^') ||
        below[strspn(below, " \t|^~")])
        return false;
    const char *line = excerpt->lines.items[excerpt->guilty - excerpt->first];
    size_t indent = strspn(line, " \t");
    const char *found = line[indent] ? strstr(echo, line + indent) : NULL;
    if (!found)
        return false;
    int shift = (int)indent - (int)(found - echo), from = (int)strcspn(below, "^~");
    int end = (int)strlen(line);
    excerpt->mark_from = WG_MIN(WG_MAX(from + shift, 0), end);
    excerpt->mark_to = WG_MIN(excerpt->mark_from + (int)strspn(below + from, "^~"), end);
    return true;
}

static void read_detail(wg_excerpt *excerpt, const char *message)
{
    wg_strings lines = take_lines(&excerpt->arena, message, 2, DETAIL_LINES + 4);
    int from = lines.count >= 2 && take_caret(excerpt, lines.items[0], lines.items[1]) ? 2 : 0;
    for (int i = from; i < WG_MIN(lines.count, from + DETAIL_LINES); i++)
        if (*lines.items[i])
            wg_text_printf(&excerpt->detail, "%s\n", lines.items[i]);
    if (lines.count > from + DETAIL_LINES)
        wg_text_add(&excerpt->detail, "… the rest is on the terminal");
}

void wg_excerpt_read(wg_excerpt *excerpt, const wg_error *error)
{
    wg_excerpt_free(excerpt);
    excerpt->guilty = WG_MAX(error->line, 1);
    excerpt->first = WG_MAX(error->line - LINES_AROUND, 1);
    wg_text file = {0};
    if (error->line > 0 &&
        wg_file_read_text(error->file, WG_SCENE_TEXT_LIMIT, &file, &(wg_error){0}))
        excerpt->lines = take_lines(&excerpt->arena, wg_text_string(&file), excerpt->first,
                                    error->line + LINES_AROUND);
    wg_text_free(&file);
    read_detail(excerpt, error->message);
}

void wg_excerpt_free(wg_excerpt *excerpt)
{
    wg_arena_free(&excerpt->arena);
    wg_text_free(&excerpt->detail);
    *excerpt = (wg_excerpt){0};
}

static double line_height(void)
{
    return wg_gui_text_height(WG_FONT_MONO) + wg_dp(5);
}

double wg_excerpt_height(const wg_excerpt *excerpt)
{
    return excerpt->lines.count * line_height() + 2 * wg_dp(WG_GAP);
}

static void underline(const wg_excerpt *excerpt, wg_rect row, const char *line)
{
    double from = wg_gui_text_width(WG_FONT_MONO, line, (size_t)excerpt->mark_from);
    double to = wg_gui_text_width(WG_FONT_MONO, line, (size_t)excerpt->mark_to);
    wg_rect_cut_left(&row, from);
    wg_rect word = wg_rect_cut_left(&row, to - from);
    wg_gui_fill(wg_rect_cut_bottom(&word, wg_dp(2)), wg_theme.error, 0);
}

void wg_excerpt_draw(const wg_excerpt *excerpt, wg_rect rect)
{
    wg_gui_fill(rect, wg_theme.stage, wg_dp(WG_ROUNDING));
    rect = wg_rect_inset(rect, 0, wg_dp(WG_GAP));
    for (int i = 0; i < excerpt->lines.count; i++) {
        bool guilty = excerpt->first + i == excerpt->guilty;
        wg_rect row = wg_rect_cut_top(&rect, line_height());
        if (guilty)
            wg_gui_fill(row, wg_faded(wg_theme.error, 0.16), 0);
        wg_style number = {WG_FONT_MONO, guilty ? wg_theme.error : wg_theme.faint, WG_ALIGN_RIGHT,
                           false};
        wg_labelf(wg_rect_cut_left(&row, wg_dp(48)), number, "%d", excerpt->first + i);
        row = wg_rect_inset(row, wg_dp(14), 0);
        wg_style code = {.font = WG_FONT_MONO, .colour = guilty ? wg_theme.text : wg_theme.muted};
        wg_label(row, code, excerpt->lines.items[i]);
        if (guilty)
            underline(excerpt, row, excerpt->lines.items[i]);
    }
}
