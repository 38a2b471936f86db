// Follows the worker from block to block and from thread to thread.
#include "xray/host/runtime/runtime.h"

enum { LONGEST_SEARCH = 64 };

wg_probe_launch wg_host_launch;
wg_host_layout wg_host_scene;
_Thread_local wg_core wg_this_core;

// Site 0 stands for those that find no room, and has no line.
unsigned wg_site_of(uintptr_t caller, int line)
{
    wg_u64 key = (wg_u64)line << WG_HOST_KEY_LINE | (uint32_t)(caller - wg_this_core.image.start);
    wg_u64 *keys = wg_host_launch.results->site_keys;
    unsigned first = (unsigned)(key * 0x9e3779b97f4a7c15ULL >> 40);
    for (unsigned step = 0; step < LONGEST_SEARCH; step++) {
        unsigned site = (first + step) % WG_PROBE_SITES;
        if (site == 0)
            continue;
        wg_u64 holder = WG_PROBE_LOAD(&keys[site]);
        if (!holder)
            holder = WG_PROBE_CLAIM(&keys[site], key);
        if (!holder || holder == key)
            return site;
    }
    return 0;
}

void wg_restore_thread(void)
{
    const wg_cpu_thread *thread = wg_cpu_current();
    if (thread)
        wg_host_set_thread(thread->thread.x, thread->thread.y, thread->thread.z);
}

static void block_begins(const wg_cpu_thread *threads, unsigned count)
{
    (void)count;
    if (wg_host_launch.task == WG_PROBE_OFF)
        return;
    wg_cpu_index block = threads->block, grid = threads->grid->blocks;
    wg_this_core.thread = (wg_probe_thread){
        .launch = &wg_host_launch, .block = block.x + (block.y + block.z * grid.y) * grid.x};
    wg_memory_begin_block(threads);
    if (wg_host_launch.task == WG_PROBE_CHECK)
        wg_check_begin_block();
    if (wg_host_scene.costs != WG_HOST_NO_COSTS)
        wg_costs_begin_block();
}

static void thread_runs(const wg_cpu_thread *thread)
{
    wg_core *core = &wg_this_core;
    if (wg_host_launch.task == WG_PROBE_OFF)
        return;
    wg_check_settle();
    core->running = thread;
    core->thread.rank = thread->rank;
    core->thread.warp_phase = thread->exchanges;
}

// Only what the block has used so far is kept: the rest belongs to other kernels.
static void view_shared(const wg_probe_thread *thread, unsigned site)
{
    const wg_core *core = &wg_this_core;
    wg_host_launch.trace->barrier_count = thread->phase + 1;
    for (size_t i = 0; i < WG_HOST_SLOTS; i++) {
        const wg_host_slot *slot = &wg_host_scene.slots[i];
        if (core->uses_slot[i])
            wg_probe_trace_shared(thread, site, slot->variable,
                                  wg_bytes_at(core->slots.start + i * WG_HOST_SLOT_BYTES),
                                  slot->bytes);
    }
    if (core->uses_dynamic && core->dynamic_name)
        wg_probe_trace_shared(thread, site, core->dynamic_name->variable,
                              wg_bytes_at(core->dynamic.start), (unsigned)core->dynamic.bytes);
}

static void trace_barrier(const wg_cpu_thread *threads, unsigned count)
{
    const wg_probe_writer *writer = wg_probe_followed(&wg_host_launch);
    wg_probe_thread thread = wg_this_core.thread;
    if (!writer)
        return;
    thread.rank = (unsigned)writer->last - thread.block * count;
    if (thread.rank >= count || !threads[thread.rank].barrier_line)
        return;
    const wg_cpu_thread *followed = &threads[thread.rank];
    view_shared(&thread, wg_site_of((uintptr_t)followed->barrier_caller, followed->barrier_line));
}

static void barrier_opens(const wg_cpu_thread *threads, unsigned count)
{
    if (!wg_this_core.running)
        return;
    wg_check_settle();
    if (wg_host_launch.task == WG_PROBE_CHECK)
        wg_check_barrier(threads, count);
    trace_barrier(threads, count);
    wg_this_core.thread.phase++;
}

static void block_ends(void)
{
    wg_check_settle();
    wg_this_core.running = NULL;
}

static void texel_read(unsigned long long texture, unsigned long index, const void *caller)
{
    const wg_core *core = &wg_this_core;
    if (core->running && wg_probe_is_followed(&core->thread))
        wg_probe_trace_texel(&core->thread, wg_site_of((uintptr_t)caller, 0), texture, index);
}

const wg_cpu_observer wg_cpu_probes = {block_begins, thread_runs, barrier_opens, block_ends,
                                       texel_read};
