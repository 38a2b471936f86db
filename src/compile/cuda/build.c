#include "compile/cuda/build.h"

#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/process.h"
#include "compile/backend.h"
#include "compile/cuda/precompiled.h"
#include "compile/cuda/prelude.h"
#include "compile/cuda/toolkit.h"

typedef struct {
    const wg_toolkit *toolkit;
    const wg_unit *unit;
    const wg_compile_options *options;
    int architecture;
    bool in_stages; // NVRTC stops at PTX with line numbers, and the assembler is run apart
    bool stops_at_ptx;
    wg_build *build;
} build_job;

// The newest target that a GPU can run, or the oldest of all for 0.
static bool choose_architecture(build_job *job, int wanted, wg_error *error)
{
    const wg_toolkit *toolkit = job->toolkit;
    job->architecture = toolkit->architectures.items[0];
    if (wanted && wanted < job->architecture)
        return WG_FAIL(error, WG_LACKING,
                       "NVRTC %d.%d starts at sm_%d, and this GPU is sm_%d\n"
                       "Install CUDA Toolkit 12, which goes back to sm_50.",
                       toolkit->major, toolkit->minor, job->architecture, wanted);
    WG_EACH (int, known, toolkit->architectures)
        if (*known <= wanted)
            job->architecture = *known;
    job->stops_at_ptx = wanted > job->architecture;
    return true;
}

static wg_strings flags_of(const build_job *job)
{
    wg_arena *arena = &job->build->arena;
    wg_strings flags = {0};
    const char *target = job->in_stages || job->stops_at_ptx ? "compute" : "sm";
    WG_ARENA_PUSH(arena, flags, wg_arena_printf(arena, "-arch=%s_%d", target, job->architecture));
    WG_ARENA_PUSH(arena, flags, "-std=c++17");
    WG_ARENA_PUSH(arena, flags, "-default-device");
    if (job->in_stages)
        WG_ARENA_PUSH(arena, flags, "-lineinfo");
    WG_EACH (const char *, folder, job->toolkit->include_folders)
        WG_ARENA_PUSH(arena, flags, wg_arena_printf(arena, "-I%s", *folder));
    WG_EACH (const char *, flag, job->options->flags)
        WG_ARENA_PUSH(arena, flags, *flag);
    return flags;
}

static void fetch(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, size_t *),
                  nvrtcResult (*get)(nvrtcProgram, char *), wg_text *out)
{
    size_t size = 0;
    get_size(program, &size);
    *out = (wg_text){wg_alloc(size + 1), size, size + 1};
    if (size)
        get(program, out->data);
}

// NVRTC keeps, and tells the symbol of, whatever these expressions take the address of.
static wg_strings addresses_of(const wg_unit *unit, wg_arena *arena)
{
    wg_strings addresses = {0};
    WG_EACH (wg_unit_kernel, kernel, unit->kernels)
        WG_ARENA_PUSH(arena, addresses, kernel->address);
    WG_EACH (const char *, name, unit->variables)
        WG_ARENA_PUSH(arena, addresses, wg_arena_printf(arena, "&%s", *name));
    return addresses;
}

static void collect(const build_job *job, nvrtcProgram program, const wg_strings *addresses)
{
    const wg_toolkit *toolkit = job->toolkit;
    wg_build *build = job->build;
    for (int i = 0; i < addresses->count; i++) {
        const char *symbol = "";
        toolkit->nvrtcGetLoweredName(program, addresses->items[i], &symbol);
        wg_strings *symbols = i < job->unit->kernels.count ? &build->kernels : &build->variables;
        WG_ARENA_PUSH(&build->arena, *symbols, wg_arena_strdup(&build->arena, symbol));
    }
    WG_EACH (const char *, symbol, job->options->variables)
        WG_ARENA_PUSH(&build->arena, build->variables, *symbol);

    fetch(program, toolkit->nvrtcGetPTXSize, toolkit->nvrtcGetPTX, &build->listing.ptx);
    build->listing.ptx.length = strlen(build->listing.ptx.data);
    if (!job->in_stages && !job->stops_at_ptx)
        fetch(program, toolkit->nvrtcGetCUBINSize, toolkit->nvrtcGetCUBIN, &build->listing.cubin);
}

static bool digest(const build_job *job, nvrtcProgram program, nvrtcResult result, wg_error *error)
{
    wg_text log;
    fetch(program, job->toolkit->nvrtcGetProgramLogSize, job->toolkit->nvrtcGetProgramLog, &log);
    bool ok = result == NVRTC_SUCCESS || result == NVRTC_ERROR_COMPILATION
                  ? wg_log_digest(log.data, result != NVRTC_SUCCESS, &job->build->arena,
                                  &job->build->notes, error)
                  : WG_FAIL(error, WG_LACKING, "NVRTC failed with %s\n%s",
                            job->toolkit->nvrtcGetErrorString(result), log.data);
    wg_text_free(&log);
    return ok;
}

