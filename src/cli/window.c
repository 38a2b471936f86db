#include "present/window.h"
#include "cli/cli.h"
#include "ui/ui.h"

bool wg_cli_window(wg_cli *cli, wg_error *error)
{
    if (!wg_display_exists())
        return WG_FAIL(error, WG_LACKING,
                       "there is no display to open a window on; `warpglass render SCENE -o "
                       "out.png` needs none");
    return wg_ui_run(&cli->session, error) == WG_OK;
}
