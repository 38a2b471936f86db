#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

struct wg_arena_block {
    struct wg_arena_block *next;
    max_align_t bytes[];
};

void *wg_alloc(size_t bytes)
{
    void *memory = calloc(1, bytes ? bytes : 1);
    if (!memory)
        abort();
    return memory;
}

char *wg_strdup(const char *text)
{
    size_t bytes = strlen(text) + 1;
    return memcpy(wg_alloc(bytes), text, bytes);
}

// One block for each allocation, so that AddressSanitizer sees every overrun.
void *wg_arena_alloc(wg_arena *arena, size_t bytes)
{
    struct wg_arena_block *block = wg_alloc(sizeof *block + bytes);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

char *wg_arena_strndup(wg_arena *arena, const char *text, size_t length)
{
    char *copy = wg_arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *wg_arena_strdup(wg_arena *arena, const char *text)
{
    return wg_arena_strndup(arena, text, strlen(text));
}

char *wg_arena_printf(wg_arena *arena, const char *format, ...)
{
    wg_text text = {0};
    va_list values;
    va_start(values, format);
    wg_text_vprintf(&text, format, values);
    va_end(values);
    char *copy = wg_arena_strdup(arena, wg_text_string(&text));
    wg_text_free(&text);
    return copy;
}

void wg_arena_free(wg_arena *arena)
{
    while (arena->blocks) {
        struct wg_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

void *wg_list_grow(wg_arena *arena, void *items, int count, int *capacity, size_t item_bytes)
{
    if (items && count < *capacity)
        return items;
    *capacity = WG_MAX(8, count * 2);
    size_t bytes = (size_t)*capacity * item_bytes;
    void *grown = arena ? wg_arena_alloc(arena, bytes) : wg_alloc(bytes);
    if (items)
        memcpy(grown, items, (size_t)count * item_bytes);
    if (!arena)
        free(items);
    return grown;
}

int wg_strings_find(const wg_strings *strings, const char *text)
{
    for (int i = 0; i < strings->count; i++)
        if (strcmp(strings->items[i], text) == 0)
            return i;
    return -1;
}

void wg_strings_add(wg_strings *strings, wg_arena *arena, const char *text)
{
    if (wg_strings_find(strings, text) < 0)
        WG_ARENA_PUSH(arena, *strings, wg_arena_strdup(arena, text));
}
