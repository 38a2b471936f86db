// The X-ray's table for the cpu back end: it builds a scene that is linked with runtime/.
#include <string.h>

#include "base/file.h"
#include "base/process.h"
#include "compile/cpu/native.h"
#include "xray/host/debug.h"

typedef struct {
    wg_probes base;
    const wg_unit *unit;
    wg_debug debug;
} host_probes;

// clang-format off
static const char *const common_flags[] = {
    WG_CPU_PROBED_FLAG, "-g", "-fdata-sections",
    "-fno-optimize-sibling-calls", // a hook knows its line by where it returns to
    "-Wl,--no-as-needed,--wrap=wg_cpu_malloc,--wrap=wg_cpu_free", NULL};
static const char *const gcc_flags[] = {
    "-fno-var-tracking", "-fno-ipa-reference",
    // A uchar4 is then one access, as it is on a GPU.
    "-fno-tree-sra", "-fno-ipa-sra",
    // Accesses keep their own lines and their order.
    "-fno-tree-tail-merge", "-fno-crossjumping", "-fno-tree-sink", "-fno-tree-cselim",
    "-fno-code-hoisting", "-fno-ipa-icf", "-fno-reorder-blocks", "-fno-reorder-blocks-and-partition",
    // Its own calls of these come after a hook; the scene's do not.
    "-Dmemcpy=__wrap_memcpy", "-Dmemset=__wrap_memset", NULL};
static const char *const clang_flags[] = {
    // It adds the hooks last, and gives none to a masked or a wide vector.
    "-fno-vectorize", "-fno-slp-vectorize",
    "-mllvm", "-simplifycfg-sink-common=false", "-mllvm", "-enable-tail-merge=false",
    "-mllvm", "-disable-block-placement",
    "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset",
    "-Wl,--wrap=__tsan_memcpy,--wrap=__tsan_memmove,--wrap=__tsan_memset", NULL};
static const char *const check_flags[] = {
    "-fsanitize=float-cast-overflow,integer-divide-by-zero,alignment", "-fsanitize-coverage=trace-pc",
    "-fno-omit-frame-pointer", // it leads to the call that overflows a stack
    NULL};
// clang-format on

static bool uses_clang(wg_arena *arena)
{
    wg_error ignored;
    const char *compiler = wg_host_compiler(arena, &ignored);
    return compiler && wg_cpu_is_clang(compiler);
}

static const char *why_not(wg_overlay overlay)
{
    switch (overlay) {
    case WG_OVERLAY_SM:
        return "the cpu back end has no SMs";
    case WG_OVERLAY_ORDER:
        return "the cpu back end's order of blocks says nothing about a GPU's";
    case WG_OVERLAY_CYCLES:
        return "the cpu back end's cycles say nothing about a GPU's";
    case WG_OVERLAY_DIVERGENCE:
        return "the cpu back end runs a warp's lanes one after another";
    default:
        return NULL;
    }
}

static void add_all(wg_arena *arena, wg_strings *list, const char *const *words)
{
    for (; *words; words++)
        WG_ARENA_PUSH(arena, *list, *words);
}

static wg_compile_options options_for(wg_arena *arena, wg_probes_kind kind)
{
    wg_compile_options options = {0};
    add_all(arena, &options.flags, common_flags);
    add_all(arena, &options.flags, uses_clang(arena) ? clang_flags : gcc_flags);
    if (kind == WG_PROBES_CHECK)
        add_all(arena, &options.flags, check_flags);
    add_all(arena, &options.flags,
            (const char *[]){"-T", wg_data_path(arena, "cpu/gaps.ld"),
                             wg_data_path(arena, "cpu/probes.so"), NULL});
    add_all(arena, &options.variables, (const char *[]){"wg_host_launch", "wg_host_scene", NULL});
    return options;
}

