#include "app/doctor.h"

#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

enum { INDENT = 24, COLUMNS = 100 };

static const char *const health_names[WG_HEALTH_COUNT] = {"ok", "failed", "skipped"};

// A command stays on one line, so that it can be copied.
static void print_remedy(const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        if (text[0] != ' ' && length > COLUMNS - INDENT) {
            const char *space = memrchr(text, ' ', COLUMNS - INDENT + 1);
            length = space ? (int)(space - text) : length;
        }
        printf("%*s%.*s\n", INDENT, "", length, text);
        text += length + (text[length] != '\0');
    }
}

static void print_text(const wg_diagnosis *diagnosis)
{
    WG_EACH (const wg_checkup, checkup, diagnosis->checkups) {
        printf("%-8s %-14s %s\n", health_names[checkup->health], checkup->name, checkup->finding);
        print_remedy(checkup->remedy);
    }
    if (diagnosis->backend)
        printf("\nScenes will run on the %s back end.\n", wg_backend_names[diagnosis->backend]);
}

static void print_json(const wg_diagnosis *diagnosis)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddItemToObject(json, "backend",
                          diagnosis->backend
                              ? cJSON_CreateString(wg_backend_names[diagnosis->backend])
                              : cJSON_CreateNull());
    cJSON *checks = cJSON_AddObjectToObject(json, "checks");
    WG_EACH (const wg_checkup, checkup, diagnosis->checkups) {
        cJSON *row = cJSON_AddObjectToObject(checks, checkup->name);
        cJSON_AddStringToObject(row, "state", health_names[checkup->health]);
        cJSON_AddStringToObject(row, "finding", checkup->finding);
        cJSON_AddStringToObject(row, "remedy", checkup->remedy);
    }
    wg_cli_print_json(json);
}

bool wg_cli_doctor(wg_cli *cli, wg_error *error)
{
    wg_diagnosis diagnosis = wg_doctor_examine(&cli->session);
    (cli->json ? print_json : print_text)(&diagnosis);
    wg_arena_free(&diagnosis.arena);
    return diagnosis.backend || WG_FAIL(error, WG_LACKING, "no scene can run until that is mended");
}
