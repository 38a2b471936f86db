// The cuda back end's probes: the scene's PTX, with calls to probes.cu put into it.
#include "compile/cuda/native.h"
#include "xray/ptx/rewrite.h"

enum { OLDEST_ARCHITECTURE = 70 }; // the first whose lanes can wait for each other

typedef struct {
    wg_probes base;
    wg_ptx_rewriter rewriter;
} ptx_probes;

static const char *why_not(wg_overlay overlay)
{
    (void)overlay;
    return NULL;
}

static void describe(ptx_probes *probes, const wg_unit *unit)
{
    wg_probes *base = &probes->base;
    const wg_ptx_rewriter *rewriter = &probes->rewriter;
    base->launch_variable = unit->variables.count;
    base->site_count = rewriter->sites.count;
    base->stack_bytes = (unsigned)wg_cuda_stack_bytes(base->module);
    base->needs_threads = rewriter->hands_state_over;
    for (int i = 0; i < unit->kernels.count; i++)
        WG_ARENA_PUSH(&base->arena, base->kernels,
                      wg_ptx_kernel(rewriter, wg_cuda_kernel_symbol(base->module, i)));
    WG_EACH (const wg_ptx_array, array, rewriter->arrays)
        WG_ARENA_PUSH(&base->arena, base->shared, array->shared);
}

static wg_probes *build(wg_device *device, const wg_unit *unit, wg_probes_kind kind,
                        wg_error *error)
{
    int architecture = wg_device_describe(device)->architecture;
    if (architecture < OLDEST_ARCHITECTURE) {
        wg_error_set(error, WG_LACKING, (wg_place){0},
                     "the X-ray needs sm_%d or later, and this GPU is sm_%d\nUse --backend cpu.",
                     OLDEST_ARCHITECTURE, architecture);
        return NULL;
    }
    ptx_probes *probes = WG_NEW(ptx_probes, 1);
    wg_arena *arena = &probes->base.arena;
    probes->rewriter = wg_ptx_rewriter_for(unit, kind, arena);
    wg_compile_options options = {.ptx_hook = &probes->rewriter.hook};
    WG_ARENA_PUSH(arena, options.variables, "__wg_launch");
    probes->base.module = wg_module_compile(device, unit, &options, error);
    if (probes->base.module) {
        describe(probes, unit);
        return &probes->base;
    }
    wg_arena_free(arena);
    free(probes);
    return NULL;
}

static wg_place place(wg_probes *probes, unsigned site, wg_u64 key)
{
    (void)key;
    const wg_ptx_rewriter *rewriter = &((ptx_probes *)probes)->rewriter;
    return (int)site < rewriter->sites.count ? rewriter->sites.items[site] : (wg_place){0};
}

static wg_u64 address(const wg_probes *probes, int variable)
{
    return wg_cuda_variable_address(probes->module, variable);
}

const wg_probes_table wg_ptx_probes = {
    .why_not = why_not, .build = build, .place = place, .address = address};
