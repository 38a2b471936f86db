// Walks a module, and decides which probes go where.
#include <string.h>

#include "xray/ptx/calls.h"
#include "xray/ptx/state.h"

#define EMIT(...) wg_text_printf(job->out, __VA_ARGS__)

static bool contains(wg_span span, const char *text)
{
    return memmem(span.start, (size_t)span.length, text, strlen(text)) != NULL;
}

static void copy(wg_ptx_job *job, const wg_ptx_statement *statement)
{
    wg_text_add_bytes(job->out, statement->text.start, (size_t)statement->text.length);
    wg_text_add(job->out, "\n");
}

// The table __wg_known, of the variables that come before statement `end`; then the probes.
static void add_library(wg_ptx_job *job, int end)
{
    bool allocates = false;
    WG_EACH (const wg_ptx_statement, statement, job->statements)
        allocates |=
            wg_ptx_is(statement, "call") && wg_span_is(wg_ptx_function_name(statement), "malloc");
    EMIT(".global .align 8 .u64 __wg_known[] = {%d", allocates);
    for (int i = 0; i < end; i++) {
        wg_ptx_variable variable;
        if (wg_ptx_declares(&job->statements.items[i], ".global", &variable))
            EMIT(", generic(%.*s), %zu", WG_SPAN(variable.name), variable.bytes);
    }
    EMIT(", 0};\n");
    wg_ptx_statements library = wg_ptx_parse(&job->arena, wg_ptx_library);
    WG_EACH (wg_ptx_statement, statement, library) {
        // What is not visible is dropped unless it is called.
        if (wg_span_is(statement->opcode, ".visible") && contains(statement->text, ".func"))
            EMIT("%.*s%s\n", WG_SPAN(statement->operands),
                 statement->kind == WG_PTX_HEADER ? "" : ";");
        else if (statement->kind != WG_PTX_LINE && !wg_span_is(statement->opcode, ".extern"))
            copy(job, statement);
    }
}

static void begin_function(wg_ptx_job *job, int index)
{
    wg_probes_kind kind = job->rewriter->kind;
    if (!job->rewriter->functions.items[index].is_kernel) {
        if (job->rewriter->hands_state_over)
            EMIT("call (%%wg_state), __wg_load, ();\n");
    } else if (kind == WG_PROBES_WRITERS) {
        EMIT("call __wg_begin_block, ();\nmov.u64 %%wg_state, %%clock64;\n");
    } else {
        EMIT("mov.u64 %%wg_state, 0;\n%s",
             kind == WG_PROBES_TRACE ? "call __wg_begin_trace, ();\n" : "");
        if (job->has_recursion)
            EMIT("call __wg_begin_stack, (%zu);\n", wg_ptx_local_bytes(job->rewriter, index));
    }
}

static void end_function(wg_ptx_job *job, const wg_ptx_function *function, wg_span guard)
{
    wg_probes_kind kind = job->rewriter->kind;
    bool counts = kind == WG_PROBES_LANES || kind == WG_PROBES_SECTORS || kind == WG_PROBES_BANKS;
    if (function->is_kernel && kind == WG_PROBES_WRITERS)
        EMIT("mov.u64 %%wg_wide, %%clock64;\nsub.u64 %%wg_wide, %%wg_wide, %%wg_state;\n"
             "%.*s call __wg_save_cycles, (%%wg_wide);\n",
             WG_SPAN(guard));
    else if (function->is_kernel ? counts : job->rewriter->hands_state_over)
        EMIT("%.*s call __wg_save, (%%wg_state);\n", WG_SPAN(guard));
}

static bool leaves(const wg_ptx_statement *statement)
{
    return wg_ptx_is(statement, "ret") || wg_ptx_is(statement, "exit");
}

static bool ends_basic_block(const wg_ptx_statement *statement)
{
    return statement->kind == WG_PTX_LABEL || wg_ptx_is(statement, "bra") ||
           wg_ptx_is(statement, "brx") || leaves(statement);
}

