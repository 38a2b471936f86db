#include <stdio.h>

#include "app/catalog.h"
#include "app/duplicate.h"
#include "base/file.h"
#include "cli/cli.h"

bool wg_cli_new(wg_cli *cli, wg_error *error)
{
    wg_arena *arena = &cli->session.arena;
    const char *name = cli->words.items[0];
    if (!wg_path_name(name)[0])
        return WG_FAIL(error, WG_BAD_USAGE, "'%s' is not a name for a scene", name);
    const char *path = wg_ends_with(name, ".cu") ? name : wg_arena_printf(arena, "%s.cu", name);
    const char *from = cli->from ? wg_catalog_resolve(arena, cli->from, error)
                                 : wg_data_path(arena, "assets/new.cu");
    if (!from || !wg_scene_duplicate(from, path, error))
        return false;
    puts(path);
    fprintf(stderr, "Open it with `warpglass %s`; the picture follows each save.\n", path);
    return true;
}