// Every kernel runs on fibers, so that a thread can be told from the next, and be ended.
static wg_unit probed_unit(wg_arena *arena, const wg_unit *unit)
{
    wg_unit probed = {.path = unit->path, .variables = unit->variables};
    probed.text = wg_arena_printf(arena,
                                  "#pragma GCC visibility push(default)\n"
                                  "extern \"C\" char wg_host_launch[%zu], wg_host_scene[%zu];\n"
                                  "extern \"C\" __attribute__((no_sanitize(\"thread\")))\n"
                                  "void wg_host_set_thread(unsigned x, unsigned y, unsigned z)\n"
                                  "{ threadIdx.x = x, threadIdx.y = y, threadIdx.z = z; }\n"
                                  "#pragma GCC visibility pop\n%s",
                                  sizeof(wg_probe_launch), sizeof(wg_host_layout), unit->text);
    WG_EACH (const wg_unit_kernel, kernel, unit->kernels) {
        WG_ARENA_PUSH(arena, probed.kernels, *kernel);
        probed.kernels.items[probed.kernels.count - 1].may_synchronise = true;
    }
    return probed;
}

static bool send_layout(wg_probes *probes, wg_device *device, const wg_host_layout *layout,
                        wg_error *error)
{
    wg_stream *stream = wg_stream_create(device, error);
    unsigned char *copy = stream ? wg_device_alloc(device, sizeof *layout, error) : NULL;
    bool ok =
        copy &&
        wg_stream_upload(stream, copy, (const unsigned char *)layout, sizeof *layout, error) &&
        wg_module_write(probes->module, probes->launch_variable + 1, copy, sizeof *layout, stream,
                        error) &&
        wg_stream_finish(stream, WG_COPY_TIMEOUT, error);
    wg_stream_destroy(stream);
    if (copy)
        wg_device_release(device, copy);
    return ok;
}

static bool describe(host_probes *probes, wg_device *device, wg_probes_kind kind, wg_error *error)
{
    wg_probes *base = &probes->base;
    if (!wg_debug_open(&probes->debug, wg_cpu_module_object(base->module), probes->unit,
                       &base->arena, error))
        return false;
    wg_host_layout layout = {.costs = kind == WG_PROBES_SECTORS ? WG_HOST_SECTORS
                                      : kind == WG_PROBES_BANKS ? WG_HOST_BANKS
                                                                : WG_HOST_NO_COSTS};
    int narrowest = wg_debug_find_shared(&probes->debug, base, &layout);
    for (int i = 0; i < probes->unit->kernels.count; i++)
        WG_ARENA_PUSH(&base->arena, base->kernels,
                      (wg_probed_kernel){1, narrowest, layout.static_bytes});
    return send_layout(base, device, &layout, error);
}

static void destroy(wg_probes *probes)
{
    wg_debug_close(&((host_probes *)probes)->debug);
}

static wg_probes *build(wg_device *device, const wg_unit *unit, wg_probes_kind kind,
                        wg_error *error)
{
    host_probes *probes = WG_NEW(host_probes, 1);
    wg_probes *base = &probes->base;
    probes->unit = unit;
    base->launch_variable = unit->variables.count;
    base->site_count = WG_PROBE_SITES;
    wg_unit probed = probed_unit(&base->arena, unit);
    wg_compile_options options = options_for(&base->arena, kind);
    base->module = wg_module_compile(device, &probed, &options, error);
    if (base->module && describe(probes, device, kind, error))
        return base;
    destroy(base);
    wg_module_destroy(base->module);
    wg_arena_free(&base->arena);
    free(probes);
    return NULL;
}

static wg_place place(wg_probes *base, unsigned site, wg_u64 key)
{
    (void)site;
    host_probes *probes = (host_probes *)base;
    // The call is the instruction before the one that it returns to.
    wg_place found = key ? wg_debug_place(&probes->debug, (uint32_t)key - 1) : (wg_place){0};
    int barrier_line = (int)(key >> WG_HOST_KEY_LINE);
    return (wg_place){found.file ? found.file : probes->unit->path,
                      barrier_line ? barrier_line : found.line};
}

const wg_probes_table wg_host_probes = {
    .why_not = why_not,
    .build = build,
    .destroy = destroy,
    .place = place,
};
