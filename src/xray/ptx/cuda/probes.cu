// The functions that a rewritten kernel calls. A thread's `state` lives in a register of the
// kernel's: a tally in the builds that count, and otherwise its phases. Addresses are generic
// unless they are said to be shared.

// A function whose name starts otherwise would pass for the scene's, and get it a deep stack.
#define wg_probe_report __wg_report

#include "xray/probe/records.h"

#include "xray/probe/access.h"

#include "xray/probe/rules.h"
#include "xray/probe/trace.h"
#include "xray/ptx/calls.h"

#define PROBE extern "C" __device__

extern "C" {
__constant__ wg_probe_launch __wg_launch;
// Whether the scene calls malloc, and then the start and size of each global variable, up to a 0.
extern __device__ wg_u64 __wg_known[];
}

#define SPECIAL(name)                                                                              \
    WG_PROBE unsigned name()                                                                       \
    {                                                                                              \
        unsigned value;                                                                            \
        asm volatile("mov.u32 %0, %%" #name ";" : "=r"(value));                                    \
        return value;                                                                              \
    }
SPECIAL(smid)
SPECIAL(laneid)
SPECIAL(total_smem_size)

WG_PROBE bool is_off()
{
    return __wg_launch.task == WG_PROBE_OFF;
}

WG_PROBE wg_probe_thread self(wg_u64 state = 0)
{
    return {&__wg_launch, blockIdx.x + (blockIdx.y + blockIdx.z * gridDim.y) * gridDim.x,
            threadIdx.x + (threadIdx.y + threadIdx.z * blockDim.y) * blockDim.x, (unsigned)state,
            (unsigned)(state >> WG_STATE_WARP_PHASE) & 0xffff};
}

WG_PROBE wg_probe_access access_of(wg_u64 address, unsigned what, wg_u64 low = 0, wg_u64 high = 0)
{
    return {address,
            what & 0xff,
            (wg_probe_verb)(what >> WG_WHAT_VERB & 3),
            (what >> WG_WHAT_VOLATILE & 1) != 0,
            what >> WG_WHAT_SITE,
            low,
            high};
}

WG_PROBE wg_u64 *own_tally()
{
    wg_probe_thread thread = self();
    return (wg_u64 *)(__wg_launch.threads + wg_probe_number(&thread));
}

// These two also carry the state into and out of a function that was not inlined.
PROBE void __wg_save(wg_u64 state)
{
    if (__wg_launch.threads)
        __stcg(own_tally(), state);
}

PROBE wg_u64 __wg_load()
{
    return __wg_launch.threads ? __ldcg(own_tally()) : 0;
}

// Writers.

PROBE void __wg_begin_block()
{
    if (!__wg_launch.blocks || threadIdx.x | threadIdx.y | threadIdx.z)
        return;
    __wg_launch.blocks[self().block] = {WG_PROBE_ADD(__wg_launch.blocks_begun, 1U), smid()};
}

PROBE void __wg_save_cycles(wg_u64 cycles)
{
    __wg_save(1ULL << 32 | min(cycles, 0xffffffffULL));
}

PROBE void __wg_mark(wg_u64 address, unsigned what)
{
    wg_probe_thread thread = self();
    wg_probe_mark(&thread, address, what & 0xff);
}

// Sectors and banks. Every lane of `lanes` calls these together.

// How many different values the lanes hold.
WG_PROBE unsigned count_distinct(unsigned lanes, wg_u64 value)
{
    return __popc(__ballot_sync(lanes, __ffs(__match_any_sync(lanes, value)) - 1 == laneid()));
}

WG_PROBE wg_u64 add_request(wg_u64 state, unsigned lanes, const wg_probe_access &access,
                            wg_probe_tally request)
{
    wg_probe_thread thread = self();
    if (__ffs(lanes) - 1 == laneid())
        wg_probe_add_cost(&thread, access.site, access.verb != WG_PROBE_READ, request);
    __syncwarp(lanes);
    return state + ((wg_u64)request.ideal << 32 | request.actual);
}

PROBE wg_u64 __wg_count_sectors(wg_u64 state, wg_u64 address, unsigned what)
{
    bool counts = !is_off() && __isGlobal((const void *)address);
    unsigned lanes = __ballot_sync(__activemask(), counts);
    if (!counts)
        return state;
    wg_probe_access access = access_of(address, what);
    unsigned wanted = count_distinct(lanes, address) * access.bytes;
    return add_request(state, lanes, access,
                       {count_distinct(lanes, address / 32), (wanted + 31) / 32});
}

// A pass serves one word of each bank, to any number of lanes. A wide access counts as one wide
// word.
PROBE wg_u64 __wg_count_banks(wg_u64 state, wg_u64 address, unsigned what)
{
    bool counts = !is_off() && __isShared((const void *)address);
    unsigned lanes = __ballot_sync(__activemask(), counts);
    if (!counts)
        return state;
    wg_probe_access access = access_of(address, what);
    unsigned shift = __ffs(min(max(access.bytes, 4U), 16U)) - 1, word = (unsigned)address >> shift;
    unsigned firsts = __ballot_sync(lanes, __ffs(__match_any_sync(lanes, word)) - 1 == laneid());
    unsigned turns = __popc(firsts & __match_any_sync(lanes, word << shift & 127)), passes = 1;
    while (__any_sync(lanes, turns > passes))
        passes++;
    return add_request(state, lanes, access, {passes, ((__popc(firsts) << shift) + 127U) / 128});
}

// Inspecting.

PROBE void __wg_begin_trace()
{
    wg_probe_thread thread = self();
    if (wg_probe_is_followed(&thread))
        __wg_launch.trace->sm = smid() + 1;
}

PROBE void __wg_trace(wg_u64 address, unsigned what)
{
    wg_probe_thread thread = self();
    wg_probe_access access = access_of(address, what);
    wg_probe_trace_access(&thread, &access);
}

PROBE void __wg_trace_texel(unsigned site, wg_u64 texture, unsigned index)
{
    wg_probe_thread thread = self();
    wg_probe_trace_texel(&thread, site, texture, index);
}

PROBE void __wg_trace_sample(unsigned site, wg_u64 texture, unsigned count, float x, float y,
                             float z)
{
    wg_probe_thread thread = self();
    if (wg_probe_is_followed(&thread))
        wg_probe_keep_read(&thread, {WG_PROBE_SAMPLE, site, 0, count, 0, texture, {x, y, z}});
}

PROBE void __wg_trace_shared(wg_u64 state, unsigned site, int variable, unsigned start,
                             unsigned bytes)
{
    wg_probe_thread thread = self(state);
    if (wg_probe_is_followed(&thread))
        wg_probe_trace_shared(&thread, site, variable,
                              (const unsigned char *)__cvta_shared_to_generic(start), bytes);
}

// Checking. Those that give 0 end the thread.

WG_PROBE bool is_aligned(const wg_probe_access &access)
{
    return (access.address & (access.bytes - 1)) == 0;
}

// `variable` is -1 where it is not known which one the address was worked out from.
PROBE unsigned __wg_check_shared(wg_u64 state, unsigned address, unsigned what, wg_u64 low,
                                 wg_u64 high, int variable, unsigned start, unsigned bytes)
{
    if (is_off())
        return 1;
    wg_probe_thread thread = self(state);
    wg_probe_access access = access_of((wg_u64)(int)address, what, low, high);
    wg_probe_span span = {WG_PROBE_SHARED, variable, start,
                          variable < 0 ? WG_RESERVED_SHARED_BYTES + total_smem_size() : bytes};
    if (is_aligned(access))
        return wg_probe_check_shared(&thread, &access, span);
    wg_probe_report(&__wg_launch,
                    wg_probe_incident_in(&thread, WG_PROBE_MISALIGNED, &access, span));
    return 0;
}

PROBE unsigned __wg_check_local(wg_u64 address, unsigned what, wg_u64 start, unsigned bytes)
{
    wg_probe_thread thread = self();
    wg_probe_access access = access_of(address, what);
    return is_off() || wg_probe_check_bounds(&thread, &access, {WG_PROBE_LOCAL, 0, start, bytes});
}

WG_PROBE bool is_argument(wg_u64 address)
{
    unsigned is;
    asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(is) : "l"(address));
    return is;
}

