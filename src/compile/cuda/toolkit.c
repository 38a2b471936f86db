#include "compile/cuda/toolkit.h"

#include <cuda.h>
#include <dlfcn.h>
#include <pthread.h>

#include "base/file.h"
#include "base/process.h"
#include "compile/compile.h"

// A loaded library belongs to the whole process, and so does what we know of it.
static struct {
    pthread_once_t once;
    wg_arena arena;
    wg_toolkit toolkit;
    const char *missing; // a call that the library lacks
} found = {.once = PTHREAD_ONCE_INIT};

// "." leaves the search to the dynamic linker.
static wg_strings library_folders(wg_arena *arena)
{
    wg_strings folders = {0};
    const char *const variables[] = {"CUDA_HOME", "CUDA_PATH"};
    for (int i = 0; i < WG_COUNT(variables); i++) {
        const char *root = getenv(variables[i]);
        if (root && root[0] == '/') {
            wg_strings_add(&folders, arena, wg_path_join(arena, root, "lib64"));
            wg_strings_add(&folders, arena, wg_path_join(arena, root, "lib"));
        }
    }
    const char *const usual[] = {".", WG_BUILD_TOOLKIT, "/usr/local/cuda/lib64", "/opt/cuda/lib64"};
    for (int i = 0; i < WG_COUNT(usual); i++)
        wg_strings_add(&folders, arena, usual[i]);
    return folders;
}

// The version that we were built with comes first: the driver is known to load its cubins.
static void *open_library(wg_arena *arena)
{
    const char *chosen = getenv("WARPGLASS_NVRTC");
    if (chosen && chosen[0])
        return dlopen(chosen, RTLD_LAZY);
    const int majors[] = {CUDA_VERSION / 1000, 12, 13};
    wg_strings folders = library_folders(arena);
    for (int i = 0; i < WG_COUNT(majors); i++) {
        const char *name = wg_arena_printf(arena, "libnvrtc.so.%d", majors[i]);
        WG_EACH (const char *, folder, folders) {
            void *library = dlopen(wg_path_join(arena, *folder, name), RTLD_LAZY);
            if (library)
                return library;
        }
    }
    return NULL;
}

// The first that exists of `name` within each of the three folders above NVRTC's. That covers
// cuda/lib64, cuda/targets/x86_64-linux/lib and /usr/lib/x86_64-linux-gnu.
static const char *find_above(wg_arena *arena, const char *library, const char *name)
{
    const char *folder = wg_path_folder(arena, library);
    for (int level = 0; level < 3; level++) {
        folder = wg_path_folder(arena, folder);
        const char *path = wg_path_join(arena, folder, name);
        if (wg_file_exists(path))
            return path;
    }
    return NULL;
}

static void find_neighbours(wg_toolkit *toolkit, wg_arena *arena)
{
    // NVRTC asks the dynamic linker for this by name, which fails unless it is loaded already.
    dlopen(wg_arena_printf(arena, "%s/libnvrtc-builtins.so.%d.%d",
                           wg_path_folder(arena, toolkit->library), toolkit->major, toolkit->minor),
           RTLD_LAZY);

    const char *header = find_above(arena, toolkit->library, "include/cuda_fp16.h");
    if (header) {
        const char *folder = wg_path_folder(arena, header);
        wg_strings_add(&toolkit->include_folders, arena, folder);
        wg_strings_add(&toolkit->include_folders, arena, wg_path_join(arena, folder, "cccl"));
    }
    toolkit->assembler = find_above(arena, toolkit->library, "bin/ptxas");
    if (!toolkit->assembler)
        toolkit->assembler = wg_process_find(arena, "ptxas");
}

static const char *path_of(void *library, wg_arena *arena)
{
    Dl_info info = {0};
    dladdr(dlsym(library, "nvrtcVersion"), &info);
    char *real = realpath(info.dli_fname, NULL);
    const char *path = wg_arena_strdup(arena, real ? real : info.dli_fname);
    free(real);
    return path;
}

static void find(void)
{
    wg_toolkit *toolkit = &found.toolkit;
    void *library = open_library(&found.arena);
    if (!library)
        return;
#define LOAD(name)                                                                                 \
    toolkit->name = __extension__(__typeof__(name) *) dlsym(library, #name);                       \
    found.missing = toolkit->name ? found.missing : #name;
    WG_NVRTC_CALLS(LOAD)
    if (found.missing)
        return;

    toolkit->nvrtcVersion(&toolkit->major, &toolkit->minor);
    toolkit->nvrtcGetNumSupportedArchs(&toolkit->architectures.count);
    toolkit->architectures.items = WG_ARENA_NEW(&found.arena, int, toolkit->architectures.count);
    toolkit->nvrtcGetSupportedArchs(toolkit->architectures.items);
    toolkit->library = path_of(library, &found.arena);
    find_neighbours(toolkit, &found.arena);
}

const wg_toolkit *wg_toolkit_find(wg_error *error)
{
    pthread_once(&found.once, find);
    if (found.toolkit.library)
        return &found.toolkit;
    WG_FAIL(error, WG_LACKING,
            "%s was not found\nInstall CUDA Toolkit 12 or 13. Where it is in an unusual place, set "
            "CUDA_HOME to its folder, or WARPGLASS_NVRTC to the library itself.",
            found.missing ? found.missing : "NVRTC, CUDA's compiler library (libnvrtc.so),");
    return NULL;
}

bool wg_nvrtc_describe(wg_text *out, wg_error *error)
{
    const wg_toolkit *toolkit = wg_toolkit_find(error);
    if (toolkit)
        wg_text_printf(out, "%d.%d, %s", toolkit->major, toolkit->minor, toolkit->library);
    return toolkit != NULL;
}

bool wg_toolkit_describe(wg_text *out, wg_error *error)
{
    const wg_toolkit *toolkit = wg_toolkit_find(error);
    if (!toolkit)
        return false;
    if (!toolkit->include_folders.count || !toolkit->assembler)
        return WG_FAIL(error, WG_LACKING,
                       "there is no %s beside %s\nInstall the whole CUDA Toolkit, not only its "
                       "libraries, and set CUDA_HOME to its folder.",
                       toolkit->assembler ? "folder of headers" : "ptxas", toolkit->library);
    wg_text_printf(out, "%s, %s", toolkit->include_folders.items[0], toolkit->assembler);
    return true;
}
