#include "compile/cuda/ptx.h"

#include <string.h>

#include "base/text.h"

static size_t number_after(const char *text, const char *mark, size_t otherwise)
{
    const char *at = strstr(text, mark);
    return at ? strtoul(at + strlen(mark), NULL, 10) : otherwise;
}

// After ".param .": "u64 name", or "align 8 .b8 name[24]" for a vector or a struct.
static size_t add_argument(size_t offset, const char *declaration)
{
    bool aggregate = wg_starts_with(declaration, "align");
    size_t size =
        aggregate ? number_after(declaration, "[", 1) : strtoul(declaration + 1, NULL, 10) / 8;
    size_t alignment = WG_MAX(aggregate ? number_after(declaration, " ", 1) : size, 1);
    return (offset + alignment - 1) / alignment * alignment + size;
}

size_t wg_ptx_argument_bytes(const char *ptx, const char *kernel_symbol)
{
    wg_text head = {0};
    wg_text_printf(&head, ".entry %s(", kernel_symbol);
    const char *at = strstr(ptx, head.data), *end = at ? strchr(at, ')') : NULL;
    wg_text_free(&head);

    size_t bytes = 0;
    while (end && (at = strstr(at, ".param .")) && at < end) {
        at += strlen(".param .");
        bytes = add_argument(bytes, at);
    }
    return bytes;
}

bool wg_ptx_allocates(const char *ptx)
{
    return strstr(ptx, ") malloc") != NULL;
}

bool wg_ptx_needs_deep_stack(const char *ptx)
{
    for (const char *at = strstr(ptx, ".func"); at; at = strstr(at + 1, ".func")) {
        // The maths library's slow paths and our own printf and assert need very little.
        size_t length = strcspn(at, "\n");
        if (!memmem(at, length, " __", 3) && (at - ptx < 8 || !wg_starts_with(at - 8, ".extern ")))
            return true;
    }
    return false;
}
