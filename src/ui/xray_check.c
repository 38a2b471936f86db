// The findings of `check`, for the frame on screen.
#include <ctype.h>
#include <string.h>

#include "ui/state.h"

static const char *const titles[WG_FINDING_KIND_COUNT] = {
    [WG_FINDING_OUT_OF_BOUNDS] = "Out of bounds",
    [WG_FINDING_UNWRITTEN] = "Pixels never written",
    [WG_FINDING_WRITE_RACE] = "Two threads write one element",
    [WG_FINDING_READ_RACE] = "Read while another writes",
    [WG_FINDING_SHARED_RACE] = "Race in shared memory",
    [WG_FINDING_BARRIER] = "Threads at different barriers",
    [WG_FINDING_NAN] = "NaN written",
    [WG_FINDING_CAST] = "Cast out of range",
    [WG_FINDING_TIMEOUT] = "The kernel does not end",
    [WG_FINDING_STACK] = "Stack overflow",
    [WG_FINDING_DIVISION] = "Division by zero",
    [WG_FINDING_MISMATCH] = "Mismatch",
};

static bool action(const char *id, const char *text)
{
    wg_button_look look = {.text = text, .icon = WG_ICON_RIGHT};
    wg_rect row = wg_control_row();
    return wg_button(id, wg_rect_cut_left(&row, wg_button_width(look)), look);
}

static void actions(wg_ui *ui, const wg_finding *finding)
{
    if (finding->kind == WG_FINDING_UNWRITTEN) {
        if (action("writes", "Show which"))
            wg_ui_set_overlay(ui, (wg_overlay_choice){.overlay = WG_OVERLAY_WRITES});
    } else if (finding->has_element && action("inspect", "Inspect that element")) {
        wg_array layout = finding->array == WG_XRAY_CANVAS
                              ? ui->player->lens.check.frame.target
                              : wg_engine_buffer(ui->player->engine, finding->array);
        wg_box at = wg_element_of(&layout, finding->index);
        wg_ui_inspect(ui, finding->array, (int[]){at.x, at.y, at.z});
    }
}

// The message's first line becomes a sentence, and the rest is advice.
static void explain(wg_ui *ui, const char *message)
{
    int length = (int)strcspn(message, "\n");
    char *sentence = WG_UI_TEXT(ui, "%.*s.", length, message);
    sentence[0] = (char)toupper((unsigned char)sentence[0]);
    wg_paragraph((wg_style){.font = WG_FONT_SMALL}, sentence);
    wg_space(WG_GAP);
    if (!message[length])
        return;
    wg_paragraph(WG_MUTED, message + length + 1);
    wg_space(WG_GAP);
}

static void draw_finding(wg_ui *ui, const wg_finding *finding)
{
    wg_space(WG_GAP);
    wg_rect row = wg_gui_row(wg_dp(WG_ROW_HEIGHT));
    const char *count = WG_UI_TEXT(ui, "× %llu", (unsigned long long)finding->count);
    wg_label(wg_rect_cut_right(&row, wg_label_width(WG_FONT_MONO_SMALL, count)),
             (wg_style){.font = WG_FONT_MONO_SMALL}, count);
    wg_label(row, (wg_style){.font = WG_FONT_STRONG, .colour = wg_theme.error},
             titles[finding->kind]);
    wg_paragraph(WG_MUTED, WG_UI_TEXT(ui, "`%s` at %s", finding->kernel,
                                      wg_ui_place_name(ui, finding->place)));
    wg_space(2);
    wg_place other = finding->other_place;
    if (other.line < finding->place.line)
        wg_ui_quote_line(ui, other, wg_theme.warning);
    wg_ui_quote_line(ui, finding->place, wg_theme.error);
    if (other.line > finding->place.line)
        wg_ui_quote_line(ui, other, wg_theme.warning);
    explain(ui, finding->message);
    actions(ui, finding);
}

static const char *verdict(wg_ui *ui, const wg_question *check)
{
    if (!wg_lens_is_answered(ui->player, check))
        return "Check";
    int count = check->report->findings.count;
    return count ? WG_UI_TEXT(ui, "%d finding%s", count, count > 1 ? "s" : "") : "No findings";
}

static void heading(wg_ui *ui, const wg_question *check)
{
    wg_space(-12);
    wg_rect row = wg_heading(verdict(ui, check));
    bool is_animated = wg_engine_is_animated(ui->player->engine),
         pending = wg_lens_is_pending(ui->player, check);
    wg_button_look again = {.text = pending ? "Checking…" : "Check again",
                            .disabled = pending,
                            .help = "It also runs again whenever you change or save the scene"};
    if (wg_button("again", wg_rect_cut_right(&row, wg_dp(104)), again))
        wg_lens_check(ui->player);
    if (check->report && is_animated)
        wg_labelf(wg_rect_inset(row, wg_dp(8), 0), WG_MUTED, "in frame %lld",
                  (long long)check->frame.number);
    wg_space(2);
}

void wg_ui_check_section(wg_ui *ui, const wg_plan *plan)
{
    (void)plan;
    const wg_question *check = &ui->player->lens.check;
    ui->xray.check_is_open = true;
    if (!check->open)
        wg_lens_check(ui->player);
    heading(ui, check);
    if (!wg_ui_question_status(ui, check))
        return;
    const wg_xray_report *report = check->report;
    if (!report->findings.count)
        wg_callout(wg_theme.accent, "No access was out of bounds, no threads raced or waited at "
                                    "different barriers, and no pixel was left out or NaN.");
    for (int i = 0; i < report->findings.count; i++) {
        wg_gui_push_id(i);
        draw_finding(ui, &report->findings.items[i]);
        wg_gui_pop_id();
    }
    wg_space(WG_GAP);
    WG_EACH (const wg_note, note, report->notes)
        wg_callout(wg_theme.warning,
                   note->place.line ? WG_UI_TEXT(ui, "Line %d: %s", note->place.line, note->message)
                                    : note->message);
}
