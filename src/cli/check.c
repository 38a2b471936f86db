#include <stdio.h>
#include <string.h>

#include "app/compare.h"
#include "cli/probed.h"

typedef struct {
    wg_arena arena;
    wg_findings findings;
    bool is_compared;
    wg_comparison comparison;
} verdict;

static bool has_kind(const wg_findings *findings, wg_finding_kind kind)
{
    WG_EACH (const wg_finding, finding, *findings)
        if (finding->kind == kind)
            return true;
    return false;
}

static const wg_xray_report *probe_frames(wg_xray *xray, wg_run *run, wg_error *error)
{
    wg_xray_request request = {.job = WG_XRAY_CHECK, .timeout = run->session->timeout};
    for (int64_t number = 0;; number++) {
        request.adds = number > 0;
        const wg_xray_report *report = wg_cli_probe(xray, run, number, &request, error);
        if (!report || number + 1 == wg_run_frame_count(run) ||
            has_kind(&report->findings, WG_FINDING_TIMEOUT))
            return report;
    }
}

static bool compare(const wg_cli *cli, const wg_run *run, verdict *result, wg_error *error)
{
    WG_EACH (const wg_finding, finding, result->findings) {
        if (!wg_finding_is_fatal(finding->kind))
            continue;
        fprintf(stderr, "%s: note: not compared with %s: it cannot run without the probes\n",
                run->plan->path, cli->session.against);
        return true;
    }
    const wg_comparison *found = &result->comparison;
    result->is_compared =
        wg_compare(run->device, &cli->session, cli->buffer, &result->comparison, error);
    if (result->is_compared && found->difference.count)
        WG_ARENA_PUSH(&result->arena, result->findings,
                      (wg_finding){.kind = WG_FINDING_MISMATCH,
                                   .kernel = found->kernel,
                                   .place = {found->file, found->line},
                                   .count = found->difference.count,
                                   .message = found->message});
    return result->is_compared;
}

static void print_finding(const wg_finding *finding)
{
    int length = (int)strcspn(finding->message, "\n");
    printf("%s:%d: error: %.*s [%s", finding->place.file, finding->place.line, length,
           finding->message, wg_finding_names[finding->kind]);
    if (finding->kernel[0])
        printf(" in %s", finding->kernel);
    if (finding->has_thread && finding->count > 1)
        printf(", %llu times", (unsigned long long)finding->count);
    puts("]");
    if (finding->other_place.line < finding->place.line)
        wg_cli_quote(finding->other_place);
    if (finding->has_thread)
        wg_cli_quote(finding->place);
    if (finding->other_place.line > finding->place.line)
        wg_cli_quote(finding->other_place);
    if (finding->message[length])
        printf("        %s\n", finding->message + length + 1);
}

static void print_text(const verdict *result, const wg_run *run)
{
    WG_EACH (const wg_finding, finding, result->findings)
        print_finding(finding);
    const wg_comparison *comparison = &result->comparison;
    if (result->is_compared && !comparison->difference.count)
        puts(comparison->message);
    if (result->is_compared && comparison->seconds[1] >= 0)
        printf("a frame takes %.3g ms, and %.3g ms with %s\n", comparison->seconds[0] * 1e3,
               comparison->seconds[1] * 1e3, run->session->against);
    int count = result->findings.count;
    const char *backend = wg_backend_names[wg_device_describe(run->device)->backend];
    if (count)
        printf("%d finding%s on the %s back end\n", count, count == 1 ? "" : "s", backend);
    else
        printf("no findings on the %s back end\n", backend);
}

static cJSON *finding_json(const wg_finding *finding)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", wg_finding_names[finding->kind]);
    cJSON_AddStringToObject(json, "kernel", finding->kernel);
    cJSON_AddStringToObject(json, "file", finding->place.file);
    cJSON_AddNumberToObject(json, "line", finding->place.line);
    cJSON_AddNumberToObject(json, "count", (double)finding->count);
    cJSON_AddStringToObject(json, "message", finding->message);
    if (finding->other_place.line)
        cJSON_AddNumberToObject(json, "other_line", finding->other_place.line);
    if (finding->has_thread)
        wg_json_add_thread(json, &finding->thread);
    return json;
}

static void print_json(const verdict *result)
{
    cJSON *json = cJSON_CreateObject(), *findings = cJSON_AddArrayToObject(json, "findings");
    WG_EACH (const wg_finding, finding, result->findings)
        cJSON_AddItemToArray(findings, finding_json(finding));
    if (result->is_compared) {
        const wg_comparison *comparison = &result->comparison;
        cJSON *against = cJSON_AddObjectToObject(json, "against");
        cJSON_AddStringToObject(against, "message", comparison->message);
        cJSON_AddNumberToObject(against, "seconds", comparison->seconds[0]);
        cJSON_AddItemToObject(against, "other_seconds",
                              comparison->seconds[1] < 0
                                  ? cJSON_CreateNull()
                                  : cJSON_CreateNumber(comparison->seconds[1]));
    }
    wg_cli_print_json(json);
}

static bool conclude(const wg_cli *cli, const wg_run *run, const wg_xray_report *report,
                     wg_error *error)
{
    wg_text notes = {0};
    WG_EACH (const wg_note, note, report->notes)
        wg_note_format(note, &notes);
    fputs(wg_text_string(&notes), stderr);
    wg_text_free(&notes);

    verdict result = {0};
    WG_EACH (const wg_finding, finding, report->findings)
        WG_ARENA_PUSH(&result.arena, result.findings, *finding);
    bool ok = !cli->session.against || compare(cli, run, &result, error);
    // A comparison that cannot be made does not hide what the probes found.
    if (cli->json && (ok || result.findings.count))
        print_json(&result);
    else if (ok || result.findings.count)
        print_text(&result, run);
    if (ok && result.findings.count)
        ok = WG_FAIL(error, WG_BAD_SCENE, "%s", "");
    wg_arena_free(&result.arena);
    return ok;
}

static bool check(wg_cli *cli, wg_run *run, wg_error *error)
{
    wg_xray *xray = wg_xray_create(run->device, NULL);
    const wg_xray_report *report = probe_frames(xray, run, error);
    bool ok = report && conclude(cli, run, report, error);
    wg_xray_destroy(xray);
    return ok;
}

bool wg_cli_check(wg_cli *cli, wg_error *error)
{
    const char *idle = cli->buffer                   ? "--buffer"
                       : cli->session.tolerance >= 0 ? "--tolerance"
                                                     : NULL;
    if (idle && !cli->session.against)
        return WG_FAIL(error, WG_BAD_USAGE, "%s is for a comparison: add --against", idle);
    return wg_cli_with_run(cli, check, error);
}
