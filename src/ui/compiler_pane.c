// A scrolling pane of source or of instructions. Rows that stem from one line share a tint.
#include <math.h>
#include <string.h>

#include "ui/tools.h"

enum { GUTTER = 44, SCROLLER = 12, ROWS_FOR_A_NOTCH = 3, HANGING_INDENT = 6, MOST_PARTS = 6 };

typedef struct {
    wg_compiler_view *view;
    const wg_kernel_listing *kernel;
    wg_pane pane;
    const wg_assembly *rows; // for the source, those that its tints go by
    int count;
    double pitch, fitting; // a row's height, and how many there is room for
    size_t letters;        // that fit across
} code_pane;

wg_rgba wg_op_colour(wg_op_kind kind)
{
    const wg_rgba colours[WG_OP_COUNT] = {
        [WG_OP_NONE] = wg_theme.faint,     [WG_OP_COMPUTE] = wg_theme.text,
        [WG_OP_GLOBAL] = wg_theme.warning, [WG_OP_SHARED] = wg_theme.axis_y,
        [WG_OP_LOCAL] = wg_theme.error,    [WG_OP_BARRIER] = {222, 170, 255, 255},
        [WG_OP_BRANCH] = wg_theme.code,
    };
    return colours[kind];
}

static wg_rgba tint_of(int line)
{
    static const wg_rgba tints[] = {{94, 160, 255, 255},
                                    {255, 170, 90, 255},
                                    {190, 130, 255, 255},
                                    {120, 220, 130, 255},
                                    {255, 120, 160, 255}};
    return tints[line % WG_COUNT(tints)];
}

static int line_of(const code_pane *p, int row)
{
    return p->pane == WG_PANE_SOURCE ? row + 1 : p->rows->items[row].line;
}

static int first_row_of(const wg_assembly *rows, int line)
{
    for (int i = 0; i < rows->count; i++)
        if (rows->items[i].line == line)
            return i;
    return -1;
}

static void draw_run(wg_point *at, wg_rgba colour, const char *text, size_t length)
{
    wg_gui_text(*at, WG_FONT_MONO_SMALL, colour, text, length);
    at->x += wg_gui_text_width(WG_FONT_MONO_SMALL, text, length);
}

// A long line of source goes on in further rows: this is how much of `text` the next one takes.
static size_t part_length(const code_pane *p, const char *text, int part)
{
    size_t room = p->letters - (part ? HANGING_INDENT : 0), length = strnlen(text, room + 1);
    if (length <= room)
        return length;
    for (length = room; length > room / 2; length--)
        if (text[length - 1] == ' ')
            return length;
    while (room > 1 && (text[room] & 0xc0) == 0x80)
        room--;
    return room;
}

static double height_of(const code_pane *p, int row)
{
    int parts = 0;
    const char *text = p->pane == WG_PANE_SOURCE ? p->kernel->source.items[row] : "";
    for (; *text && parts < MOST_PARTS; parts++)
        text += part_length(p, text, parts);
    return WG_MAX(parts, 1) * p->pitch;
}

// The row at the top when the last one has come into view.
static double last_top(const code_pane *p)
{
    int row = p->count;
    for (double room = p->fitting * p->pitch; row > 0 && room >= height_of(p, row - 1); row--)
        room -= height_of(p, row - 1);
    return WG_MIN(row, WG_MAX(p->count - 1, 0));
}

static void draw_source(const code_pane *p, wg_point start, const char *text, bool has_code)
{
    const char *comment = strstr(text, "//");
    for (int part = 0; *text && part < MOST_PARTS; part++) {
        size_t length = part_length(p, text, part);
        size_t code = comment ? WG_MIN((size_t)WG_MAX(comment - text, 0), length) : length;
        wg_point at = {start.x, start.y + part * p->pitch};
        at.x += part ? HANGING_INDENT * wg_gui_text_width(WG_FONT_MONO_SMALL, " ", 1) : 0;
        draw_run(&at, has_code ? wg_theme.text : wg_theme.muted, text, code);
        draw_run(&at, wg_theme.faint, text + code, length - code);
        text += length;
    }
}

static void draw_instruction(wg_point at, const wg_assembly_row *row)
{
    const char *operands = row->text + row->opcode + row->opcode_length;
    draw_run(&at, wg_theme.code, row->text, (size_t)row->opcode);
    draw_run(&at, wg_op_colour(row->kind), row->text + row->opcode, (size_t)row->opcode_length);
    draw_run(&at, row->kind ? wg_theme.muted : wg_theme.faint, operands, strlen(operands));
}

