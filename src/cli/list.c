#include <stdio.h>

#include "app/catalog.h"
#include "cli/cli.h"

static void print_json(const wg_catalog *catalog)
{
    cJSON *scenes = cJSON_CreateArray();
    WG_EACH (const wg_catalog_entry, entry, *catalog) {
        cJSON *scene = cJSON_CreateObject();
        cJSON_AddStringToObject(scene, "name", entry->name);
        cJSON_AddStringToObject(scene, "title", entry->title);
        cJSON_AddStringToObject(scene, "kind", entry->lesson ? "lesson" : "gallery");
        cJSON_AddStringToObject(scene, "path", entry->path);
        cJSON_AddItemToArray(scenes, scene);
    }
    wg_cli_print_json(scenes);
}

bool wg_cli_list(wg_cli *cli, wg_error *error)
{
    if (!wg_catalog_resolve(&cli->session.arena, NULL, error))
        return false;
    wg_catalog catalog = wg_catalog_read(&cli->session.arena);
    if (cli->json) {
        print_json(&catalog);
        return true;
    }
    WG_EACH (const wg_catalog_entry, entry, catalog) {
        if (entry->lesson)
            printf("lesson %-3d", entry->lesson);
        else
            printf("gallery   ");
        printf("%-20s%s\n", entry->name, entry->title);
    }
    return true;
}
