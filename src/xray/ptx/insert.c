// The PTX that goes around a statement. Each function declares these registers:
//
//     %wg_state, %wg_at, %wg_low, %wg_high, %wg_wide     64 bits
//     %wg_near, %wg_start, %wg_size, %wg_word, %wg_ok    32 bits
//     %wg_p                                              a predicate
#include "xray/ptx/calls.h"
#include "xray/ptx/state.h"

#define EMIT(...) wg_text_printf(job->out, __VA_ARGS__)

static unsigned what_of(const wg_ptx_access *access, unsigned site)
{
    wg_probe_verb verb = !access->writes  ? WG_PROBE_READ
                         : !access->reads ? WG_PROBE_WRITE
                         : access->swaps  ? WG_PROBE_SWAP
                                          : WG_PROBE_ATOMIC;
    return (unsigned)access->bytes | (unsigned)verb << WG_WHAT_VERB |
           (unsigned)access->is_volatile << WG_WHAT_VOLATILE | site << WG_WHAT_SITE;
}

// Leaves the address in its own space in %wg_at. That of shared memory is in a register of 32 or
// 64 bits, and cvt takes either.
static void load_address(wg_ptx_job *job, const wg_ptx_access *access)
{
    bool is_narrow = access->space == WG_PTX_SHARED && wg_span_starts(access->base, "%");
    EMIT("%s %%wg_at, %.*s;\n", is_narrow ? "cvt.u64.u32" : "mov.u64", WG_SPAN(access->base));
    if (access->offset)
        EMIT("add.s64 %%wg_at, %%wg_at, %lld;\n", access->offset);
    if (access->space == WG_PTX_SHARED)
        EMIT("cvt.u32.u64 %%wg_near, %%wg_at;\ncvt.u64.u32 %%wg_at, %%wg_near;\n");
}

static void load_generic_address(wg_ptx_job *job, const wg_ptx_access *access)
{
    static const char *const spaces[] = {
        [WG_PTX_GLOBAL] = "global", [WG_PTX_SHARED] = "shared", [WG_PTX_CONST] = "const"};
    load_address(job, access);
    if (spaces[access->space])
        EMIT("cvta.%s.u64 %%wg_at, %%wg_at;\n", spaces[access->space]);
}

// Packs what a store stores into %wg_low and %wg_high. Its registers may be wider than its type.
static void load_values(wg_ptx_job *job, const wg_ptx_access *access)
{
    int bits = wg_ptx_type_bits(access->type);
    EMIT("mov.b64 %%wg_low, 0;\nmov.b64 %%wg_high, 0;\n");
    for (int i = 0; access->values.length && bits <= 64 && i < WG_MIN(access->count, 128 / bits);
         i++) {
        wg_span value = wg_ptx_item(access->values, i);
        bool is_wide = wg_span_starts(value, "%rd"), is_register = wg_span_starts(value, "%");
        if (bits == 64)
            EMIT("mov.b64 %%wg_wide, %.*s;\n", WG_SPAN(value));
        else if (!is_register || (bits == 32 && !is_wide))
            EMIT("mov.b32 %%wg_word, %.*s;\ncvt.u64.u%d %%wg_wide, %%wg_word;\n", WG_SPAN(value),
                 bits);
        else
            EMIT("cvt.u64.u%d %%wg_wide, %.*s;\n", bits, WG_SPAN(value));
        const char *half = i * bits < 64 ? "%wg_low" : "%wg_high";
        EMIT("shl.b64 %%wg_wide, %%wg_wide, %d;\nor.b64 %s, %s, %%wg_wide;\n", i * bits % 64, half,
             half);
    }
}

// Leaves a shared variable's place in %wg_start and %wg_size; zeros for -1.
static void load_extent(wg_ptx_job *job, int array)
{
    wg_ptx_variable variable = {{"0", 1}, 0};
    if (array >= 0)
        variable = job->rewriter->arrays.items[array].variable;
    EMIT("mov.u32 %%wg_start, %.*s;\n", WG_SPAN(variable.name));
    if (array >= 0 && !variable.bytes)
        EMIT("mov.u32 %%wg_size, %%dynamic_smem_size;\n");
    else
        EMIT("mov.u32 %%wg_size, %zu;\n", variable.bytes);
}

