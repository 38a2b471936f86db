// PTX, SASS and the assembler's log come from tools of any version, and quote the user's names.
#include <stdint.h>
#include <string.h>

#include "compile/assembly.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_rows(wg_assembly rows)
{
    WG_EACH (const wg_assembly_row, row, rows)
        if (row->line < 0 || (size_t)row->opcode + (size_t)row->opcode_length > strlen(row->text))
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_arena arena = {0};
    const char *text = wg_arena_strndup(&arena, (const char *)data, size);
    check_rows(wg_assembly_from_ptx(&arena, text, "k", "a.cu"));
    check_rows(wg_assembly_from_sass(&arena, text, "k", "a.cu"));
    wg_assembly_needs_of(text, "k");
    wg_arena_free(&arena);
    return 0;
}
