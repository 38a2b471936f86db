#include "app/catalog.h"

#include <dirent.h>
#include <string.h>

#include "base/file.h"
#include "scene/scene.h"

static int is_scene(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && wg_ends_with(entry->d_name, ".cu");
}

void wg_catalog_list_folder(wg_arena *arena, const char *folder, wg_strings *paths)
{
    struct dirent **found = NULL;
    int count = scandir(folder, &found, is_scene, versionsort);
    for (int i = 0; i < count; i++) {
        WG_ARENA_PUSH(arena, *paths, wg_path_join(arena, folder, found[i]->d_name));
        free(found[i]);
    }
    free(found);
}

static void add_folder(wg_catalog *catalog, wg_arena *arena, const char *name, bool lessons)
{
    wg_strings paths = {0};
    wg_catalog_list_folder(arena, wg_data_path(arena, name), &paths);
    for (int i = 0; i < paths.count; i++) {
        wg_catalog_entry entry = {.name = wg_path_stem(arena, paths.items[i]),
                                  .path = paths.items[i]};
        if (lessons) {
            entry.name += strspn(entry.name, "0123456789-");
            entry.lesson = i + 1;
        }
        WG_ARENA_PUSH(arena, *catalog, entry);
    }
}

static wg_catalog untitled_catalog(wg_arena *arena)
{
    wg_catalog catalog = {0};
    add_folder(&catalog, arena, "kernels/lessons", true);
    add_folder(&catalog, arena, "kernels/gallery", false);
    return catalog;
}

wg_catalog wg_catalog_read(wg_arena *arena)
{
    wg_catalog catalog = untitled_catalog(arena);
    WG_EACH (wg_catalog_entry, entry, catalog)
        entry->title = wg_scene_title(arena, entry->path);
    return catalog;
}

const char *wg_catalog_name(wg_arena *arena, const char *path)
{
    wg_catalog catalog = untitled_catalog(arena);
    WG_EACH (const wg_catalog_entry, entry, catalog)
        if (wg_file_is_same(entry->path, path))
            return entry->name;
    return NULL;
}

const char *wg_catalog_resolve(wg_arena *arena, const char *scene, wg_error *error)
{
    // A program built from plasma.cu often lies here as "plasma", and is not what is meant.
    if (scene && strpbrk(scene, "/."))
        return scene;
    wg_catalog catalog = untitled_catalog(arena);
    wg_strings names = {0};
    WG_EACH (const wg_catalog_entry, entry, catalog) {
        if (!scene || strcmp(scene, entry->name) == 0 ||
            strcmp(scene, wg_path_stem(arena, entry->path)) == 0)
            return entry->path;
        WG_ARENA_PUSH(arena, names, entry->name);
    }
    if (!scene) {
        WG_FAIL(error, WG_LACKING, "the built-in scenes are missing from %s",
                wg_data_path(arena, "kernels"));
        return NULL;
    }
    const char *with_ending = wg_arena_printf(arena, "%s.cu", scene);
    if (wg_file_exists(with_ending))
        return with_ending;
    if (wg_file_exists(scene))
        return scene;
    WG_FAIL(error, WG_BAD_SCENE, "there is no file or built-in scene called '%s'%s", scene,
            wg_name_hint(scene, names.items, names.count).text);
    return NULL;
}
