// The drawer's Compare view: what the scene is held against, the verdict and both times.
#include <math.h>
#include <string.h>

#include "ui/tools.h"

wg_rgba wg_side_colour(int side)
{
    return side ? wg_theme.code : wg_theme.accent;
}

void wg_ui_compare_with(wg_ui *ui, const char *against, double tolerance)
{
    wg_compare_view *view = &ui->tools->compare;
    ui->session->against = against ? wg_arena_strdup(&ui->session->arena, against) : NULL;
    ui->session->tolerance = tolerance;
    view->zoom = (wg_zoom){0};
    view->has_layout = false;
    wg_comparer_reload(&view->comparer);
}

static void suggest(wg_ui *ui, wg_strings *list, const char *name, const char *value)
{
    WG_ARENA_PUSH(&ui->frame_arena, *list, WG_UI_TEXT(ui, "%s=%s", name, value));
}

static wg_strings suggestions(wg_ui *ui, const wg_plan *plan)
{
    wg_strings list = {0};
    WG_EACH (const wg_param, param, plan->params) {
        for (int i = 0; !param->computed && i < param->choices.count; i++)
            if (i != (int)param->values[0])
                suggest(ui, &list, param->name, param->choices.items[i]);
        if (!param->computed && param->scalar == WG_BOOL && param->count == 1)
            suggest(ui, &list, param->name, param->values[0] != 0 ? "false" : "true");
    }
    WG_EACH (const char *const, kernel, plan->kernel_choices)
        if (strcmp(*kernel, plan->passes.items[0].kernel_name) != 0)
            suggest(ui, &list, "kernel", *kernel);
    WG_EACH (const wg_preset, preset, plan->presets)
        suggest(ui, &list, "preset", preset->name);
    if (!wg_shapes_obstacle(plan))
        suggest(ui, &list, "block", "32");
    return list;
}

static wg_rect cut_labelled(wg_rect *row, const char *label, double width)
{
    wg_label(wg_rect_cut_left(row, wg_label_width(WG_FONT_SMALL, label) + wg_dp(8)), WG_MUTED,
             label);
    wg_rect rect = wg_rect_cut_left(row, width);
    wg_rect_cut_left(row, wg_dp(WG_GAP));
    return rect;
}

static void against_controls(wg_ui *ui, const wg_plan *plan, wg_rect *row)
{
    const char *against = ui->session->against;
    const char *label = against ? wg_against_label(against) : "";
    wg_rect field =
        cut_labelled(row, "Against", fmin(fmax(row->width - wg_dp(270), wg_dp(70)), wg_dp(260)));
    const char *typed = wg_text_field("against", field, label);
    if (typed)
        wg_ui_compare_with(ui,
                           !*typed                     ? NULL
                           : strcmp(typed, label) == 0 ? against
                                                       : typed,
                           ui->session->tolerance);
    wg_strings list = suggestions(ui, plan);
    int index = -1;
    if (list.count &&
        wg_menu("ideas", wg_rect_cut_left(row, row->height), list.items, list.count, &index))
        wg_ui_compare_with(ui, list.items[index], ui->session->tolerance);
    wg_rect_cut_left(row, wg_dp(14));
}

static void tolerance_control(wg_ui *ui, wg_rect *row)
{
    double tolerance = ui->session->tolerance;
    const char *typed = wg_text_field("tolerance", cut_labelled(row, "within", wg_dp(96)),
                                      tolerance < 0 ? "rounding" : WG_UI_TEXT(ui, "%g", tolerance));
    if (!typed)
        return;
    if (!*typed || strcmp(typed, "rounding") == 0)
        ui->session->tolerance = -1;
    else if (wg_parse_number(typed, &tolerance) && tolerance >= 0 && isfinite(tolerance))
        ui->session->tolerance = tolerance;
    else
        wg_ui_say(ui, "A tolerance is a number from 0 up, or 'rounding'");
}

static void controls(wg_ui *ui, const wg_plan *plan, wg_rect row)
{
    static const char *const layouts[WG_LAYOUT_COUNT] = {"Split", "Side by side", "Difference"};
    wg_compare_view *view = &ui->tools->compare;
    if (ui->session->against) {
        wg_button_look stop = {.icon = WG_ICON_CLOSE, .help = "Stop comparing", .quiet = true};
        if (wg_button("stop", wg_rect_cut_right(&row, row.height), stop))
            wg_ui_compare_with(ui, NULL, -1);
        wg_rect_cut_right(&row, wg_dp(WG_GAP));
        int layout = (int)wg_ui_compare_layout(ui);
        if (wg_choice("layout", wg_rect_cut_right(&row, wg_dp(row.width > wg_dp(760) ? 270 : 130)),
                      layouts, WG_LAYOUT_COUNT, &layout)) {
            view->layout = (wg_layout)layout;
            view->has_layout = true;
        }
    }
    against_controls(ui, plan, &row);
    tolerance_control(ui, &row);
}

