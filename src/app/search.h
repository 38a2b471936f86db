// Finds the line of a fault, by running its frame again under the probes. That takes another
// process: this one may have lost its GPU, and the probes may lose theirs.
#pragma once

#include <sys/types.h>

#include "app/session.h"
#include "engine/engine.h"

// The frame in which a fault was met.
typedef struct {
    int width, height;
    double time;
    int64_t number;
    float mouse[4];
    wg_backend backend;
    int device;      // as in a session
    bool repeatable; // the frames before it are the session's own, with nothing set meanwhile
    wg_fault fault;  // filled in by the search
} wg_moment;

wg_moment wg_moment_of(const wg_frame *frame, bool repeatable);

// Zeroed while none is running.
typedef struct {
    pid_t pid;
    int answer;
    double deadline;
    wg_arena arena;
    const char *folder;
} wg_search;

// Does nothing for an error that is no kernel's fault, or has its line.
void wg_search_begin(wg_search *search, const wg_session *session, const wg_error *fault,
                     const wg_moment *moment);
// True when it has just ended with a line, which `found` then gives, with what the probes saw
// there.
bool wg_search_poll(wg_search *search, wg_error *found);
void wg_search_end(wg_search *search);
// Gives `fault` the place and the words of what was found.
void wg_search_apply(const wg_error *found, wg_error *fault);

// For a program that is about to end on `fault`, and has closed all else. It becomes `warpglass
// tell-fault`, which searches, prints and exits. Only so is a lost GPU given up, with its memory
// and with a kernel that still runs, before the probes need it. Returns if there is no search.
void wg_search_and_end(const wg_session *session, const wg_error *fault, const wg_moment *moment);
// The other end of that, given its words. It fills `fault`; false if none was handed over.
bool wg_search_resume(const wg_strings *words, wg_error *fault);
