// Applies probe/rules.h to a thread's accesses, barriers, casts and loops.
#include <string.h>

#include "xray/host/runtime/runtime.h"

enum { PIECE_BYTES = 16, TICKS_BETWEEN_LOOKS = 1 << 14 };

static wg_probe_access access_of(const wg_touch *touch, wg_target target)
{
    return (wg_probe_access){.address = target.address,
                             .bytes = touch->bytes < INT32_MAX ? (unsigned)touch->bytes : INT32_MAX,
                             .verb = touch->verb,
                             .is_volatile = touch->is_volatile,
                             .site = wg_site_of(touch->caller, 0)};
}

// The touch is in bounds, and if it is a write it has been carried out.
static void apply_rules(const wg_touch *touch, wg_target target)
{
    const wg_probe_thread *thread = &wg_this_core.thread;
    wg_probe_access piece = access_of(touch, target);
    for (size_t done = 0; done < touch->bytes; done += PIECE_BYTES) {
        piece.address = target.address + done;
        piece.bytes = wg_probe_least((unsigned)(touch->bytes - done), PIECE_BYTES);
        if (touch->verb == WG_PROBE_WRITE) {
            wg_u64 value[2] = {0};
            memcpy(value, wg_bytes_at(touch->address + done), piece.bytes);
            piece.low = value[0];
            piece.high = value[1];
        }
        if (target.span.space == WG_PROBE_SHARED)
            wg_probe_check_shared(thread, &piece, target.span);
        else
            wg_probe_check_global(thread, &piece);
    }
}

void wg_check_settle(void)
{
    wg_core *core = &wg_this_core;
    if (core->write.bytes)
        apply_rules(&core->write, core->write_target);
    core->write.bytes = 0;
}

_Noreturn static void reject(const wg_touch *touch, wg_target target, wg_probe_event event)
{
    const wg_probe_thread *thread = &wg_this_core.thread;
    wg_probe_access access = access_of(touch, target);
    if (target.span.space == WG_PROBE_SHARED)
        wg_probe_report(thread->launch, wg_probe_incident_in(thread, event, &access, target.span));
    else
        wg_probe_check_stray(thread, &access, event);
    wg_cpu_end_thread();
}

void wg_check_touch(const wg_touch *touch)
{
    wg_target target;
    const wg_probe_region *region = wg_memory_global(touch, &target);
    if (!region && !wg_memory_shared(touch, &target) && wg_memory_is_own(touch))
        return;
    wg_stretch array = {target.span.start, target.span.bytes};
    if (!wg_stretch_holds(array, target.address, touch->bytes))
        reject(touch, target, WG_PROBE_STRAY);
    // The copy of a struct announces its write and then its read, so a read settles nothing.
    if (touch->verb != WG_PROBE_READ)
        wg_check_settle();
    if (touch->verb == WG_PROBE_WRITE) {
        wg_this_core.write = *touch;
        wg_this_core.write_target = target;
    } else if (!region || region->cells || touch->verb != WG_PROBE_READ) {
        apply_rules(touch, target);
    }
}

void wg_check_misaligned(const wg_touch *touch)
{
    wg_target target;
    if (wg_memory_global(touch, &target) || wg_memory_shared(touch, &target))
        reject(touch, target, WG_PROBE_MISALIGNED);
}

static unsigned barrier_site(const wg_cpu_thread *thread)
{
    return wg_site_of((uintptr_t)thread->barrier_caller, thread->barrier_line);
}

void wg_check_barrier(const wg_cpu_thread *threads, unsigned count)
{
    const wg_cpu_thread *first = NULL;
    for (const wg_cpu_thread *thread = threads; thread < threads + count; thread++) {
        if (!first && thread->barrier_line)
            first = thread;
        if (!thread->barrier_line || thread->barrier_line == first->barrier_line)
            continue;
        wg_probe_incident split =
            wg_probe_incident_at(&wg_this_core.thread, WG_PROBE_BARRIERS, barrier_site(thread));
        split.rank = thread->rank;
        split.other_site = barrier_site(first);
        split.other_block = split.block;
        split.other_rank = first->rank;
        wg_probe_report(&wg_host_launch, split);
    }
}

void wg_check_cast(uintptr_t caller, double value)
{
    wg_probe_incident cast =
        wg_probe_incident_at(&wg_this_core.thread, WG_PROBE_CAST, wg_site_of(caller, 0));
    cast.value = value;
    wg_probe_report(&wg_host_launch, cast);
}

void wg_check_end(uintptr_t caller, wg_probe_event why)
{
    wg_probe_report(&wg_host_launch,
                    wg_probe_incident_at(&wg_this_core.thread, why, wg_site_of(caller, 0)));
    wg_cpu_end_thread();
}

static bool has_timed_out(void)
{
    return WG_PROBE_LOAD(&wg_host_launch.checks->timed_out) != 0;
}

void wg_check_begin_block(void)
{
    wg_core *core = &wg_this_core;
    core->block_began = wg_cpu_nanoseconds();
    core->ticks = has_timed_out() ? 0 : TICKS_BETWEEN_LOOKS;
    if (!WG_PROBE_LOAD(&wg_host_launch.checks->first_tick))
        WG_PROBE_CLAIM(&wg_host_launch.checks->first_tick, core->block_began);
}

// A whole frame may well be slow here, so the limit is on each block. Once one has met it, every
// thread ends at its next tick.
void wg_check_clock(uintptr_t caller)
{
    wg_core *core = &wg_this_core;
    core->ticks = TICKS_BETWEEN_LOOKS;
    if (!core->running || wg_host_launch.task != WG_PROBE_CHECK)
        return;
    wg_u64 now = wg_cpu_nanoseconds();
    if (has_timed_out() || (now - core->block_began > wg_host_launch.timeout &&
                            !wg_probe_check_time(&core->thread, wg_site_of(caller, 0), now))) {
        core->ticks = 0;
        wg_cpu_end_thread();
    }
}
