// PTX as a list of statements. It reads what NVRTC writes, inline assembly included, and checks
// nothing: whatever it does not know passes through to the assembler.
#pragma once

#include "base/error.h"

// A piece of the text.
typedef struct {
    const char *start;
    int length;
} wg_span;
#define WG_SPAN(span) (span).length, (span).start // for "%.*s"

bool wg_span_is(wg_span span, const char *text);
bool wg_span_starts(wg_span span, const char *prefix);
bool wg_spans_equal(wg_span a, wg_span b);

typedef enum {
    WG_PTX_LINE,        // a directive with no semicolon: .version, .loc, .file, a whole .section
    WG_PTX_DECLARATION, // any other directive
    WG_PTX_HEADER,      // of a function's definition, up to its body
    WG_PTX_OPEN,
    WG_PTX_CLOSE,
    WG_PTX_LABEL, // its `opcode` is its name
    WG_PTX_INSTRUCTION,
} wg_ptx_kind;

typedef struct {
    wg_ptx_kind kind;
    wg_span text;     // all of it
    wg_span guard;    // "@!%p1", or empty
    wg_span opcode;   // "ld.global.v2.f32", ".loc"
    wg_span operands; // all that follows, without the semicolon
} wg_ptx_statement;
typedef WG_LIST(wg_ptx_statement) wg_ptx_statements;

wg_ptx_statements wg_ptx_parse(wg_arena *arena, const char *ptx);

// Whether the opcode's first part is `name`, and whether any part is. "shared" finds "shared::cta".
bool wg_ptx_is(const wg_ptx_statement *statement, const char *name);
bool wg_ptx_has(const wg_ptx_statement *statement, const char *part);
// One of a list parted by commas, brackets and all; empty beyond the last.
wg_span wg_ptx_item(wg_span list, int index);
// Without the [ ] or { } around it, if it has any.
wg_span wg_ptx_inside(wg_span operand);
// The bits of a type such as "f32" or "bf16x2", or 0 if it is none.
int wg_ptx_type_bits(wg_span type);

// The name that a header defines, or that a call calls: a register for an indirect one.
wg_span wg_ptx_function_name(const wg_ptx_statement *statement);

typedef struct {
    wg_span name;
    size_t bytes; // 0 for `name[]`
} wg_ptx_variable;

// False unless the statement declares a variable in that space: ".shared", ".global" or ".local".
bool wg_ptx_declares(const wg_ptx_statement *statement, const char *space,
                     wg_ptx_variable *variable);

typedef enum {
    WG_PTX_GENERIC,
    WG_PTX_GLOBAL,
    WG_PTX_SHARED,
    WG_PTX_LOCAL,
    WG_PTX_CONST
} wg_ptx_space;

// A load, a store or an atomic.
typedef struct {
    wg_ptx_space space;
    bool reads, writes;
    bool swaps; // an atomic that compares or exchanges
    bool is_volatile;
    bool orders;  // it acquires or releases
    wg_span base; // a register, a variable or a number
    long long offset;
    wg_span type;
    int bytes, count; // in all; the parts of a vector
    wg_span values;   // that a plain store stores
} wg_ptx_access;

bool wg_ptx_decode(const wg_ptx_statement *statement, wg_ptx_access *access);
