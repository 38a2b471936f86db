// Builds programs on a thread of its own, and again whenever one of their files is saved.
#pragma once

#include "engine/program.h"

// With all of its strings in `arena`.
wg_scene_request wg_request_copy(wg_arena *arena, const wg_scene_request *from);

typedef struct wg_reloader wg_reloader;

// `wake` may be NULL. It is called, on the building thread, when there is something to take.
wg_reloader *wg_reloader_create(wg_device *device, void (*wake)(void), wg_error *error);
void wg_reloader_destroy(wg_reloader *reloader); // takes NULL

// Copies the request and starts to build it. The result of any earlier one is dropped. Builds
// that follow a save are lenient.
void wg_reloader_request(wg_reloader *reloader, const wg_scene_request *request);
// Copies the request for the builds that follow a save, and builds nothing now.
void wg_reloader_amend(wg_reloader *reloader, const wg_scene_request *request);

typedef enum {
    WG_RELOAD_IDLE,
    WG_RELOAD_BUILDING,
    WG_RELOAD_READY,  // `*program` is now the caller's
    WG_RELOAD_FAILED, // `error` says why; the files are still watched
} wg_reload_state;

// Waits at most `seconds` for a result, which is given once.
wg_reload_state wg_reloader_take(wg_reloader *reloader, double seconds, wg_program **program,
                                 wg_error *error);
