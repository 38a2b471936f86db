// The functions and arrays of a module, and how each function uses memory.
#include <ctype.h>
#include <string.h>

#include "xray/ptx/calls.h"
#include "xray/ptx/state.h"

enum { WIDEST_STORE = 16 };

// "_ZZ6kernelPfE4tile" and "_ZZ6kernelPfE4tile_0" give "tile"; "_ZN2ns4tileE" likewise.
static const char *plain_name(wg_arena *arena, wg_span symbol)
{
    const char *name = wg_arena_strndup(arena, symbol.start, (size_t)symbol.length);
    const char *end = name + symbol.length;
    for (const char *at = end - 1; wg_starts_with(name, "_Z") && at > name; at--) {
        char *start;
        size_t length = isdigit((unsigned char)*at) ? strtoul(at, &start, 10) : 0;
        if (!length || length > (size_t)(end - start))
            continue;
        const char *rest = start + length;
        if (!*rest || strcmp(rest, "E") == 0 || (*rest == '_' && at[-1] == 'E'))
            return wg_arena_strndup(arena, start, length);
    }
    return name;
}

static void add_array(wg_ptx_rewriter *rewriter, const wg_ptx_statement *statement, int function)
{
    wg_ptx_array array = {.function = function};
    array.is_local = wg_ptx_declares(statement, ".local", &array.variable);
    if (!array.is_local && !wg_ptx_declares(statement, ".shared", &array.variable))
        return;
    wg_span *name = &array.variable.name;
    name->start = wg_arena_strndup(rewriter->arena, name->start, (size_t)name->length);
    array.shared.name = plain_name(rewriter->arena, *name);
    WG_ARENA_PUSH(rewriter->arena, rewriter->arrays, array);
}

// Gives the statement that ends the function.
static int add_function(wg_ptx_job *job, int header)
{
    wg_ptx_rewriter *rewriter = job->rewriter;
    const wg_ptx_statement *statements = job->statements.items;
    wg_span name = wg_ptx_function_name(&statements[header]), text = statements[header].text;
    bool is_kernel = memmem(text.start, (size_t)text.length, ".entry", strlen(".entry"));
    bool is_scenes = is_kernel || !wg_span_starts(name, "__");
    int end = header + 1;
    for (int depth = 0; end < job->statements.count; end++) {
        depth += (statements[end].kind == WG_PTX_OPEN) - (statements[end].kind == WG_PTX_CLOSE);
        if (depth == 0)
            break;
        if (is_scenes && depth == 1)
            add_array(rewriter, &statements[end], rewriter->functions.count);
    }
    name.start = wg_arena_strndup(rewriter->arena, name.start, (size_t)name.length);
    if (is_scenes && end < job->statements.count)
        WG_ARENA_PUSH(rewriter->arena, rewriter->functions,
                      (wg_ptx_function){
                          name, is_kernel, header, end, {WIDEST_STORE, WIDEST_STORE, 0}, false});
    return end;
}

static void note_access(wg_ptx_job *job, wg_ptx_function *function, int at)
{
    wg_ptx_access access;
    if (!wg_ptx_decode(&job->statements.items[at], &access))
        return;
    wg_probed_kernel *usage = &function->usage;
    bool is_shared = access.space == WG_PTX_SHARED || access.space == WG_PTX_GENERIC;
    function->uses_shared |= is_shared;
    if (access.writes && is_shared)
        usage->shared_store_bytes = WG_MIN(usage->shared_store_bytes, access.bytes);
    if (access.writes && (access.space == WG_PTX_GLOBAL || access.space == WG_PTX_GENERIC))
        usage->global_store_bytes = WG_MIN(usage->global_store_bytes, access.bytes);
    // Floats are often moved as integers, but not the other way round.
    bool is_double = wg_span_is(access.type, "f64");
    if (job->arrays[at] >= 0 && (is_double || wg_span_is(access.type, "f32"))) {
        wg_shared_variable *shared = &job->rewriter->arrays.items[job->arrays[at]].shared;
        shared->has_scalar = true;
        shared->scalar = is_double ? WG_FLOAT64 : WG_FLOAT32;
    }
}

void wg_ptx_survey(wg_ptx_job *job)
{
    wg_ptx_rewriter *rewriter = job->rewriter;
    for (int i = 0; i < job->statements.count; i++) {
        if (job->statements.items[i].kind == WG_PTX_HEADER)
            i = add_function(job, i);
        else
            add_array(rewriter, &job->statements.items[i], -1);
    }
    for (int f = 0; f < rewriter->functions.count; f++) {
        wg_ptx_function *function = &rewriter->functions.items[f];
        wg_ptx_find_origins(job, f);
        for (int i = function->header; i < function->end; i++)
            note_access(job, function, i);
        rewriter->hands_state_over |= !function->is_kernel && rewriter->kind != WG_PROBES_WRITERS;
    }
}

// A kernel is taken to call every function.
wg_probed_kernel wg_ptx_kernel(const wg_ptx_rewriter *rewriter, const char *symbol)
{
    wg_probed_kernel all = {WIDEST_STORE, WIDEST_STORE, 0};
    bool uses_shared = false;
    WG_EACH (const wg_ptx_function, function, rewriter->functions) {
        if (function->is_kernel && !wg_span_is(function->name, symbol))
            continue;
        all.global_store_bytes = WG_MIN(all.global_store_bytes, function->usage.global_store_bytes);
        all.shared_store_bytes = WG_MIN(all.shared_store_bytes, function->usage.shared_store_bytes);
        uses_shared |= function->uses_shared;
    }
    WG_EACH (const wg_ptx_array, array, rewriter->arrays) {
        bool is_known = array->function >= 0 && array->function < rewriter->functions.count;
        const wg_ptx_function *owner =
            is_known ? &rewriter->functions.items[array->function] : NULL;
        if (!array->is_local && (!owner || !owner->is_kernel || wg_span_is(owner->name, symbol)))
            all.shared_bytes += array->variable.bytes + WIDEST_STORE; // and room to align it
    }
    all.shared_bytes =
        uses_shared && all.shared_bytes ? all.shared_bytes + WG_RESERVED_SHARED_BYTES : 0;
    return all;
}
