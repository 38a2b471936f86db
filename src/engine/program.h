// A scene made ready to run: read, compiled, bound, and with its files in memory.
#pragma once

#include "compile/compile.h"
#include "scene/scene.h"

typedef struct {
    wg_scene *scene;
    wg_plan *plan;
    wg_module *module;
    struct wg_inputs *inputs;
    uint64_t stamp; // wg_files_stamp of its sources
    double seconds; // that building it took
} wg_program;

// Any thread. `options` may be NULL. Every file that the result depends on joins `files`, in
// `arena`, even on failure.
wg_program *wg_program_build(wg_device *device, const wg_scene_request *request,
                             const wg_compile_options *options, wg_arena *arena, wg_strings *files,
                             wg_error *error);
void wg_program_destroy(wg_program *program); // takes NULL