static const char *grouped(wg_ui *ui, size_t number)
{
    const char *text = "";
    for (; number >= 1000; number /= 1000)
        text = WG_UI_TEXT(ui, ",%03zu%s", number % 1000, text);
    return WG_UI_TEXT(ui, "%zu%s", number, text);
}

static const char *subject_text(wg_ui *ui, const wg_comparison *c)
{
    const wg_plates *plates = &ui->tools->compare.comparer.outcome.plates;
    if (strcmp(c->name, "pixels") == 0)
        return "The picture";
    if (c->size[2] > 1)
        return WG_UI_TEXT(ui, "Buffer %s, seen at z %zu", c->name, plates->first / plates->count);
    return plates->columns == c->size[0]
               ? WG_UI_TEXT(ui, "Buffer %s", c->name)
               : WG_UI_TEXT(ui, "Buffer %s, %d to a row", c->name, plates->columns);
}

static void verdict_card(wg_ui *ui, const wg_comparison *c, wg_rect rect)
{
    const wg_difference *d = &c->difference;
    const char *unit = c->is_canvas ? "pixels" : "elements";
    rect = wg_tool_card(rect, subject_text(ui, c));
    wg_style big = {.font = WG_FONT_TITLE, .colour = d->count ? wg_theme.warning : wg_theme.accent};
    wg_label(wg_rect_cut_top(&rect, wg_dp(32)), big,
             d->count == 1 ? "1 differs"
             : d->count    ? WG_UI_TEXT(ui, "%s differ", grouped(ui, d->count))
                           : "The same");
    wg_style small = {.font = WG_FONT_SMALL, .colour = wg_theme.prose};
    wg_labelf(wg_rect_cut_top(&rect, wg_dp(20)), small, "%s %s %s", d->count ? "of" : "in all",
              grouped(ui, d->total), unit);
    if (d->largest > 0 && isfinite(d->largest))
        wg_labelf(wg_rect_cut_top(&rect, wg_dp(20)), small, "%s %.4g",
                  d->count ? "by up to" : "to within", d->largest);
}

static wg_rect side_row(wg_rect *rect, int side)
{
    wg_rect row = wg_rect_cut_top(rect, wg_dp(24));
    wg_rect dot = wg_rect_cut_left(&row, wg_dp(18));
    wg_gui_disc((wg_point){dot.x + wg_dp(5), wg_rect_centre(dot).y}, wg_dp(5),
                wg_side_colour(side));
    return row;
}

static void first_card(const wg_comparison *c, wg_rect rect)
{
    const wg_difference *d = &c->difference;
    rect = wg_tool_card(rect, "The first that differs");
    wg_rect place = wg_rect_cut_top(&rect, wg_dp(26));
    wg_style strong = {.font = WG_FONT_STRONG};
    if (c->size[2] > 1)
        wg_labelf(place, strong, "x %d, y %d, z %d", d->at[0], d->at[1], d->at[2]);
    else if (c->size[1] > 1)
        wg_labelf(place, strong, "x %d, y %d", d->at[0], d->at[1]);
    else
        wg_labelf(place, strong, "index %zu", d->first);
    for (int side = 0; side < 2; side++)
        wg_label(side_row(&rect, side), (wg_style){.font = WG_FONT_MONO},
                 side ? d->expected : d->got);
}

static const char *speed_text(wg_ui *ui, const double seconds[2])
{
    double ratio = fmax(seconds[0], seconds[1]) / fmin(seconds[0], seconds[1]);
    if (seconds[1] < 0 || !isfinite(ratio))
        return "One frame";
    if (ratio < 1.05)
        return "About as fast";
    return WG_UI_TEXT(ui, "%.*fx %s", ratio < 1.5 ? 2 : 1, ratio,
                      seconds[0] < seconds[1] ? "faster" : "slower");
}

static void time_card(wg_ui *ui, const wg_comparison *c, wg_rect rect)
{
    const double *seconds = c->seconds, longest = fmax(seconds[0], seconds[1]);
    rect = wg_tool_card(rect, wg_tool_clock(ui));
    wg_label(wg_rect_cut_top(&rect, wg_dp(26)),
             (wg_style){.font = WG_FONT_STRONG, .colour = wg_side_colour(0)},
             speed_text(ui, seconds));
    for (int side = 0; side < 2 && seconds[side] >= 0; side++) {
        wg_rect row = wg_rect_cut_top(&rect, wg_dp(24));
        wg_label(wg_rect_cut_right(&row, wg_dp(84)),
                 (wg_style){.font = WG_FONT_MONO, .align = WG_ALIGN_RIGHT},
                 wg_ui_seconds(ui, seconds[side]));
        wg_tool_bar(wg_rect_inset(row, 0, wg_dp(5)), longest > 0 ? seconds[side] / longest : 0,
                    wg_side_colour(side));
    }
}