static void count_lanes(wg_ptx_job *job, const wg_ptx_function *function, int at)
{
    unsigned long long count = 0;
    const wg_ptx_statement *statements = job->statements.items;
    for (; at < function->end && !ends_basic_block(&statements[at]); at++)
        count += statements[at].kind == WG_PTX_INSTRUCTION;
    if (count)
        EMIT("activemask.b32 %%wg_word;\npopc.b32 %%wg_word, %%wg_word;\n"
             "mad.wide.u32 %%wg_state, %%wg_word, %llu, %%wg_state;\n"
             "add.u64 %%wg_state, %%wg_state, 0x%llx;\n",
             count, count << 32);
}

static bool jumps_back(const wg_ptx_job *job, const wg_ptx_function *function, int at)
{
    const wg_ptx_statement *statements = job->statements.items;
    if (!wg_ptx_is(&statements[at], "bra"))
        return wg_ptx_is(&statements[at], "brx");
    for (int i = at; i > function->header; i--)
        if (statements[i].kind == WG_PTX_LABEL &&
            wg_spans_equal(statements[i].opcode, statements[at].operands))
            return true;
    return false;
}

static bool is_any_barrier(const wg_ptx_statement *statement)
{
    return wg_ptx_is(statement, "bar") || wg_ptx_is(statement, "barrier");
}

// As __syncthreads is: for every thread of the block.
static bool is_block_barrier(const wg_ptx_statement *statement)
{
    bool reduces = wg_ptx_has(statement, "red");
    return is_any_barrier(statement) && (reduces || wg_ptx_has(statement, "sync")) &&
           !wg_ptx_has(statement, "warp") &&
           !wg_ptx_item(statement->operands, reduces ? 3 : 1).length;
}

static void check_control(wg_ptx_job *job, const wg_ptx_function *function, int at)
{
    const wg_ptx_statement *statement = &job->statements.items[at];
    if (is_any_barrier(statement) && wg_ptx_has(statement, "warp"))
        EMIT("%.*s add.u64 %%wg_state, %%wg_state, 0x%llx;\n", WG_SPAN(statement->guard),
             1ULL << WG_STATE_WARP_PHASE);
    else if (is_any_barrier(statement) || wg_ptx_is(statement, "membar") ||
             wg_ptx_is(statement, "fence") || wg_ptx_is(statement, "mbarrier"))
        EMIT("%.*s call __wg_check_fence, ();\n", WG_SPAN(statement->guard));
    else if (jumps_back(job, function, at))
        wg_ptx_probe_loop(job, at);
}

static void rewrite_instruction(wg_ptx_job *job, int index, int at)
{
    const wg_ptx_function *function = &job->rewriter->functions.items[index];
    const wg_ptx_statement *statement = &job->statements.items[at];
    wg_probes_kind kind = job->rewriter->kind;
    wg_ptx_access access;
    if ((kind == WG_PROBES_CHECK || kind == WG_PROBES_TRACE) && is_block_barrier(statement)) {
        wg_ptx_probe_barrier(job, index, at);
        return;
    }
    if (wg_ptx_decode(statement, &access))
        wg_ptx_probe_access(job, at, &access);
    else if (leaves(statement))
        end_function(job, function, statement->guard);
    else if (kind == WG_PROBES_TRACE && wg_ptx_is(statement, "tex"))
        wg_ptx_probe_texture(job, at);
    else if (kind == WG_PROBES_CHECK)
        check_control(job, function, at);
    copy(job, statement);
}

// Nothing may stand between a call and its arguments, which share a block with it. Gives the end of
// the block that opens here if it calls a function of the scene's, and otherwise 0.
static int end_of_call(const wg_ptx_job *job, const wg_ptx_function *function, int at)
{
    const wg_ptx_statement *statements = job->statements.items;
    bool calls = false;
    for (at++; at < function->end && statements[at].kind != WG_PTX_OPEN; at++) {
        if (statements[at].kind == WG_PTX_CLOSE)
            return calls ? at : 0;
        calls |= wg_ptx_is(&statements[at], "call") &&
                 !wg_span_starts(wg_ptx_function_name(&statements[at]), "__");
    }
    return 0;
}

