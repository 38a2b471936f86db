// Small allocations, arenas and growable lists. These abort when memory runs out; anything whose
// size a user chooses (buffers, pictures) is checked against a limit and uses calloc.
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define WG_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define WG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WG_PRINTF(format_at, first) __attribute__((format(printf, format_at, first)))

// Zeroed. Release with free.
void *wg_alloc(size_t bytes) __attribute__((returns_nonnull));
#define WG_NEW(type, count) ((type *)wg_alloc(sizeof(type) * (size_t)(count)))
char *wg_strdup(const char *text) __attribute__((returns_nonnull));

// Many allocations with one lifetime. A zeroed arena is empty. One thread at a time.
typedef struct {
    struct wg_arena_block *blocks;
} wg_arena;

void *wg_arena_alloc(wg_arena *arena, size_t bytes) __attribute__((returns_nonnull)); // zeroed
#define WG_ARENA_NEW(arena, type, count)                                                           \
    ((type *)wg_arena_alloc(arena, sizeof(type) * (size_t)(count)))
char *wg_arena_strndup(wg_arena *arena, const char *text, size_t length);
char *wg_arena_strdup(wg_arena *arena, const char *text);
char *wg_arena_printf(wg_arena *arena, const char *format, ...) WG_PRINTF(2, 3);
void wg_arena_free(wg_arena *arena);

// A zeroed list is empty. WG_PUSH grows it on the heap (release with free(list.items));
// WG_ARENA_PUSH grows it in an arena. Either may move the items.
#define WG_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }
#define WG_ARENA_PUSH(arena, list, ...)                                                            \
    do {                                                                                           \
        (list).items = wg_list_grow(arena, (list).items, (list).count, &(list).capacity,           \
                                    sizeof *(list).items);                                         \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)
#define WG_PUSH(list, ...) WG_ARENA_PUSH(NULL, list, __VA_ARGS__)
#define WG_EACH(type, item, list)                                                                  \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)

void *wg_list_grow(wg_arena *arena, void *items, int count, int *capacity, size_t item_bytes)
    __attribute__((returns_nonnull));

typedef WG_LIST(const char *) wg_strings;

// The position of `text`, or -1.
int wg_strings_find(const wg_strings *strings, const char *text);
// Appends a copy of `text` unless it is there already.
void wg_strings_add(wg_strings *strings, wg_arena *arena, const char *text);
