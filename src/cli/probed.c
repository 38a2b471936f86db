#include "cli/probed.h"

#include <stdio.h>
#include <string.h>

#include "base/file.h"

enum { SOURCE_LIMIT = 16 << 20, LONGEST_QUOTE = 200 };

const wg_xray_report *wg_cli_probe(wg_xray *xray, wg_run *run, int64_t number,
                                   const wg_xray_request *request, wg_error *error)
{
    if (!wg_run_make_frame(run, number, &run->frame, error))
        return NULL;
    // Probes slow a frame down, so --timeout is not for the whole of it.
    const wg_xray_report *report = wg_xray_run(xray, run->engine, &run->frame, request,
                                               run->session->timeout + WG_COPY_TIMEOUT, error);
    if (report)
        fputs(report->output, stderr);
    else
        wg_error_locate(error, (wg_place){.file = run->plan->path});
    return report;
}

void wg_cli_quote(wg_place place)
{
    wg_text source = {0};
    wg_error ignored;
    bool is_read = place.file && place.line > 0 &&
                   wg_file_read_text(place.file, SOURCE_LIMIT, &source, &ignored);
    const char *at = is_read ? wg_text_string(&source) : NULL;
    for (int line = 1; at && line < place.line; line++)
        at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL;
    if (at) {
        at += strspn(at, " \t");
        printf("%5d | %.*s\n", place.line, (int)WG_MIN(strcspn(at, "\n"), LONGEST_QUOTE), at);
    }
    wg_text_free(&source);
}

void wg_json_add_thread(cJSON *object, const wg_thread *thread)
{
    cJSON_AddItemToObject(object, "thread", cJSON_CreateIntArray(thread->thread, 3));
    cJSON_AddItemToObject(object, "block", cJSON_CreateIntArray(thread->block, 3));
    cJSON_AddNumberToObject(object, "thread_id", thread->id);
    cJSON_AddNumberToObject(object, "warp", thread->warp);
    cJSON_AddNumberToObject(object, "lane", thread->lane);
}
