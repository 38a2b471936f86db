// Where a module may overflow its stack. Without recursion or a call through a pointer it cannot:
// the assembler then knows how much each kernel needs.
#include "xray/ptx/state.h"

enum { PROBE_FRAME_BYTES = 2048 }; // with the registers that any frame saves

// `seen` has an entry for each function, and keeps a cycle from being walked for ever.
static bool leads_to(const wg_ptx_job *job, int at, int goal, bool *seen)
{
    const wg_ptx_statement *call = &job->statements.items[at];
    if (!wg_ptx_is(call, "call"))
        return false;
    wg_span callee = wg_ptx_function_name(call);
    if (wg_span_starts(callee, "%"))
        return true;
    for (int i = 0; i < job->rewriter->functions.count; i++) {
        const wg_ptx_function *function = &job->rewriter->functions.items[i];
        if (seen[i] || !wg_spans_equal(function->name, callee))
            continue;
        if (i == goal)
            return true;
        seen[i] = true;
        for (int inner = function->header; inner < function->end; inner++)
            if (leads_to(job, inner, goal, seen))
                return true;
    }
    return false;
}

static bool may_recurse(const wg_ptx_job *job, int function, int at)
{
    if (job->rewriter->functions.items[function].is_kernel ||
        !wg_ptx_is(&job->statements.items[at], "call"))
        return false;
    bool *seen = WG_NEW(bool, (size_t)job->rewriter->functions.count);
    bool may = leads_to(job, at, function, seen);
    free(seen);
    return may;
}

void wg_ptx_find_recursion(wg_ptx_job *job)
{
    for (int i = 0; i < job->rewriter->functions.count; i++) {
        const wg_ptx_function *function = &job->rewriter->functions.items[i];
        for (int at = function->header; at < function->end; at++) {
            job->recurses[at] = may_recurse(job, i, at);
            job->has_recursion |= job->recurses[at];
        }
    }
}

size_t wg_ptx_local_bytes(const wg_ptx_rewriter *rewriter, int function)
{
    size_t bytes = 0;
    WG_EACH (const wg_ptx_array, array, rewriter->arrays)
        if (array->is_local && array->function == function)
            bytes += array->variable.bytes;
    return bytes;
}

size_t wg_ptx_call_bytes(const wg_ptx_rewriter *rewriter)
{
    size_t most = 0;
    for (int i = 0; i < rewriter->functions.count; i++)
        if (!rewriter->functions.items[i].is_kernel)
            most = WG_MAX(most, wg_ptx_local_bytes(rewriter, i));
    return most + PROBE_FRAME_BYTES;
}
