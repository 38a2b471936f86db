// One kernel's PTX, SASS and assembler's report, picked out of a listing's texts. Any text will do.
#pragma once

#include "base/text.h"

typedef enum {
    WG_OP_NONE, // a label or a declaration
    WG_OP_COMPUTE,
    WG_OP_GLOBAL, // global, texture or atomic
    WG_OP_SHARED,
    WG_OP_LOCAL,
    WG_OP_BARRIER, // or an exchange within the warp
    WG_OP_BRANCH,
    WG_OP_COUNT,
} wg_op_kind;

typedef struct {
    const char *text; // with single spaces
    int line;         // of the source that it comes from, or 0
    wg_op_kind kind;
    int opcode, opcode_length; // the bytes that name an instruction
} wg_assembly_row;

typedef WG_LIST(wg_assembly_row) wg_assembly;

// The kernel with that symbol, and the functions that it calls. Lines are those of the source file
// `file`: what was inlined from another has the line of its call.
wg_assembly wg_assembly_from_ptx(wg_arena *arena, const char *ptx, const char *symbol,
                                 const char *file);
wg_assembly wg_assembly_from_sass(wg_arena *arena, const char *sass, const char *symbol,
                                  const char *file);

// For one thread, but for shared memory, which is a block's. Registers are -1 if the log is silent.
typedef struct {
    int registers, shared_bytes, stack_bytes, spilled_bytes;
} wg_assembly_needs;

wg_assembly_needs wg_assembly_needs_of(const char *assembler_log, const char *symbol);
