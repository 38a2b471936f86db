#include <stdint.h>

#include "scene/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Once as code and once as a .wg file, so that its lines also override each other.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_arena arena = {0};
    wg_script script = {.arena = &arena};
    wg_text text = {0};
    wg_error error;
    wg_text_add_bytes(&text, (const char *)data, size);
    if (wg_text_decode(&text) && wg_script_add(&script, "a.cu", text.data, true, &error))
        wg_script_add(&script, "a.wg", text.data, false, &error);
    for (wg_line_kind kind = 0; kind < WG_LINE_KINDS; kind++)
        WG_EACH_LINE(line, script, kind)
    WG_EACH (const wg_pair, pair, line->directive.pairs)
        wg_value_split(&arena, pair->value);
    wg_text_free(&text);
    wg_arena_free(&arena);
    return 0;
}
