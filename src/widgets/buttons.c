// What is clicked: buttons, switches, choices and tabs.
#include <math.h>

#include "widgets/widgets.h"

enum { ICON_WIDTH = 20, BUTTON_PADDING = 10 };

double wg_button_width(wg_button_look look)
{
    if (!look.text)
        return wg_dp(WG_ROW_HEIGHT);
    return wg_label_width(WG_FONT_SMALL, look.text) + 2 * wg_dp(BUTTON_PADDING) +
           (look.icon ? wg_dp(ICON_WIDTH) : 0);
}

static wg_rgba button_ink(wg_button_look look, bool hovered)
{
    if (look.disabled)
        return wg_faded(wg_theme.faint, 0.7);
    if (look.primary)
        return wg_theme.on_accent;
    if (look.selected)
        return wg_theme.accent;
    return look.quiet && !hovered ? wg_theme.muted : wg_theme.text;
}

static void draw_button_face(wg_rect rect, wg_button_look look, wg_rgba ink)
{
    if (!look.text) {
        wg_icon_draw(look.icon, wg_rect_centre(rect), ink);
        return;
    }
    double width = fmin(wg_button_width(look) - 2 * wg_dp(BUTTON_PADDING), rect.width - wg_dp(4));
    wg_rect face = wg_rect_centred(rect, width, rect.height);
    if (look.icon) {
        wg_point centre = wg_rect_centre(wg_rect_cut_left(&face, wg_dp(ICON_WIDTH)));
        wg_icon_draw(look.icon, (wg_point){centre.x - wg_dp(3), centre.y}, ink);
    }
    wg_label(face, (wg_style){.font = WG_FONT_SMALL, .colour = ink}, look.text);
}

bool wg_button(const char *id, wg_rect rect, wg_button_look look)
{
    wg_gui_touch touch = wg_gui_area(id, rect);
    bool hovered = touch.hovered && !look.disabled;
    if (hovered || !look.quiet)
        wg_gui_fill(rect, hovered && !touch.held ? wg_theme.hover : wg_theme.control,
                    wg_dp(WG_ROUNDING));
    if (look.selected)
        wg_gui_fill(rect, wg_faded(wg_theme.accent, 0.16), wg_dp(WG_ROUNDING));
    if (look.primary && !look.disabled)
        wg_gui_fill(rect, wg_faded(wg_theme.accent, touch.held ? 0.7 : 1), wg_dp(WG_ROUNDING));
    draw_button_face(rect, look, button_ink(look, hovered));
    if (touch.rested)
        wg_tooltip(look.help);
    return touch.released && !look.disabled;
}

bool wg_switch(const char *id, wg_rect rect, bool *on)
{
    rect.width = wg_dp(36);
    wg_gui_touch touch = wg_gui_area(id, rect);
    *on ^= touch.released;
    wg_rect pill = wg_rect_centred(rect, rect.width, wg_dp(20));
    double radius = pill.height / 2;
    wg_gui_fill(pill,
                *on             ? wg_theme.accent
                : touch.hovered ? wg_theme.hover
                                : wg_theme.control,
                radius);
    wg_point knob = {*on ? pill.x + pill.width - radius : pill.x + radius, pill.y + radius};
    wg_gui_disc(knob, radius - wg_dp(3), *on ? wg_theme.on_accent : wg_theme.muted);
    return touch.released;
}

static bool menu_item(const char *name, bool chosen)
{
    wg_rect row = wg_gui_row(wg_dp(WG_ROW_HEIGHT));
    wg_gui_touch touch = wg_gui_area("item", row);
    if (touch.hovered)
        wg_gui_fill(row, wg_theme.hover, wg_dp(4));
    wg_rect mark = wg_rect_cut_left(&row, wg_dp(WG_ROW_HEIGHT));
    if (chosen)
        wg_icon_draw(WG_ICON_CHECK, wg_rect_centre(mark), wg_theme.accent);
    wg_label(row, (wg_style){.font = WG_FONT_SMALL}, name);
    return touch.released;
}

static double names_width(const char *const *names, int count)
{
    double width = 0;
    for (int i = 0; i < count; i++)
        width += wg_label_width(WG_FONT_SMALL, names[i]);
    return width;
}

bool wg_menu_popup(const char *id, wg_rect anchor, const char *const *names, int count, int *index)
{
    double width = anchor.width;
    for (int i = 0; i < count; i++)
        width = fmax(width, fmin(names_width(names + i, 1) + wg_dp(56), wg_dp(480)));
    if (!wg_gui_popup_begin(id, anchor, width))
        return false;
    int before = *index;
    for (int i = 0; i < count; i++) {
        wg_gui_push_id(i);
        if (menu_item(names[i], i == before)) {
            *index = i;
            wg_gui_popup_close();
        }
        wg_gui_pop_id();
    }
    wg_gui_popup_end();
    return *index != before;
}

bool wg_menu(const char *id, wg_rect rect, const char *const *names, int count, int *index)
{
    if (wg_button(id, rect, (wg_button_look){0}))
        wg_gui_popup_open(id);
    wg_rect face = rect;
    wg_rect arrow = wg_rect_cut_right(&face, rect.height);
    wg_icon_draw(WG_ICON_DOWN, wg_rect_centre(arrow), wg_theme.muted);
    wg_rect_cut_left(&face, wg_dp(BUTTON_PADDING));
    bool chosen = *index >= 0 && *index < count;
    wg_label(
        face,
        (wg_style){WG_FONT_SMALL, chosen ? wg_theme.text : wg_theme.faint, WG_ALIGN_LEFT, false},
        chosen ? names[*index] : "Choose…");
    return wg_menu_popup(id, rect, names, count, index);
}

// Each name gets its own width and an equal share of what is left.
static wg_rect next_segment(wg_rect *rest, const char *const *names, int count)
{
    double spare = (rest->width - names_width(names, count)) / count;
    return wg_rect_cut_left(rest, round(names_width(names, 1) + spare));
}

bool wg_choice(const char *id, wg_rect rect, const char *const *names, int count, int *index)
{
    if (names_width(names, count) + count * wg_dp(12) > rect.width)
        return wg_menu(id, rect, names, count, index);
    wg_gui_fill(rect, wg_theme.control, wg_dp(WG_ROUNDING));
    int before = *index;
    for (int i = 0; i < count; i++) {
        wg_gui_push_id(i);
        wg_button_look look = {.text = names[i], .quiet = true, .selected = i == before};
        if (wg_button(id, next_segment(&rect, names + i, count - i), look))
            *index = i;
        wg_gui_pop_id();
    }
    return *index != before;
}

bool wg_tabs(const char *id, wg_rect rect, const char *const *names, int count, int *index)
{
    double gap = fmin(wg_dp(22), floor((rect.width - names_width(names, count)) / count));
    int before = *index;
    for (int i = 0; i < count; i++) {
        wg_rect tab = wg_rect_cut_left(&rect, names_width(names + i, 1));
        wg_rect_cut_left(&rect, fmax(gap, wg_dp(4)));
        wg_gui_push_id(i);
        wg_gui_touch touch = wg_gui_area(id, wg_rect_inset(tab, -gap / 2, 0));
        wg_gui_pop_id();
        if (touch.pressed)
            *index = i;
        wg_rgba ink = i == before || touch.hovered ? wg_theme.text : wg_theme.muted;
        wg_label(tab, (wg_style){.font = WG_FONT_SMALL, .colour = ink}, names[i]);
        if (i == before)
            wg_gui_fill(wg_rect_cut_bottom(&tab, wg_dp(2)), wg_theme.accent, 0);
    }
    return *index != before;
}
