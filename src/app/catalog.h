// The built-in scenes: the .cu files of kernels/lessons and kernels/gallery.
#pragma once

#include "base/error.h"

typedef struct {
    const char *name; // the file's stem, without a lesson's number: 03-grid.cu is "grid"
    const char *title;
    const char *path;
    int lesson; // its number; 0 for a gallery piece
} wg_catalog_entry;

typedef WG_LIST(wg_catalog_entry) wg_catalog;

// Lessons in order, then the gallery by name.
wg_catalog wg_catalog_read(wg_arena *arena);
// Appends the paths of a folder's .cu files, by name.
void wg_catalog_list_folder(wg_arena *arena, const char *folder, wg_strings *paths);
// The name of the built-in scene at `path`, or NULL where it is another file.
const char *wg_catalog_name(wg_arena *arena, const char *path);
// The path of a scene given by path or built-in name, or of the first one when `scene` is NULL.
// An unknown name suggests the nearest.
const char *wg_catalog_resolve(wg_arena *arena, const char *scene, wg_error *error);
