// Compiler logs quote the user's text, so they can hold anything.
#include "compile/backend.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_arena arena = {0};
    wg_notes notes = {0};
    wg_error error;
    wg_log_digest(wg_arena_strndup(&arena, (const char *)data, size), true, &arena, &notes, &error);
    wg_arena_free(&arena);
    return 0;
}