static void end_unless_ok(wg_ptx_job *job)
{
    EMIT("setp.eq.u32 %%wg_p, %%wg_ok, 0;\n@%%wg_p exit;\n");
}

static void check_access(wg_ptx_job *job, int at, const wg_ptx_access *access, unsigned what)
{
    wg_span guard = job->statements.items[at].guard;
    int array = job->arrays[at];
    if (access->space == WG_PTX_CONST || (access->space == WG_PTX_LOCAL && array < 0))
        return;
    if (access->orders)
        EMIT("%.*s call __wg_check_fence, ();\n", WG_SPAN(guard));
    EMIT("mov.u32 %%wg_ok, 1;\n");
    if (access->space == WG_PTX_LOCAL) {
        wg_ptx_variable depot = job->rewriter->arrays.items[array].variable;
        load_address(job, access);
        EMIT("mov.u64 %%wg_wide, %.*s;\n", WG_SPAN(depot.name));
        // Stack traffic is heavy, so only an access that looks wrong costs a call.
        EMIT("sub.u64 %%wg_low, %%wg_at, %%wg_wide;\nsetp.gt.u64 %%wg_p, %%wg_low, %zu;\n",
             depot.bytes - WG_MIN(depot.bytes, (size_t)access->bytes));
        if (!guard.length)
            guard = (wg_span){"@%wg_p", 6};
        EMIT("%.*s call (%%wg_ok), __wg_check_local, (%%wg_at, %u, %%wg_wide, %zu);\n",
             WG_SPAN(guard), what, depot.bytes);
    } else if (access->space == WG_PTX_SHARED) {
        load_address(job, access);
        load_values(job, access);
        load_extent(job, array);
        EMIT("%.*s call (%%wg_ok), __wg_check_shared, (%%wg_state, %%wg_near, %u, %%wg_low, "
             "%%wg_high, %d, %%wg_start, %%wg_size);\n",
             WG_SPAN(guard), what, array);
    } else {
        load_generic_address(job, access);
        load_values(job, access);
        EMIT("%.*s call (%%wg_ok), __wg_check, (%%wg_state, %%wg_at, %u, %%wg_low, %%wg_high);\n",
             WG_SPAN(guard), what);
    }
    end_unless_ok(job);
}

void wg_ptx_probe_access(wg_ptx_job *job, int at, const wg_ptx_access *access)
{
    wg_probes_kind kind = job->rewriter->kind;
    wg_span guard = job->statements.items[at].guard;
    unsigned what = what_of(access, job->sites[at]);
    if (kind == WG_PROBES_CHECK) {
        check_access(job, at, access, what);
        return;
    }
    bool is_global = access->space == WG_PTX_GLOBAL || access->space == WG_PTX_GENERIC;
    bool is_shared = access->space == WG_PTX_SHARED || access->space == WG_PTX_GENERIC;
    const char *counter = kind == WG_PROBES_SECTORS && is_global ? "sectors"
                          : kind == WG_PROBES_BANKS && is_shared ? "banks"
                                                                 : NULL;
    const char *noter = NULL;
    if (kind == WG_PROBES_TRACE ? is_global || access->space == WG_PTX_CONST
                                : is_global && access->writes)
        noter = kind == WG_PROBES_TRACE ? "trace" : "mark";
    if (counter || noter)
        load_generic_address(job, access);
    if (counter)
        EMIT("%.*s call (%%wg_state), __wg_count_%s, (%%wg_state, %%wg_at, %u);\n", WG_SPAN(guard),
             counter, what);
    if (noter)
        EMIT("%.*s call __wg_%s, (%%wg_at, %u);\n", WG_SPAN(guard), noter, what);
}

