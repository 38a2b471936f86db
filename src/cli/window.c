#include "present/window.h"
#include "cli/cli.h"
#include "ui/ui.h"

// The session of the window before comes back as the command line that it kept.
static bool resume(wg_cli *cli, const wg_supervisor *supervisor, wg_arena *arena, wg_error *error)
{
    wg_strings words = {0};
    WG_ARENA_PUSH(arena, words, "warpglass");
    if (!wg_supervisor_inherited(supervisor, arena, &words))
        return true;
    wg_session_free(&cli->session);
    if (!wg_cli_parse(cli, words.count, (char **)words.items, error))
        return false;
    wg_session *session = &cli->session;
    session->scene.path = cli->words.items[0];
    session->scene.lenient = true;
    if (wg_supervisor_is_last_try(supervisor))
        session->overlay = session->against = NULL;
    return true;
}

bool wg_cli_window(wg_cli *cli, wg_error *error)
{
    if (!wg_display_exists())
        return WG_FAIL(error, WG_LACKING,
                       "there is no display to open a window on; `warpglass render SCENE -o "
                       "out.png` needs none");
    // A run of counted frames ends on its first fault.
    if (wg_session_counts_frames(&cli->session))
        return wg_ui_run(&cli->session, NULL, error) == WG_OK;
    wg_supervisor *supervisor;
    wg_arena arena = {0};
    bool ok = wg_supervise(&supervisor, error) && resume(cli, supervisor, &arena, error) &&
              wg_ui_run(&cli->session, supervisor, error) == WG_OK;
    wg_arena_free(&arena);
    return ok;
}
