// Choosing an overlay, and what it has counted for each line.
#include <math.h>

#include "ui/state.h"

// The overlays in their own order, and then the replay.
enum { CHOICES = WG_OVERLAY_COUNT + 1, COLUMNS = 3 };

static wg_overlay_choice choice_at(int index)
{
    bool replays = index == WG_OVERLAY_COUNT;
    return (wg_overlay_choice){replays ? WG_OVERLAY_ORDER : (wg_overlay)index, replays};
}

static int chosen_index(const wg_ui *ui)
{
    wg_overlay_choice choice = ui->player->lens.overlay.choice;
    return choice.replays ? WG_OVERLAY_COUNT : (int)choice.overlay;
}

void wg_ui_set_overlay(wg_ui *ui, wg_overlay_choice choice)
{
    wg_lens_set_overlay(ui->player, wg_overlay_choice_name(choice), &(wg_error){0});
    ui->xray.replay_rests = false;
    ui->last_try = -1;
}

static void turn_overlay(wg_ui *ui, int step)
{
    int index = chosen_index(ui);
    do
        index = (index + step + CHOICES) % CHOICES;
    while (wg_overlay_why_not(choice_at(index).overlay, ui->player->device));
    wg_ui_set_overlay(ui, choice_at(index));
}

void wg_ui_next_overlay(wg_ui *ui)
{
    turn_overlay(ui, +1);
}

void wg_ui_previous_overlay(wg_ui *ui)
{
    turn_overlay(ui, -1);
}

static void choice_button(wg_ui *ui, wg_rect rect, int index)
{
    wg_overlay_choice choice = choice_at(index);
    const wg_overlay_info *info = wg_overlay_choice_info(choice);
    const char *why_not = wg_overlay_why_not(choice.overlay, ui->player->device);
    wg_button_look look = {.text = info->title,
                           .help = why_not ? WG_UI_TEXT(ui, "Not measured here: %s", why_not)
                                           : info->lesson,
                           .selected = index == chosen_index(ui),
                           .disabled = why_not != NULL};
    wg_gui_push_id(index);
    if (wg_button("overlay", rect, look))
        wg_ui_set_overlay(ui, choice_at(look.selected ? WG_OVERLAY_NONE : index));
    wg_gui_pop_id();
}

void wg_ui_overlay_menu(wg_ui *ui)
{
    const char *titles[CHOICES];
    int indices[CHOICES], count = 0, chosen = -1;
    for (int index = 0; index < CHOICES; index++) {
        if (wg_overlay_why_not(choice_at(index).overlay, ui->player->device))
            continue;
        chosen = index == chosen_index(ui) ? count : chosen;
        titles[count] = wg_overlay_choice_info(choice_at(index))->title;
        indices[count++] = index;
    }
    if (wg_menu("overlays", wg_named_row("overlay", "X turns to the next"), titles, count, &chosen))
        wg_ui_set_overlay(ui, choice_at(indices[chosen]));
}

static void opacity_row(wg_ui *ui)
{
    const wg_lens_overlay *overlay = &ui->player->lens.overlay;
    double opacity = overlay->opacity;
    if (wg_slider("opacity", wg_named_row("opacity", "How much the overlay hides of the picture"),
                  (wg_slider_range){.max = 1, .step = 0.05}, &opacity))
        wg_lens_set_style(ui->player, fmin(fmax(opacity, 0), 1), overlay->progress);
}

static void cost_rows(wg_ui *ui, const wg_line_cost *cost, const char *unit)
{
    double requests = (double)cost->requests;
    wg_rgba tint = cost->actual > cost->ideal + cost->ideal / 10 ? wg_theme.error : wg_theme.accent;
    wg_paragraph((wg_style){.font = WG_FONT_SMALL, .colour = tint},
                 WG_UI_TEXT(ui, "%s: %.3g %s a request, ideal %.3g",
                            cost->writes ? "Writes" : "Reads", (double)cost->actual / requests,
                            unit, (double)cost->ideal / requests));
    wg_space(2);
    wg_ui_quote_line(ui, cost->place, tint);
}

static void costs(wg_ui *ui, const wg_lens_overlay *overlay)
{
    bool banks = overlay->choice.overlay == WG_OVERLAY_BANKS;
    if (!overlay->report || (!banks && overlay->choice.overlay != WG_OVERLAY_COALESCING))
        return;
    wg_heading("Line by line");
    WG_EACH (const wg_line_cost, cost, overlay->report->costs)
        cost_rows(ui, cost, banks ? "passes" : "sectors");
    if (!overlay->report->costs.count)
        wg_paragraph(WG_MUTED,
                     WG_UI_TEXT(ui, "No kernel touched %s memory.", banks ? "shared" : "global"));
}

void wg_ui_overlay_section(wg_ui *ui, const wg_plan *plan)
{
    const wg_lens_overlay *overlay = &ui->player->lens.overlay;
    wg_label(wg_heading("Overlay"),
             (wg_style){WG_FONT_SMALL, wg_theme.faint, WG_ALIGN_RIGHT, false},
             "X turns to the next");
    wg_rect row = {0};
    for (int index = 0; index < CHOICES; index++) {
        if (index % COLUMNS == 0)
            row = wg_control_row();
        choice_button(ui, wg_rect_column(row, index % COLUMNS, COLUMNS, wg_dp(WG_GAP)), index);
    }
    const char *why_not = wg_overlay_why_not(WG_OVERLAY_SM, ui->player->device);
    if (why_not)
        wg_paragraph(WG_MUTED, "The grey ones take a GPU to measure.");
    wg_space(WG_GAP);
    wg_ui_block_rows(ui, plan);
    if (overlay->choice.overlay && !overlay->choice.replays)
        opacity_row(ui);
    costs(ui, overlay);
}
