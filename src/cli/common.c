#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/search.h"
#include "cli/cli.h"

wg_device *wg_cli_device(const wg_cli *cli, wg_error *error)
{
    wg_text why = {0};
    wg_device *device = wg_session_device(&cli->session, -1, &why, error);
    if (device && why.length)
        fprintf(stderr, "warpglass: note: using the cpu back end: %.*s; see `warpglass doctor`\n",
                (int)strcspn(why.data, "\n"), why.data);
    wg_text_free(&why);
    return device;
}

bool wg_cli_with_run(wg_cli *cli, bool (*work)(wg_cli *cli, wg_run *run, wg_error *error),
                     wg_error *error)
{
    wg_device *device = wg_cli_device(cli, error);
    if (!device)
        return false;
    wg_run run;
    wg_moment moment = {0};
    bool ok = wg_run_open(&run, device, &cli->session, NULL, error);
    if (ok) {
        wg_text notes = {0};
        wg_run_notes(&run, &notes);
        fputs(wg_text_string(&notes), stderr);
        wg_text_free(&notes);
        ok = work(cli, &run, error);
        moment = wg_moment_of(&run.frame, true);
    }
    wg_run_close(&run);
    wg_device_close(device);
    if (!ok && cli->command != WG_CLI_CHECK)
        wg_search_and_end(&cli->session, error, &moment);
    return ok;
}

bool wg_cli_refuse_by_hand(wg_error *error)
{
    return WG_FAIL(error, WG_BAD_USAGE,
                   "warpglass runs this itself; you may want `warpglass check`");
}

void wg_cli_print_json(cJSON *json)
{
    char *text = cJSON_Print(json);
    if (text)
        puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

cJSON *wg_json_number(double value, wg_scalar scalar)
{
    wg_text text = {0};
    wg_text_add_number(&text, value, scalar == WG_FLOAT32);
    cJSON *json = isfinite(value) ? cJSON_CreateRaw(text.data) : cJSON_CreateString(text.data);
    wg_text_free(&text);
    return json;
}