static void begin_call(wg_ptx_job *job, int start, int end)
{
    for (int at = start; at < end; at++)
        if (job->recurses[at])
            wg_ptx_probe_recursion(job, at);
    EMIT("call __wg_save, (%%wg_state);\n");
}

static void rewrite_header(wg_ptx_job *job, const wg_ptx_function *function)
{
    const wg_ptx_statement *header = &job->statements.items[function->header];
    copy(job, header);
    // A block of 1,024 threads must still fit. The lightest probes leave the kernel as it is.
    if (function->is_kernel && job->rewriter->kind != WG_PROBES_WRITERS &&
        !contains(header->text, "ntid ") && !contains(header->text, ".maxnreg"))
        EMIT(".maxnreg 64\n");
    EMIT("{\n.reg .b64 %%wg_state, %%wg_at, %%wg_low, %%wg_high, %%wg_wide;\n"
         ".reg .b32 %%wg_near, %%wg_start, %%wg_size, %%wg_word, %%wg_ok;\n.reg .pred %%wg_p;\n");
}

static void rewrite_function(wg_ptx_job *job, int index)
{
    const wg_ptx_function *function = &job->rewriter->functions.items[index];
    rewrite_header(job, function);
    begin_function(job, index);
    bool starts_block = true;
    for (int at = function->header + 2, call_end = 0; at <= function->end; at++) {
        const wg_ptx_statement *statement = &job->statements.items[at];
        bool is_instruction = statement->kind == WG_PTX_INSTRUCTION;
        if (starts_block && (is_instruction || statement->kind == WG_PTX_OPEN)) {
            if (job->rewriter->kind == WG_PROBES_LANES)
                count_lanes(job, function, at);
            starts_block = false;
        }
        if (statement->kind == WG_PTX_OPEN && job->rewriter->hands_state_over &&
            (call_end = end_of_call(job, function, at)))
            begin_call(job, at, call_end);
        if (is_instruction)
            rewrite_instruction(job, index, at);
        else
            copy(job, statement);
        if (at == call_end)
            EMIT("call (%%wg_state), __wg_load, ();\n");
        starts_block |= ends_basic_block(statement);
    }
}

static bool rewrite(wg_ptx_hook *hook, const char *ptx, wg_text *rewritten, wg_error *error)
{
    (void)error;
    wg_ptx_rewriter *rewriter = (wg_ptx_rewriter *)hook;
    wg_ptx_job job = {.rewriter = rewriter, .out = rewritten};
    job.statements = wg_ptx_parse(&job.arena, ptx);
    job.sites = WG_ARENA_NEW(&job.arena, unsigned, job.statements.count);
    job.arrays = WG_ARENA_NEW(&job.arena, int, job.statements.count);
    job.recurses = WG_ARENA_NEW(&job.arena, bool, job.statements.count);
    wg_ptx_find_sites(&job);
    wg_ptx_survey(&job);
    if (rewriter->kind == WG_PROBES_CHECK)
        wg_ptx_find_recursion(&job);
    bool has_library = false;
    for (int at = 0, next = 0; at < job.statements.count; at++) {
        if (!has_library && job.statements.items[at].kind == WG_PTX_HEADER) {
            add_library(&job, at);
            has_library = true;
        }
        if (next < rewriter->functions.count && at == rewriter->functions.items[next].header) {
            rewrite_function(&job, next);
            at = rewriter->functions.items[next++].end;
        } else {
            copy(&job, &job.statements.items[at]);
        }
    }
    wg_arena_free(&job.arena);
    return true;
}

wg_ptx_rewriter wg_ptx_rewriter_for(const wg_unit *unit, wg_probes_kind kind, wg_arena *arena)
{
    return (wg_ptx_rewriter){.hook = {rewrite}, .unit = unit, .kind = kind, .arena = arena};
}