static void cards(wg_ui *ui, const wg_comparison *c, wg_rect rect)
{
    int count = c->difference.count ? 3 : 2;
    verdict_card(ui, c, wg_rect_column(rect, 0, count, wg_dp(10)));
    if (c->difference.count)
        first_card(c, wg_rect_column(rect, 1, count, wg_dp(10)));
    time_card(ui, c, wg_rect_column(rect, count - 1, count, wg_dp(10)));
}

static const char *error_text(wg_ui *ui, const wg_error *error)
{
    return error->line ? WG_UI_TEXT(ui, "%s:%d: %s", wg_against_label(error->file), error->line,
                                    error->message)
                       : error->message;
}

void wg_ui_compare_view(wg_ui *ui, wg_rect rect)
{
    const wg_plan *plan = wg_player_plan(ui->player);
    const wg_outcome *outcome = &ui->tools->compare.comparer.outcome;
    if (!plan)
        return;
    rect = wg_rect_inset(rect, wg_dp(WG_PADDING), wg_dp(10));
    controls(ui, plan, wg_rect_cut_top(&rect, wg_dp(WG_ROW_HEIGHT)));
    wg_rect_cut_top(&rect, wg_dp(10));
    if (!ui->session->against)
        wg_tool_message(rect, wg_theme.prose,
                        "Hold the scene against another setting (`NAME=VALUE`, `block=32,8`, "
                        "`kernel=NAME`) or a file: a picture, a `.csv`, a `.npy`, or a `.cu` with "
                        "a reference kernel. You can drop the file on the window.");
    else if (outcome->error.status != WG_OK)
        wg_tool_message(rect, wg_theme.error, error_text(ui, &outcome->error));
    else if (!outcome->plates.count)
        wg_tool_message(rect, wg_theme.muted, "Building both sides…");
    else
        cards(ui, &outcome->verdict.comparison, rect);
}

static void show_mark(wg_ui *ui, const wg_plan *plan, const wg_marker *marker)
{
    const wg_comparison *c = &marker->mark;
    const wg_difference *d = &c->difference;
    const char *unit = c->is_canvas ? "pixels" : WG_UI_TEXT(ui, "elements of `%s`", c->name);
    if (marker->error.status != WG_OK) {
        wg_callout(wg_theme.error, error_text(ui, &marker->error));
        return;
    }
    if (!d->count) {
        wg_callout(wg_theme.accent,
                   WG_UI_TEXT(ui, "Correct: all %s %s match.", grouped(ui, d->total), unit));
        return;
    }
    const char *place = c->size[1] > 1 ? WG_UI_TEXT(ui, "x %d, y %d", d->at[0], d->at[1])
                                       : WG_UI_TEXT(ui, "index %zu", d->first);
    wg_callout(
        wg_theme.warning,
        WG_UI_TEXT(ui, "Not yet: %s of %s %s differ. At %s you have `%s`, and the answer `%s`.",
                   grouped(ui, d->count), grouped(ui, d->total), unit, place, d->got, d->expected));
    if (wg_button("where", wg_control_row(), (wg_button_look){.text = "Show me where"})) {
        wg_ui_apply_preset(ui, NULL);
        wg_player_set_block(ui->player, NULL, &(wg_error){0});
        wg_ui_compare_with(ui, plan->exercise_against, plan->exercise_tolerance);
        wg_ui_open_drawer(ui, "Compare");
    }
}

void wg_ui_mark_rows(wg_ui *ui, const wg_plan *plan)
{
    wg_marker *marker = &ui->tools->marker;
    if (!plan->exercise_against)
        return;
    bool is_marked =
        marker->asked && !marker->chore.out && marker->programs == ui->player->programs;
    bool is_broken = wg_player_problem(ui->player) != NULL;
    wg_button_look look = {
        .text = marker->asked && !is_marked && !is_broken ? "Checking…" : "Check my answer",
        .help = is_broken       ? "Mend the error first"
                : marker->asked ? NULL
                                : "With the lesson's own settings, and again at every save",
        .disabled = is_broken,
        .primary = !marker->asked && !is_broken};
    if (wg_button("mark", wg_control_row(), look)) {
        marker->asked = true;
        marker->programs = 0;
    } else if (is_marked && !is_broken) {
        show_mark(ui, plan, marker);
    }
}
