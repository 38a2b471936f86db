// Inline assembly lets a scene put any text into its PTX.
#include "xray/ptx/rewrite.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_arena arena = {0};
    wg_text out = {0};
    wg_error error;
    const char *text = wg_arena_strndup(&arena, (const char *)data, size);
    wg_unit unit = {.text = "#line 1 \"a.cu\"\n"};
    wg_ptx_rewriter rewriter =
        wg_ptx_rewriter_for(&unit, (wg_probes_kind)(size % WG_PROBES_KIND_COUNT), &arena);
    rewriter.hook.rewrite(&rewriter.hook, text, &out, &error);
    wg_ptx_kernel(&rewriter, "k");
    wg_text_free(&out);
    wg_arena_free(&arena);
    return 0;
}
