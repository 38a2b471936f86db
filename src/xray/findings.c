// From what a check's probes met to findings: one for each kind, kernel and line.
#include <string.h>

#include "xray/state.h"

const char *const wg_finding_names[WG_FINDING_KIND_COUNT] = {
    "out_of_bounds", "unwritten", "write_race", "read_race", "shared_race", "barrier",
    "nan",           "cast",      "timeout",    "stack",     "division",    "mismatch"};

bool wg_finding_is_fatal(wg_finding_kind kind)
{
    return kind == WG_FINDING_OUT_OF_BOUNDS || kind == WG_FINDING_TIMEOUT ||
           kind == WG_FINDING_STACK || kind == WG_FINDING_DIVISION;
}

bool wg_check_frame(wg_xray *xray, wg_error *error)
{
    size_t cleared =
        xray->request.adds ? offsetof(wg_probe_checks, unchecked) : sizeof(wg_probe_checks);
    if (!wg_xray_reserve(xray, &xray->checks, sizeof(wg_probe_checks), error) ||
        !wg_xray_zero(xray, &xray->checks, cleared, error))
        return false;
    double timeout = xray->request.timeout;
    xray->launch.checks = (wg_probe_checks *)xray->checks.data;
    xray->launch.timeout = (wg_u64)((timeout > 0 && timeout < 1e9 ? timeout : 1e9) * 1e9);
    xray->launch.stack_bytes = xray->probes->stack_bytes;
    return wg_xray_run_task(xray, WG_PROBE_CHECK, error);
}

static wg_finding_kind kind_of(const wg_probe_incident *incident)
{
    static const wg_finding_kind kinds[] = {
        [WG_PROBE_STRAY] = WG_FINDING_OUT_OF_BOUNDS,
        [WG_PROBE_MISALIGNED] = WG_FINDING_OUT_OF_BOUNDS,
        [WG_PROBE_WRITE_RACE] = WG_FINDING_WRITE_RACE,
        [WG_PROBE_READ_RACE] = WG_FINDING_READ_RACE,
        [WG_PROBE_BARRIERS] = WG_FINDING_BARRIER,
        [WG_PROBE_NAN] = WG_FINDING_NAN,
        [WG_PROBE_CAST] = WG_FINDING_CAST,
        [WG_PROBE_TIMEOUT] = WG_FINDING_TIMEOUT,
        [WG_PROBE_STACK] = WG_FINDING_STACK,
        [WG_PROBE_DIVISION] = WG_FINDING_DIVISION,
    };
    wg_finding_kind kind = kinds[incident->event];
    bool is_race = kind == WG_FINDING_WRITE_RACE || kind == WG_FINDING_READ_RACE;
    return is_race && incident->space == WG_PROBE_SHARED ? WG_FINDING_SHARED_RACE : kind;
}

// Where both sides are alike, the line must not depend on which thread came second.
static void settle_sides(wg_xray *xray, wg_probe_incident *incident)
{
    if (incident->event != WG_PROBE_WRITE_RACE && incident->event != WG_PROBE_BARRIERS)
        return;
    wg_probe_incident was = *incident;
    int order =
        wg_place_compare(wg_xray_place(xray, was.site), wg_xray_place(xray, was.other_site));
    if (was.event == WG_PROBE_WRITE_RACE ? order >= 0 : order <= 0)
        return;
    incident->site = was.other_site;
    incident->block = was.other_block;
    incident->rank = was.other_rank;
    incident->other_site = was.site;
    incident->other_block = was.block;
    incident->other_rank = was.rank;
}

static int compare_findings(const void *first, const void *second)
{
    const wg_finding *a = first, *b = second;
    int order = wg_place_compare(a->place, b->place);
    return order                ? order
           : a->kind != b->kind ? (int)a->kind - (int)b->kind
                                : strcmp(a->kernel, b->kernel);
}

static void name_element(const wg_xray *xray, const wg_probe_incident *incident,
                         wg_finding *finding)
{
    if (finding->kind != WG_FINDING_WRITE_RACE && finding->kind != WG_FINDING_READ_RACE &&
        finding->kind != WG_FINDING_NAN)
        return;
    wg_array array = wg_xray_array(xray, incident->array);
    finding->has_element = array.data != NULL;
    finding->array = incident->array;
    finding->index = array.data ? wg_element_at_offset(&array, (size_t)incident->offset) : 0;
}

