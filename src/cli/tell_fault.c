// What a program becomes in wg_search_and_end. It opens no device itself.
#include <unistd.h>

#include "app/search.h"
#include "base/clock.h"
#include "cli/cli.h"

bool wg_cli_tell_fault(wg_cli *cli, wg_error *error)
{
    wg_untold_fault untold;
    if (pread(STDIN_FILENO, &untold, sizeof untold, 0) != sizeof untold)
        return wg_cli_refuse_by_hand(error);
    *error = untold.fault;
    wg_search search = {0};
    wg_search_begin(&search, &cli->session, error, &untold.moment);
    for (wg_error found; search.pid; wg_sleep(0.01))
        if (wg_search_poll(&search, &found))
            wg_search_apply(&found, error);
    return false;
}
