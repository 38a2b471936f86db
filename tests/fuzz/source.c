// Everything that reads a scene's code after the preprocessor, which is another program and too
// slow to start for each input.
#include <assert.h>
#include <stdint.h>

#include "scene/source/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_arena arena = {0};
    wg_source_request request = {.path = "fuzz.cu",
                                 .text = wg_arena_strndup(&arena, (const char *)data, size)};
    wg_source source = {0};
    wg_error error = {0};
    wg_reader reader = {&arena, &request, &source, &error, .tokens.arena = &arena};
    wg_reader_take_output(&reader, wg_arena_printf(&arena, "# 1 \"fuzz.cu\"\n%s", request.text));
    bool ok = wg_reader_scan(&reader);
    assert(ok ? source.text != NULL : error.message[0] != '\0');
    wg_tokens_free(&reader.tokens);
    wg_arena_free(&arena);
    return 0;
}
