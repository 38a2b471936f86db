// Labels and wrapped paragraphs.
#include <math.h>
#include <string.h>

#include "widgets/widgets.h"

static wg_rgba colour_of(wg_style style)
{
    return style.colour.a ? style.colour : wg_theme.text;
}

static size_t character_length(const char *text)
{
    size_t length = 1;
    while ((text[length] & 0xc0) == 0x80)
        length++;
    return length;
}

// How many of the first `length` bytes fit into `room`, in whole characters.
static size_t fitting_length(wg_font font, const char *text, size_t length, double room)
{
    size_t fits = 0;
    while (fits < length) {
        size_t next = character_length(text + fits);
        room -= wg_gui_text_width(font, text + fits, next);
        if (room < -0.5)
            break;
        fits += next;
    }
    return fits;
}

double wg_label_width(wg_font font, const char *text)
{
    return ceil(wg_gui_text_width(font, text, strcspn(text, "\n")));
}

void wg_label(wg_rect rect, wg_style style, const char *text)
{
    static const char ellipsis[] = "…";
    size_t length = strcspn(text, "\n");
    double width = wg_gui_text_width(style.font, text, length);
    wg_point at = {rect.x, rect.y + (rect.height - wg_gui_text_height(style.font)) / 2};
    if (width <= rect.width + 0.5) {
        at.x += (rect.width - width) * (int)style.align / 2;
        wg_gui_text(at, style.font, colour_of(style), text, length);
        return;
    }
    double room = rect.width - wg_label_width(style.font, ellipsis);
    if (room < 0)
        return;
    length = fitting_length(style.font, text, length, room);
    wg_gui_text(at, style.font, colour_of(style), text, length);
    at.x += wg_gui_text_width(style.font, text, length);
    wg_gui_text(at, style.font, colour_of(style), ellipsis, strlen(ellipsis));
}

void wg_labelf(wg_rect rect, wg_style style, const char *format, ...)
{
    wg_text text = {0};
    va_list values;
    va_start(values, format);
    wg_text_vprintf(&text, format, values);
    va_end(values);
    wg_label(rect, style, wg_text_string(&text));
    wg_text_free(&text);
}

// A pen that moves through a paragraph, to measure it or to draw it.
typedef struct {
    wg_style style;
    wg_rect rect;
    bool draws;
    bool in_code;
    double x, y, line_height;
} pen;

static wg_font pen_font(const pen *p)
{
    if (!p->in_code)
        return p->style.font;
    return p->style.font == WG_FONT_SMALL ? WG_FONT_MONO_SMALL : WG_FONT_MONO;
}

static void new_line(pen *p, double lines)
{
    p->x = 0;
    p->y += round(p->line_height * lines);
}

static void put(pen *p, const char *text, size_t length)
{
    wg_font font = pen_font(p);
    wg_point at = {p->rect.x + p->x,
                   p->rect.y + p->y + (p->line_height - wg_gui_text_height(font)) / 2};
    if (p->draws)
        wg_gui_text(at, font, p->in_code ? wg_theme.code : colour_of(p->style), text, length);
    p->x += wg_gui_text_width(font, text, length);
}

// A line may break after a space, and around any CJK character, whose UTF-8 starts at 0xe3.
static size_t word_length(const char *text)
{
    if ((unsigned char)text[0] >= 0xe3)
        return character_length(text);
    size_t length = 1;
    while (text[length] && !strchr(" \t\n`", text[length]) && (unsigned char)text[length] < 0xe3)
        length++;
    return length;
}

// The punctuation that follows a code span must stay on the span's last line.
static double tail_width(const pen *p, const char *after)
{
    if (!p->in_code || after[0] != '`')
        return 0;
    return wg_gui_text_width(p->style.font, after + 1, strspn(after + 1, ".,;:)!?"));
}

static size_t put_word(pen *p, const char *text)
{
    size_t length = word_length(text);
    wg_font font = pen_font(p);
    double width = wg_gui_text_width(font, text, length) + tail_width(p, text + length);
    if (p->x > 0 && p->x + width > p->rect.width + 0.5)
        new_line(p, 1);
    if (width > p->rect.width)
        length = WG_MAX(fitting_length(font, text, length, p->rect.width), character_length(text));
    put(p, text, length);
    return length;
}

static double flow(wg_rect rect, wg_style style, const char *text, bool draws)
{
    pen p = {style, rect, draws, .line_height = round(wg_gui_text_height(style.font) * 1.2)};
    while (*text) {
        size_t breaks = strspn(text, "\n");
        if (breaks) {
            text += breaks;
            if (*text)
                new_line(&p, breaks > 1 ? 1.45 : 1);
        } else if (*text == '`' && !style.verbatim && (p.in_code || strchr(text + 1, '`'))) {
            p.in_code = !p.in_code;
            text++;
        } else if (*text == ' ' || *text == '\t') {
            p.x += wg_gui_text_width(style.font, " ", 1) * (*text == '\t' ? 4 : 1);
            text++;
        } else {
            text += put_word(&p, text);
        }
    }
    return p.y + p.line_height;
}

