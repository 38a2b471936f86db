#include "compile/cuda/precompiled.h"

#include <pthread.h>

#include "base/file.h"

// NVRTC's files hold addresses, and so are good only in the process that wrote them.
static struct {
    pthread_once_t once;
    wg_arena arena;
    const char *folder;
} store = {.once = PTHREAD_ONCE_INIT};

static void remove_folder(void)
{
    wg_folder_remove(store.folder);
}

static void make_folder(void)
{
    wg_error ignored;
    store.folder = wg_temp_folder(&store.arena, &ignored);
    if (store.folder)
        atexit(remove_folder);
}

void wg_precompiled_add_flags(const wg_toolkit *toolkit, wg_strings *flags, wg_arena *arena)
{
    if (toolkit->major * 100 + toolkit->minor < 1208)
        return;
    pthread_once(&store.once, make_folder);
    if (!store.folder)
        return;
    WG_ARENA_PUSH(arena, *flags, "-pch");
    WG_ARENA_PUSH(arena, *flags, wg_arena_printf(arena, "-pch-dir=%s", store.folder));
}