// Memory that is the scene's to use, though it is no region.
WG_PROBE bool is_known(const wg_probe_access &access)
{
    const void *pointer = (const void *)access.address;
    if (__isLocal(pointer) || __isConstant(pointer) || is_argument(access.address))
        return true;
    for (const wg_u64 *known = __wg_known + 1; *known; known += 2)
        if (access.address - known[0] < known[1] &&
            access.address - known[0] + access.bytes <= known[1])
            return true;
    // The heap has no bounds that we know, but it is neither near null nor in a gap around a
    // buffer.
    const wg_u64 gap = 256 << 10;
    wg_probe_span nearest;
    return __wg_known[0] && access.address > gap &&
           wg_probe_nearest(&__wg_launch, access.address, &nearest) >= gap;
}

WG_PROBE_RARE unsigned __wg_check_elsewhere(wg_u64 state, wg_u64 address, unsigned what, wg_u64 low,
                                            wg_u64 high)
{
    const void *pointer = (const void *)address;
    if (__isShared(pointer))
        return __wg_check_shared(state, (unsigned)__cvta_generic_to_shared(pointer), what, low,
                                 high, -1, 0, 0);
    wg_probe_thread thread = self(state);
    wg_probe_access access = access_of(address, what);
    if (is_aligned(access) && is_known(access))
        return 1;
    wg_probe_check_stray(&thread, &access,
                         is_aligned(access) ? WG_PROBE_STRAY : WG_PROBE_MISALIGNED);
    return 0;
}