static bool run_nvrtc(const build_job *job, wg_error *error)
{
    const wg_toolkit *toolkit = job->toolkit;
    wg_arena *arena = &job->build->arena;
    wg_strings flags = flags_of(job), addresses = addresses_of(job->unit, arena);
    wg_text source = {0};
    wg_prelude_add_includes(&source, job->unit->text);
    if (source.length)
        wg_precompiled_add_flags(toolkit, &flags, arena);
    wg_prelude_add(&source, job->unit->text);
    wg_text_printf(&source, "%s\n", job->unit->text);

    nvrtcProgram program = NULL;
    nvrtcResult result =
        toolkit->nvrtcCreateProgram(&program, source.data, "<warpglass>", 0, NULL, NULL);
    WG_EACH (const char *, address, addresses)
        toolkit->nvrtcAddNameExpression(program, *address);
    if (result == NVRTC_SUCCESS)
        result = toolkit->nvrtcCompileProgram(program, flags.count, flags.items);
    bool ok = digest(job, program, result, error);
    if (ok)
        collect(job, program, &addresses);
    toolkit->nvrtcDestroyProgram(&program);
    wg_text_free(&source);
    return ok;
}

static bool run_hook(const build_job *job, wg_error *error)
{
    wg_ptx_hook *hook = job->options->ptx_hook;
    if (!hook)
        return true;
    wg_text *ptx = &job->build->listing.ptx, original = *ptx;
    *ptx = (wg_text){0};
    bool ok = hook->rewrite(hook, original.data, ptx, error);
    wg_text_free(&original);
    return ok;
}

static bool assemble_in(const build_job *job, const char *folder, wg_error *error)
{
    const double timeout = 120;
    wg_arena *arena = &job->build->arena;
    wg_listing *listing = &job->build->listing;
    const char *argv[] = {job->toolkit->assembler,
                          wg_arena_printf(arena, "-arch=sm_%d", job->architecture),
                          "-v",
                          "-lineinfo",
                          "scene.ptx",
                          "-o",
                          "scene.cubin",
                          NULL};
    wg_process_result result = {0};
    bool ok = wg_file_write(wg_path_join(arena, folder, "scene.ptx"), listing->ptx.data,
                            listing->ptx.length, error) &&
              wg_process_run(&(wg_command){.argv = argv, .folder = folder}, NULL, timeout, &result,
                             error);
    wg_text_printf(&listing->assembler_log, "%s%s", wg_text_string(&result.out),
                   wg_text_string(&result.err));
    ok = ok &&
         wg_log_digest(listing->assembler_log.data, result.status != 0, arena, &job->build->notes,
                       error) &&
         wg_file_read(wg_path_join(arena, folder, "scene.cubin"), SIZE_MAX, &listing->cubin, error);
    wg_process_result_free(&result);
    return ok;
}

// The toolkit's assembler rather than the driver's, which refuses PTX newer than itself.
static bool assemble(const build_job *job, wg_error *error)
{
    if (!job->toolkit->assembler)
        return WG_FAIL(error, WG_LACKING,
                       "ptxas, CUDA's assembler, was not found\n"
                       "Install the whole CUDA Toolkit, or put its bin folder in PATH.");
    const char *folder = wg_temp_folder(&job->build->arena, error);
    if (!folder)
        return false;
    bool ok = assemble_in(job, folder, error);
    wg_folder_remove(folder);
    return ok;
}

static bool run(build_job job, int architecture, wg_error *error)
{
    *job.build = (wg_build){0};
    job.toolkit = wg_toolkit_find(error);
    if (!job.toolkit || !choose_architecture(&job, architecture, error))
        return false;

    wg_listing *listing = &job.build->listing;
    listing->architecture = job.architecture;
    double start = wg_now();
    if (!run_nvrtc(&job, error) || !run_hook(&job, error))
        return false;
    listing->ptx_seconds = wg_now() - start;
    if (!job.in_stages || job.stops_at_ptx)
        return true;
    bool ok = assemble(&job, error);
    listing->cubin_seconds = wg_now() - start - listing->ptx_seconds;
    return ok;
}

bool wg_build_unit(const wg_unit *unit, int architecture, const wg_compile_options *options,
                   wg_build *build, wg_error *error)
{
    build_job job = {
        .unit = unit, .options = options, .in_stages = options->ptx_hook, .build = build};
    return run(job, architecture, error);
}

void wg_build_free(wg_build *build)
{
    wg_listing_free(&build->listing);
    wg_arena_free(&build->arena);
}

bool wg_listing_compile(const wg_unit *unit, int architecture, const wg_compile_options *options,
                        wg_listing *listing, wg_error *error)
{
    const wg_compile_options plain = {0};
    wg_build build;
    build_job job = {
        .unit = unit, .options = options ? options : &plain, .in_stages = true, .build = &build};
    bool ok = run(job, architecture, error);
    *listing = build.listing;
    WG_EACH (const char *, symbol, build.kernels)
        wg_text_printf(&listing->symbols, "%s\n", *symbol);
    wg_arena_free(&build.arena);
    return ok;
}
