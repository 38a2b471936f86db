#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "app/catalog.h"
#include "app/presets.h"
#include "cli/cli.h"

// clang-format off
const wg_cli_row wg_cli_commands[WG_CLI_COUNT] = {
    [WG_CLI_WINDOW] = {"", "[SCENE]", "open the window", 0, 1, true, wg_cli_window},
    [WG_CLI_RENDER] = {"render", "SCENE -o OUT", "write a picture, a video or a buffer", 1, 1, true, wg_cli_render},
    [WG_CLI_CHECK] = {"check", "SCENE", "find bad accesses, races and missing barriers", 1, 1, true, wg_cli_check},
    [WG_CLI_INSPECT] = {"inspect", "SCENE --at X[,Y[,Z]]", "meet the thread that wrote a pixel or element", 1, 1, true, wg_cli_inspect},
    [WG_CLI_DESCRIBE] = {"describe", "SCENE", "list its params, buffers, textures and passes", 1, 1, true, wg_cli_describe},
    [WG_CLI_LIST] = {"list", "", "list the built-in scenes", 0, 0, false, wg_cli_list},
    [WG_CLI_NEW] = {"new", "NAME [--from SCENE]", "write NAME.cu, to edit", 1, 1, false, wg_cli_new},
    [WG_CLI_DOCTOR] = {"doctor", "", "what works here, and how to mend the rest", 0, 0, false, wg_cli_doctor},
    [WG_CLI_BENCH] = {"bench", "[SECTION...]", "time warpglass on this machine", 0, 99, false, wg_cli_bench},
    [WG_CLI_LOCATE] = {"locate", "SCENE", NULL, 1, 1, true, wg_cli_locate},
    [WG_CLI_TELL_FAULT] = {"tell-fault", "", NULL, 0, INT_MAX, false, wg_cli_tell_fault},
};
// clang-format on

// "warpglass rendr x.cu" reads as a window with two scenes, but means a command.
static const char *meant_command(const wg_cli *cli)
{
    const char *names[WG_CLI_COUNT];
    int count = 0;
    for (int i = 1; i < WG_CLI_COUNT; i++)
        if (wg_cli_commands[i].help)
            names[count++] = wg_cli_commands[i].name;
    bool could_be = !cli->command && cli->words.count && !strpbrk(cli->words.items[0], "./");
    return could_be ? wg_name_nearest(cli->words.items[0], names, count) : NULL;
}

static bool take_words(wg_cli *cli, const wg_cli_row *row, wg_error *error)
{
    const wg_strings *words = &cli->words;
    if (words->count < row->least_words)
        return WG_FAIL(error, WG_BAD_USAGE, "usage: warpglass %s %s", row->name, row->usage);
    if (words->count > row->most_words)
        return WG_FAIL(error, WG_BAD_USAGE, "'%s' is one word too many",
                       words->items[row->most_words]);
    if (!row->takes_scene)
        return true;
    cli->session.scene.path =
        wg_catalog_resolve(&cli->session.arena, words->count ? words->items[0] : NULL, error);
    if (cli->session.scene.path)
        wg_presets_attach(&cli->session);
    return cli->session.scene.path != NULL;
}

static bool run(wg_cli *cli, int count, char **arguments, wg_error *error)
{
    bool ok = wg_cli_parse(cli, count, arguments, error);
    if (ok && cli->help)
        wg_cli_help(cli->command);
    else if (ok && cli->version)
        puts("warpglass " WG_VERSION);
    else if (ok && take_words(cli, &wg_cli_commands[cli->command], error))
        return wg_cli_commands[cli->command].run(cli, error);
    else if (meant_command(cli))
        return WG_FAIL(error, WG_BAD_USAGE, "there is no command or scene '%s'; did you mean '%s'?",
                       cli->words.items[0], meant_command(cli));
    else
        return false;
    return true;
}

int main(int count, char **arguments)
{
    wg_cli cli;
    wg_error error = {0};
    bool ok = run(&cli, count, arguments, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && ok)
        ok = WG_FAIL(&error, WG_BAD_SCENE, "cannot write the result: %s", strerror(errno));
    if (!ok && error.message[0]) {
        wg_text text = {0};
        wg_error_format(&error, &text);
        fputs(text.data, stderr);
        wg_text_free(&text);
    }
    wg_session_free(&cli.session);
    return !ok ? (int)error.status : cli.interrupted ? 128 + SIGINT : WG_OK;
}