void wg_ptx_probe_texture(wg_ptx_job *job, int at)
{
    const wg_ptx_statement *fetch = &job->statements.items[at];
    wg_span source = wg_ptx_inside(wg_ptx_item(fetch->operands, 1));
    wg_span handle = wg_ptx_item(source, 0), where = wg_ptx_inside(wg_ptx_item(source, 1));
    int count = wg_ptx_has(fetch, "1d") + 2 * wg_ptx_has(fetch, "2d") + 3 * wg_ptx_has(fetch, "3d");
    wg_span type = {fetch->opcode.start + fetch->opcode.length - 3, 3};
    if (!count || !wg_span_starts(handle, "%"))
        return;
    if (wg_span_is(type, "f32")) {
        EMIT("%.*s call __wg_trace_sample, (%u, %.*s, %d", WG_SPAN(fetch->guard), job->sites[at],
             WG_SPAN(handle), count);
        for (int axis = 0; axis < 3; axis++)
            EMIT(", %.*s", WG_SPAN(wg_ptx_item(where, axis < count ? axis : 0)));
        EMIT(");\n");
    } else if (count == 1) {
        EMIT("%.*s call __wg_trace_texel, (%u, %.*s, %.*s);\n", WG_SPAN(fetch->guard),
             job->sites[at], WG_SPAN(handle), WG_SPAN(wg_ptx_item(where, 0)));
    }
}

static bool names(const wg_ptx_job *job, int function, int array)
{
    const wg_ptx_function *body = &job->rewriter->functions.items[function];
    wg_span name = job->rewriter->arrays.items[array].variable.name;
    for (int i = body->header; i < body->end; i++)
        if (job->arrays[i] == array ||
            wg_spans_equal(wg_ptx_item(job->statements.items[i].operands, 1), name))
            return true;
    return false;
}

// A second barrier holds the block still while the followed thread copies its shared memory.
static void trace_shared(wg_ptx_job *job, int function, int at)
{
    wg_span guard = job->statements.items[at].guard;
    for (int i = 0; i < job->rewriter->arrays.count; i++) {
        if (job->rewriter->arrays.items[i].is_local || !names(job, function, i))
            continue;
        load_extent(job, i);
        EMIT("%.*s call __wg_trace_shared, (%%wg_state, %u, %d, %%wg_start, %%wg_size);\n",
             WG_SPAN(guard), job->sites[at], i);
    }
    EMIT("%.*s barrier.sync 0;\n", WG_SPAN(guard));
}

void wg_ptx_probe_barrier(wg_ptx_job *job, int function, int at)
{
    const wg_ptx_statement *barrier = &job->statements.items[at];
    bool checks = job->rewriter->kind == WG_PROBES_CHECK;
    if (checks)
        EMIT("%.*s call __wg_check_barrier, (%%wg_state, %u);\n", WG_SPAN(barrier->guard),
             job->sites[at]);
    // Unlike `bar`, `barrier` lets the lanes of a warp come one by one, or not at all.
    const char *form = wg_ptx_has(barrier, "popc")  ? "red.popc.u32"
                       : wg_ptx_has(barrier, "and") ? "red.and.pred"
                       : wg_ptx_has(barrier, "or")  ? "red.or.pred"
                                                    : "sync";
    EMIT("%.*s barrier.%s %.*s;\n", WG_SPAN(barrier->guard), form, WG_SPAN(barrier->operands));
    if (!checks)
        trace_shared(job, function, at);
    unsigned long long warp_phase = (1ULL << WG_STATE_TURNS) - (1ULL << WG_STATE_WARP_PHASE);
    EMIT("%.*s and.b64 %%wg_state, %%wg_state, 0x%llx;\n", WG_SPAN(barrier->guard), ~warp_phase);
    EMIT("%.*s add.u64 %%wg_state, %%wg_state, 1;\n", WG_SPAN(barrier->guard));
}

void wg_ptx_probe_loop(wg_ptx_job *job, int at)
{
    unsigned long long turn = 1ULL << WG_STATE_TURNS;
    EMIT("add.u64 %%wg_state, %%wg_state, 0x%llx;\nsetp.lt.u64 %%wg_p, %%wg_state, 0x%llx;\n", turn,
         turn);
    EMIT("mov.u32 %%wg_ok, 1;\n@%%wg_p call (%%wg_ok), __wg_check_time, (%u);\n", job->sites[at]);
    end_unless_ok(job);
}

void wg_ptx_probe_recursion(wg_ptx_job *job, int at)
{
    EMIT("call (%%wg_ok), __wg_check_stack, (%u, %zu);\n", job->sites[at],
         wg_ptx_call_bytes(job->rewriter));
    end_unless_ok(job);
}