static void add_finding(wg_xray *xray, wg_probe_finding *found, unsigned unchecked)
{
    wg_probe_incident *incident = &found->first;
    settle_sides(xray, incident);
    wg_finding finding = {
        .kind = kind_of(incident),
        .kernel = wg_arena_strdup(&xray->arena, xray->plan->passes.items[found->pass].kernel_name),
        .place = wg_xray_place(xray, incident->site),
        .count = found->count,
        .has_thread = true,
        .thread = wg_thread_of(found->grid, found->block, incident->block, incident->rank)};
    bool is_race = incident->event == WG_PROBE_WRITE_RACE || incident->event == WG_PROBE_READ_RACE;
    bool is_barrier = finding.kind == WG_FINDING_BARRIER;
    unsigned ordered =
        incident->space == WG_PROBE_SHARED ? WG_PROBE_ORDERED_SHARED : WG_PROBE_ORDERED_GLOBAL;
    if (is_race || is_barrier)
        finding.other_place = wg_xray_place(xray, incident->other_site);
    if ((is_race && unchecked & ordered) ||
        (is_barrier && wg_place_compare(finding.place, finding.other_place) == 0))
        return;
    WG_EACH (wg_finding, known, xray->report.findings) {
        if (compare_findings(known, &finding) == 0) {
            known->count += finding.count;
            return;
        }
    }
    name_element(xray, incident, &finding);
    finding.message = wg_incident_message(xray, found);
    WG_ARENA_PUSH(&xray->arena, xray->report.findings, finding);
}

static void add_note(wg_xray *xray, const wg_pass_plan *pass, unsigned unchecked)
{
    const char *why = unchecked == WG_PROBE_VOLATILE
                          ? "its volatile accesses were not checked for races"
                          : "it orders its threads with a fence, atomicCAS or atomicExch, so races "
                            "in the memory that these guard were not checked";
    wg_note note = {.place = wg_xray_keep_place(xray, pass->kernel_place),
                    .message = wg_arena_printf(&xray->arena, "%s: %s", pass->kernel_name, why)};
    WG_EACH (const wg_note, known, xray->report.notes)
        if (strcmp(known->message, note.message) == 0)
            return;
    WG_ARENA_PUSH(&xray->arena, xray->report.notes, note);
}

// The last pass that can write the canvas, or NULL if a frame need not fill it.
static const wg_pass_plan *canvas_pass(const wg_xray *xray)
{
    const wg_pass_plan *last = NULL;
    WG_EACH (const wg_pass_plan, pass, xray->plan->passes)
        WG_EACH (const wg_fill, fill, pass->fills) {
            if (fill->origin == WG_FROM_CANVAS && pass->at_start)
                return NULL;
            bool ran =
                wg_engine_launch(xray->engine, (int)(pass - xray->plan->passes.items)).grid[0];
            if (fill->origin == WG_FROM_CANVAS && fill->writable && (ran || !last))
                last = pass;
        }
    return xray->plan->canvas.clears ? NULL : last;
}

static bool add_unwritten(wg_xray *xray, wg_error *error)
{
    const wg_slot *canvas = &xray->slots[0];
    const wg_pass_plan *pass = canvas_pass(xray);
    // A thread that was ended leaves its pixels unwritten, and that is no second mistake.
    WG_EACH (const wg_finding, finding, xray->report.findings)
        if (wg_finding_is_fatal(finding->kind))
            return true;
    if (!canvas->is_watched || !pass)
        return true;
    size_t count = wg_array_count(&canvas->array), width = (size_t)canvas->array.width;
    const unsigned *marks = wg_xray_fetch(xray, canvas->marks.data, count * sizeof *marks, error);
    if (!marks)
        return false;
    wg_finding finding = {
        .kind = WG_FINDING_UNWRITTEN, .has_element = true, .array = WG_XRAY_CANVAS};
    for (size_t i = 0; i < count; i++)
        if (!marks[i] && finding.count++ == 0)
            finding.index = i;
    if (!finding.count)
        return true;
    finding.kernel = wg_arena_strdup(&xray->arena, pass->kernel_name);
    finding.place = wg_xray_keep_place(xray, pass->kernel_place);
    finding.message = wg_arena_printf(
        &xray->arena,
        "no thread wrote pixel (%zu, %zu); %zu of the %zu pixels were never written\n"
        "See that the grid is rounded up and that every branch writes. To draw on a background, "
        "add "
        "// wg: canvas clear=0",
        finding.index % width, finding.index / width, (size_t)finding.count, count);
    WG_ARENA_PUSH(&xray->arena, xray->report.findings, finding);
    return true;
}

bool wg_check_collect(wg_xray *xray, wg_error *error)
{
    wg_probe_checks *checks = wg_xray_fetch(xray, xray->checks.data, sizeof *checks, error);
    if (!checks)
        return false;
    for (int i = 0; i < WG_PROBE_FINDINGS; i++) {
        wg_probe_finding *found = &checks->findings[i];
        if (found->key && found->pass < xray->plan->passes.count)
            add_finding(xray, found, checks->unchecked[found->pass % WG_PROBE_PASSES]);
    }
    for (int i = 0; i < WG_MIN(xray->plan->passes.count, WG_PROBE_PASSES); i++)
        if (checks->unchecked[i])
            add_note(xray, &xray->plan->passes.items[i], checks->unchecked[i]);
    if (!add_unwritten(xray, error))
        return false;
    wg_findings *findings = &xray->report.findings;
    if (findings->count)
        qsort(findings->items, (size_t)findings->count, sizeof(wg_finding), compare_findings);
    return true;
}
