// A cubin to SASS, by the toolkit's nvdisasm.
#include "base/file.h"
#include "base/process.h"
#include "compile/compile.h"
#include "compile/cuda/toolkit.h"

static const char *find_disassembler(wg_arena *arena, wg_error *error)
{
    const wg_toolkit *toolkit = wg_toolkit_find(error);
    if (!toolkit)
        return NULL;
    const char *beside = wg_path_join(
        arena, wg_path_folder(arena, toolkit->assembler ? toolkit->assembler : "/"), "nvdisasm");
    const char *path = wg_file_exists(beside) ? beside : wg_process_find(arena, "nvdisasm");
    if (!path)
        WG_FAIL(error, WG_LACKING,
                "SASS, the GPU's own machine code, is read by `nvdisasm`, which was not found. It "
                "is the CUDA Toolkit's package `cuda-nvdisasm`.");
    return path;
}

bool wg_listing_disassemble(const wg_listing *listing, wg_text *sass, wg_error *error)
{
    const double timeout = 60;
    if (!listing->cubin.length)
        return WG_FAIL(error, WG_LACKING,
                       "This GPU is newer than the CUDA Toolkit, so its driver makes the SASS.");
    wg_arena arena = {0};
    const char *program = find_disassembler(&arena, error);
    const char *folder = program ? wg_temp_folder(&arena, error) : NULL;
    const char *cubin = folder ? wg_path_join(&arena, folder, "scene.cubin") : NULL;
    const char *argv[] = {program, "--print-code", "--print-line-info-inline", cubin, NULL};
    wg_process_result result = {0};
    bool ok = cubin && wg_file_write(cubin, listing->cubin.data, listing->cubin.length, error) &&
              wg_process_run(&(wg_command){.argv = argv}, NULL, timeout, &result, error) &&
              (result.status == 0 ||
               WG_FAIL(error, WG_LACKING, "`nvdisasm` failed: %s", wg_text_string(&result.err)));
    if (ok)
        wg_text_add(sass, wg_text_string(&result.out));
    wg_process_result_free(&result);
    if (folder)
        wg_folder_remove(folder);
    wg_arena_free(&arena);
    return ok;
}
