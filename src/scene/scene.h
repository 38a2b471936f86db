// Text to plan, in two steps with the compiler between them. Any thread.
//
//     wg_scene_read -> wg_scene_unit -> (compile; read the type table) -> wg_scene_bind
#pragma once

#include "scene/plan.h"
#include "scene/unit.h"

typedef struct {
    const char *path;
    wg_strings with;            // directives, or .wg files
    const char *kernel;         // or NULL
    wg_strings include_folders; // wg_math.cuh is found without one
    wg_strings defines;
    const char *preset;   // or NULL; applied before `settings`
    wg_settings settings; // as wg_plan_set takes them
    // A setting that no longer fits the scene gets a note instead of an error, as a reload needs.
    bool lenient;
    // Or NULL: the scene whose directives (and NAME.wg) are read in place of this file's own, to
    // run a reference kernel alike.
    const char *directives_from;
} wg_scene_request;

typedef struct wg_scene wg_scene;

// Every file that was read or looked for joins `files`, in `arena`, even on failure: saving one of
// them may change the result. The request is not kept.
wg_scene *wg_scene_read(const wg_scene_request *request, wg_arena *arena, wg_strings *files,
                        wg_error *error);
void wg_scene_destroy(wg_scene *scene); // takes NULL

// Its last variable is the type table, which the compiler fills.
const wg_unit *wg_scene_unit(const wg_scene *scene);
// Takes that variable's bytes. The plan belongs to the scene. Call it once.
wg_plan *wg_scene_bind(wg_scene *scene, const unsigned char *table, size_t bytes, wg_error *error);

// The title alone, without running the preprocessor; the file's name when there is none.
const char *wg_scene_title(wg_arena *arena, const char *path);
