// What the rewriter's own files share.
#pragma once

#include "xray/ptx/rewrite.h"

typedef struct {
    wg_ptx_rewriter *rewriter;
    wg_arena arena;
    wg_ptx_statements statements;
    // One for each statement.
    unsigned *sites;
    int *arrays;    // the one that an access's address was worked out from, or -1
    bool *recurses; // a call that may lead back to the function that makes it; only for a check

    bool has_recursion;
    wg_text *out;
} wg_ptx_job;

// places.c
void wg_ptx_find_sites(wg_ptx_job *job);

// survey.c
void wg_ptx_survey(wg_ptx_job *job);

// stack.c
void wg_ptx_find_recursion(wg_ptx_job *job);
size_t wg_ptx_local_bytes(const wg_ptx_rewriter *rewriter, int function); // its arrays
size_t wg_ptx_call_bytes(const wg_ptx_rewriter *rewriter); // the most that one more call takes

// origins.c
void wg_ptx_find_origins(wg_ptx_job *job, int function);

// insert.c: each appends the probes that go before a statement, unless it says otherwise.
void wg_ptx_probe_access(wg_ptx_job *job, int at, const wg_ptx_access *access);
void wg_ptx_probe_texture(wg_ptx_job *job, int at);
// Appends the barrier too.
void wg_ptx_probe_barrier(wg_ptx_job *job, int function, int at);
void wg_ptx_probe_loop(wg_ptx_job *job, int at);
void wg_ptx_probe_recursion(wg_ptx_job *job, int at);
