// What a program becomes in wg_search_and_end. It opens no device itself.
#include "app/search.h"
#include "cli/cli.h"

bool wg_cli_tell_fault(wg_cli *cli, wg_error *error)
{
    return !wg_search_resume(&cli->words, error) && wg_cli_refuse_by_hand(error);
}
