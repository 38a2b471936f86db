// What works on this machine, found by trying it, and how to mend the rest.
#pragma once

#include "app/session.h"

typedef enum { WG_HEALTH_OK, WG_HEALTH_FAILED, WG_HEALTH_SKIPPED, WG_HEALTH_COUNT } wg_health;

typedef struct {
    const char *name;
    wg_health health;
    const char *finding; // one line
    const char *remedy;  // "" unless it failed; a line that starts with spaces is a command
} wg_checkup;

typedef struct {
    wg_arena arena;
    WG_LIST(wg_checkup) checkups;
    wg_backend backend; // that scenes will run on, given the session's flags; AUTO for none
} wg_diagnosis;

// Main thread only. Release it with wg_arena_free.
wg_diagnosis wg_doctor_examine(const wg_session *session);

// How to bring OpenGL, which runs on `renderer`, onto the NVIDIA card, or why that cannot be done.
// It looks at the environment.
const char *wg_doctor_interop_remedy(const char *renderer);