static void draw_row(const code_pane *p, int row, wg_rect rect)
{
    int line = line_of(p, row);
    bool linked = line && first_row_of(p->rows, line) >= 0;
    bool picked = line && line == p->view->line;
    if (linked || picked) {
        wg_rgba tint = picked ? wg_theme.accent : tint_of(line);
        wg_gui_fill(rect, wg_faded(tint, picked || line == p->view->hovered ? 0.24 : 0.07), 0);
        wg_gui_fill((wg_rect){rect.x, rect.y, wg_dp(3), rect.height}, tint, 0);
    }
    rect.height = p->pitch;
    wg_rect gutter = wg_rect_cut_left(&rect, wg_dp(GUTTER));
    wg_rect_cut_right(&gutter, wg_dp(9));
    if (line && (row == 0 || line != line_of(p, row - 1)))
        wg_labelf(gutter,
                  (wg_style){WG_FONT_MONO_SMALL, picked ? wg_theme.text : wg_theme.faint,
                             WG_ALIGN_RIGHT, false},
                  "%d", line);
    wg_point at = {rect.x, rect.y + (rect.height - wg_gui_text_height(WG_FONT_MONO_SMALL)) / 2};
    if (p->pane == WG_PANE_SOURCE)
        draw_source(p, at, p->kernel->source.items[row], linked);
    else
        draw_instruction(at, &p->rows->items[row]);
}

// The other panes scroll to the line, unless they show it already.
static void pick(const code_pane *p, int line)
{
    wg_compiler_view *view = p->view;
    view->line = line == view->line ? 0 : line;
    const int rows[WG_PANE_COUNT] = {line - 1, first_row_of(&p->kernel->ptx, line),
                                     first_row_of(&p->kernel->sass, line)};
    for (int pane = 0; view->line && pane < WG_PANE_COUNT; pane++) {
        double below_top = rows[pane] - view->tops[pane];
        if (pane != (int)p->pane && rows[pane] >= 0 &&
            (below_top < 0 || below_top > p->fitting / 2))
            view->tops[pane] = rows[pane] - floor(p->fitting / 4);
    }
}

// Its track has a tick wherever the picked line has left an instruction.
static void scroller(const code_pane *p, wg_rect track)
{
    double *top = &p->view->tops[p->pane];
    wg_gui_touch touch = wg_gui_area("scroller", track);
    double last = last_top(p);
    if (touch.held)
        *top = round((touch.mouse.y - track.y) / track.height * p->count - p->fitting / 2);
    *top = fmax(fmin(*top, last), 0);
    if (last == 0)
        return;
    double scale = track.height / p->count, length = fmax((p->count - last) * scale, wg_dp(16));
    wg_rect thumb = {track.x, track.y + fmin(*top * scale, track.height - length), track.width,
                     length};
    wg_gui_fill(wg_rect_inset(thumb, wg_dp(3), 0),
                touch.hovered || touch.held ? wg_theme.faint : wg_theme.hover, wg_dp(3));
    for (int row = 0; p->view->line && row < p->count; row++)
        if (line_of(p, row) == p->view->line)
            wg_gui_fill((wg_rect){track.x, track.y + floor(row * scale), track.width - wg_dp(2),
                                  fmax(ceil(scale), wg_dp(2))},
                        wg_theme.accent, 0);
}

static void take_mouse(const code_pane *p, int row, wg_gui_touch touch)
{
    p->view->now_hovered = line_of(p, row);
    if (touch.clicked)
        pick(p, line_of(p, row));
    if (touch.rested && p->pane != WG_PANE_SOURCE && strlen(p->rows->items[row].text) > p->letters)
        wg_tooltip(p->rows->items[row].text);
}

void wg_ui_code_pane(wg_compiler_view *view, const wg_kernel_listing *kernel, wg_pane pane,
                     wg_rect rect)
{
    wg_gui_fill(rect, wg_theme.stage, wg_dp(WG_ROUNDING));
    rect = wg_rect_inset(rect, 0, wg_dp(4));
    wg_rect track = wg_rect_cut_right(&rect, wg_dp(SCROLLER));
    code_pane p = {view, kernel, pane, pane == WG_PANE_SASS ? &kernel->sass : &kernel->ptx,
                   .pitch = wg_gui_text_height(WG_FONT_MONO_SMALL) + wg_dp(3)};
    p.count = pane == WG_PANE_SOURCE ? kernel->source.count : p.rows->count;
    p.fitting = rect.height / p.pitch;
    p.letters =
        (size_t)fmax((rect.width - wg_dp(GUTTER)) / wg_gui_text_width(WG_FONT_MONO_SMALL, "0", 1),
                     2 * HANGING_INDENT);
    wg_gui_push_id((int)pane);
    wg_gui_touch touch = wg_gui_area("rows", rect);
    view->tops[pane] -= touch.wheel * ROWS_FOR_A_NOTCH;
    scroller(&p, track);
    wg_gui_pop_id();

    wg_gui_clip_begin(rect);
    double y = rect.y;
    for (int row = (int)view->tops[pane]; row < p.count && y < rect.y + rect.height; row++) {
        wg_rect place = {rect.x, y, rect.width, height_of(&p, row)};
        if (touch.hovered && wg_rect_contains(place, touch.mouse))
            take_mouse(&p, row, touch);
        draw_row(&p, row, place);
        y += place.height;
    }
    wg_gui_clip_end();
}