void wg_paragraph_at(wg_rect rect, wg_style style, const char *text)
{
    flow(rect, style, text, true);
}

double wg_paragraph_height(double width, wg_style style, const char *text)
{
    return flow((wg_rect){.width = width}, style, text, false);
}

void wg_paragraph(wg_style style, const char *text)
{
    wg_gui_row(flow(wg_gui_row(0), style, text, true));
}

void wg_space(double size)
{
    wg_gui_row(wg_dp(size));
}

wg_rect wg_control_row(void)
{
    wg_rect row = wg_gui_row(wg_dp(WG_ROW_HEIGHT));
    wg_space(WG_GAP);
    return row;
}

wg_rect wg_heading(const char *text)
{
    wg_space(12);
    wg_rect row = wg_gui_row(wg_dp(WG_ROW_HEIGHT));
    wg_space(2);
    wg_rect name = wg_rect_cut_left(&row, wg_label_width(WG_FONT_STRONG, text));
    wg_label(name, (wg_style){.font = WG_FONT_STRONG}, text);
    return row;
}

void wg_subheading(const char *text)
{
    wg_rect row = wg_gui_row(wg_dp(WG_ROW_HEIGHT));
    wg_label(wg_rect_cut_left(&row, wg_label_width(WG_FONT_SMALL, text) + wg_dp(10)),
             (wg_style){.font = WG_FONT_SMALL}, text);
    wg_gui_fill(wg_rect_centred(row, row.width, wg_dp(1)), wg_theme.line, 0);
}

// A name that is too long for its column gets a line of its own.
wg_rect wg_named_row(const char *name, const char *help)
{
    double column = round(wg_gui_row(0).width * 0.31);
    bool fits = wg_label_width(WG_FONT_BODY, name) <= column - wg_dp(WG_GAP);
    wg_rect own_line = wg_gui_row(fits ? 0 : wg_dp(WG_ROW_HEIGHT - 2));
    wg_rect row = wg_control_row(), label = wg_rect_cut_left(&row, column);
    label = fits ? label : own_line;
    wg_label(label, (wg_style){.colour = wg_theme.muted}, name);
    wg_gui_push_id((int)label.y);
    if (wg_gui_area("name", label).rested) {
        bool is_cut = wg_label_width(WG_FONT_BODY, name) > label.width;
        wg_text text = {0};
        wg_text_printf(&text, "%s%s%s", is_cut ? name : "", is_cut ? "\n" : "", help ? help : "");
        wg_tooltip(wg_text_string(&text));
        wg_text_free(&text);
    }
    wg_gui_pop_id();
    return row;
}

static void text_card(wg_rgba background, wg_style style, const char *text)
{
    double x = wg_dp(10), y = wg_dp(7);
    wg_rect card =
        wg_gui_row(wg_paragraph_height(wg_gui_row(0).width - 2 * x, style, text) + 2 * y);
    wg_gui_fill(card, background, wg_dp(WG_ROUNDING));
    wg_paragraph_at(wg_rect_inset(card, x, y), style, text);
    wg_space(WG_GAP);
}

void wg_callout(wg_rgba tint, const char *text)
{
    text_card(wg_faded(tint, 0.1), (wg_style){.font = WG_FONT_SMALL, .colour = tint}, text);
}

void wg_code_card(const char *text)
{
    text_card(wg_theme.stage, (wg_style){WG_FONT_MONO_SMALL, wg_theme.code, WG_ALIGN_LEFT, true},
              text);
}

void wg_progress(wg_rect rect, double fraction, const char *text)
{
    wg_gui_fill(rect, wg_theme.control, wg_dp(WG_ROUNDING));
    wg_gui_clip_begin((wg_rect){rect.x, rect.y, round(rect.width * fraction), rect.height});
    wg_gui_fill(rect, wg_faded(wg_theme.accent, 0.3), wg_dp(WG_ROUNDING));
    wg_gui_clip_end();
    wg_label(rect, (wg_style){.font = WG_FONT_SMALL, .align = WG_ALIGN_CENTRE}, text);
}

void wg_tooltip(const char *text)
{
    if (!text || !*text)
        return;
    double width = wg_dp(320);
    if (!strpbrk(text, "\n`"))
        width = fmin(width, wg_label_width(WG_FONT_SMALL, text) + 1);
    wg_gui_tooltip_begin(width);
    wg_paragraph((wg_style){.font = WG_FONT_SMALL}, text);
    wg_gui_tooltip_end();
}