PROBE unsigned __wg_check(wg_u64 state, wg_u64 address, unsigned what, wg_u64 low, wg_u64 high)
{
    wg_probe_thread thread = self(state);
    wg_probe_access access = access_of(address, what, low, high);
    if (is_off() || (is_aligned(access) && wg_probe_check_global(&thread, &access)))
        return 1;
    return __wg_check_elsewhere(state, address, what, low, high);
}

PROBE void __wg_check_barrier(wg_u64 state, unsigned site)
{
    wg_probe_thread thread = self(state);
    if (!is_off())
        wg_probe_check_barrier(&thread, site);
}

PROBE void __wg_check_fence()
{
    wg_probe_thread thread = self();
    if (!is_off())
        wg_probe_check_fence(&thread);
}

// Stacks grow downwards, and those of a launch all begin at one local address.
__device__ unsigned __wg_stack_start;

WG_PROBE unsigned stack_pointer()
{
    volatile char here;
    return (unsigned)__cvta_generic_to_local((const void *)&here);
}

PROBE void __wg_begin_stack(unsigned kernel_bytes)
{
    __wg_stack_start = stack_pointer() + kernel_bytes;
}

PROBE unsigned __wg_check_stack(unsigned site, unsigned call_bytes)
{
    wg_probe_thread thread = self();
    int left = (int)(__wg_launch.stack_bytes - call_bytes);
    if (is_off() || left <= 0 || (int)(__wg_stack_start - stack_pointer()) < left)
        return 1;
    wg_probe_report(&__wg_launch, wg_probe_incident_at(&thread, WG_PROBE_STACK, site));
    return 0;
}

PROBE unsigned __wg_check_time(unsigned site)
{
    wg_probe_thread thread = self();
    wg_u64 now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return is_off() || wg_probe_check_time(&thread, site, now);
}
