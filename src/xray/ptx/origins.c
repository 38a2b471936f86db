// Which array an address in shared or local memory was worked out from. Arrays lie side by side
// there, so only this tells an overrun of one from a proper access to the next.
#include "xray/ptx/state.h"

enum { NO_ARRAY = -1, UNSURE = -2 };

typedef struct {
    wg_span name;
    int origin;
} entry;

typedef struct {
    const wg_ptx_rewriter *rewriter;
    int function;
    entry *entries; // a hash table of the names that have an origin
    size_t size;
} origins;

static int array_named(const wg_ptx_rewriter *rewriter, int function, wg_span name)
{
    for (int i = 0; i < rewriter->arrays.count; i++) {
        const wg_ptx_array *array = &rewriter->arrays.items[i];
        if ((array->function < 0 || array->function == function) &&
            wg_spans_equal(array->variable.name, name))
            return i;
    }
    return NO_ARRAY;
}

static entry *entry_of(const origins *table, wg_span name)
{
    size_t at = 0;
    for (int i = 0; i < name.length; i++)
        at = at * 131 + (unsigned char)name.start[i];
    for (;; at++) {
        entry *found = &table->entries[at % table->size];
        if (!found->name.length || wg_spans_equal(found->name, name))
            return found;
    }
}

static int origin_of(const origins *table, wg_span name)
{
    const entry *found = entry_of(table, name);
    if (found->name.length)
        return found->origin;
    return wg_span_starts(name, "%") ? NO_ARRAY
                                     : array_named(table->rewriter, table->function, name);
}

// An array plus or minus a number is in that array. Nothing else that is done to one can be
// trusted.
static int result_of(const origins *table, const wg_ptx_statement *statement, bool is_settled)
{
    int sources[3], count = 0, last = 0;
    for (int i = 0; i < 3; i++) {
        sources[i] = origin_of(table, wg_ptx_item(statement->operands, i + 1));
        count += sources[i] != NO_ARRAY;
        last = sources[i] != NO_ARRAY ? i : last;
    }
    if (!count || wg_ptx_is(statement, "setp"))
        return NO_ARRAY;
    if (wg_ptx_is(statement, "selp"))
        return sources[0] == sources[1] || (count == 1 && !is_settled) ? sources[last] : UNSURE;
    bool keeps = wg_ptx_is(statement, "mov") || wg_ptx_is(statement, "add") ||
                 wg_ptx_is(statement, "cvt") || wg_ptx_is(statement, "cvta") ||
                 wg_ptx_is(statement, "or") || (wg_ptx_is(statement, "sub") && last == 0) ||
                 (wg_ptx_is(statement, "mad") && last == 2);
    return keeps && count == 1 ? sources[last] : UNSURE;
}

// A register may be set in several places. Once all is `is_settled`, one that gives no array
// counts.
static bool spread(origins *table, const wg_ptx_statement *statement, bool is_settled)
{
    wg_span name = wg_ptx_item(statement->operands, 0);
    if (statement->kind != WG_PTX_INSTRUCTION || !wg_span_starts(name, "%"))
        return false;
    int before = origin_of(table, name), result = result_of(table, statement, is_settled);
    if (result == before || before == UNSURE || (result == NO_ARRAY && !is_settled))
        return false;
    *entry_of(table, name) = (entry){name, before == NO_ARRAY ? result : UNSURE};
    return true;
}

void wg_ptx_find_origins(wg_ptx_job *job, int function)
{
    const wg_ptx_function *body = &job->rewriter->functions.items[function];
    const wg_ptx_statement *statements = job->statements.items;
    origins table = {job->rewriter, function, NULL, 4 * (size_t)(body->end - body->header) + 1};
    table.entries = WG_NEW(entry, table.size);
    for (int is_settled = 0; is_settled < 2 && job->rewriter->arrays.count; is_settled++) {
        for (bool changed = true; changed;) {
            changed = false;
            for (int i = body->header; i < body->end; i++)
                changed |= spread(&table, &statements[i], is_settled);
        }
    }
    for (int i = body->header; i < body->end; i++) {
        wg_ptx_access access;
        int origin = wg_ptx_decode(&statements[i], &access) ? origin_of(&table, access.base) : -1;
        bool fits = origin >= 0 &&
                    access.space == (job->rewriter->arrays.items[origin].is_local ? WG_PTX_LOCAL
                                                                                  : WG_PTX_SHARED);
        job->arrays[i] = fits ? origin : NO_ARRAY;
    }
    free(table.entries);
}
