// What reading the scene found: each argument's binding, and the notes and warnings.
#include "base/file.h"
#include "ui/state.h"

static void binding_row(wg_ui *ui, const wg_binding *binding)
{
    wg_rect row = wg_gui_row(wg_dp(22));
    if (wg_gui_area("binding", row).rested)
        wg_tooltip(WG_UI_TEXT(ui, "`%s %s`\ngets %s\nby the rule: %s", binding->type,
                              binding->argument, binding->gets, binding->rule));
    wg_label(wg_rect_cut_left(&row, row.width * 0.25),
             (wg_style){.font = WG_FONT_MONO_SMALL, .colour = wg_theme.code}, binding->argument);
    wg_rect_cut_left(&row, wg_dp(WG_GAP));
    wg_label(wg_rect_cut_left(&row, wg_label_width(WG_FONT_SMALL, binding->gets) + wg_dp(8)),
             (wg_style){.font = WG_FONT_SMALL}, binding->gets);
    wg_label(row, (wg_style){.font = WG_FONT_SMALL, .colour = wg_theme.faint}, binding->rule);
}

void wg_ui_bindings_section(wg_ui *ui, const wg_plan *plan)
{
    wg_heading("Arguments");
    int id = 0;
    WG_EACH (const wg_pass_plan, pass, plan->passes) {
        if (plan->passes.count > 1)
            wg_subheading(pass->label);
        WG_EACH (const wg_binding, binding, pass->bindings) {
            wg_gui_push_id(id++);
            binding_row(ui, binding);
            wg_gui_pop_id();
        }
    }
}

static wg_notes notes_of(wg_ui *ui, const wg_plan *plan, bool warnings)
{
    const wg_notes *lists[] = {&plan->notes,
                               wg_module_notes(wg_engine_program(ui->player->engine)->module)};
    wg_notes found = {0};
    for (int i = 0; i < WG_COUNT(lists); i++)
        WG_EACH (const wg_note, note, *lists[i])
            if (note->warning == warnings)
                WG_ARENA_PUSH(&ui->frame_arena, found, *note);
    return found;
}

static void note_cards(wg_ui *ui, const wg_note *notes, int count, wg_rgba tint)
{
    for (int i = 0; i < count; i++) {
        wg_place place = notes[i].place;
        wg_callout(tint, place.file && place.line
                             ? WG_UI_TEXT(ui, "%s:%d: %s", wg_path_name(place.file), place.line,
                                          notes[i].message)
                             : notes[i].message);
    }
}

// The first warning stands above the text, where it will be seen.
void wg_ui_warnings_section(wg_ui *ui, const wg_plan *plan)
{
    wg_notes warnings = notes_of(ui, plan, true);
    note_cards(ui, warnings.items, WG_MIN(warnings.count, 1), wg_theme.warning);
    if (warnings.count > 1)
        wg_callout(wg_theme.warning,
                   WG_UI_TEXT(ui, "and %d more, under Launch", warnings.count - 1));
}

void wg_ui_notes_section(wg_ui *ui, const wg_plan *plan)
{
    wg_notes warnings = notes_of(ui, plan, true), facts = notes_of(ui, plan, false);
    if (warnings.count + facts.count)
        wg_heading("Notes");
    note_cards(ui, warnings.items, warnings.count, wg_theme.warning);
    note_cards(ui, facts.items, facts.count, wg_theme.muted);
}
