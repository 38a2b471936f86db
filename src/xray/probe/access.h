// What every probe starts from: a thread, an access and the region that it falls in. Like the rest
// of this folder it is compiled for both back ends, after records.h.
#ifndef WG_PROBE_ACCESS_H
#define WG_PROBE_ACCESS_H

#ifdef __CUDA_ARCH__
#define WG_PROBE static __device__ __forceinline__
#define WG_PROBE_RARE extern "C" __device__ __noinline__
#define WG_PROBE_GLOBAL_AT(at) (__builtin_assume(__isGlobal(at)), (at))
#define WG_PROBE_LOAD(at) __ldcg(at)
#define WG_PROBE_STORE(at, value) __stcg(at, value)
#define WG_PROBE_EXCHANGE(at, value) atomicExch(WG_PROBE_GLOBAL_AT(at), value)
#define WG_PROBE_ADD(at, value) atomicAdd(WG_PROBE_GLOBAL_AT(at), value)
#define WG_PROBE_OR(at, value) atomicOr(WG_PROBE_GLOBAL_AT(at), value)
#define WG_PROBE_CLAIM(at, value) atomicCAS(WG_PROBE_GLOBAL_AT(at), 0, value)
#else
#define WG_PROBE static inline __attribute__((no_sanitize("thread")))
#define WG_PROBE_RARE WG_PROBE
#define WG_PROBE_LOAD(at) __atomic_load_n(at, __ATOMIC_SEQ_CST)
#define WG_PROBE_STORE(at, value) __atomic_store_n(at, value, __ATOMIC_RELAXED)
#define WG_PROBE_EXCHANGE(at, value) __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST)
#define WG_PROBE_ADD(at, value) __atomic_fetch_add(at, value, __ATOMIC_RELAXED)
#define WG_PROBE_OR(at, value) __atomic_fetch_or(at, value, __ATOMIC_RELAXED)
#define WG_PROBE_CLAIM(at, value) __sync_val_compare_and_swap(at, 0, value)
#endif

// The back end keeps one for each thread, and calls no probe while the task is WG_PROBE_OFF.
typedef struct {
    const wg_probe_launch *launch;
    unsigned block, rank; // both flat
    unsigned phase;       // barriers passed
    unsigned warp_phase;  // calls of __syncwarp since the last barrier
} wg_probe_thread;

typedef struct {
    wg_u64 address; // for shared memory, an offset: see wg_probed_kernel
    unsigned bytes; // at most 16 for a check
    wg_probe_verb verb;
    bool is_volatile;
    unsigned site;
    wg_u64 low, high; // what a plain write stores, for a check
} wg_probe_access;

WG_PROBE unsigned wg_probe_number(const wg_probe_thread *thread)
{
    return thread->block * thread->launch->block_threads + thread->rank;
}

// The region that holds all of an access, or NULL.
WG_PROBE const wg_probe_region *wg_probe_find(const wg_probe_launch *launch, wg_u64 address,
                                              unsigned bytes)
{
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (int i = 0; i < launch->region_count; i++) {
        const wg_probe_region *region = &launch->regions[i];
        wg_u64 offset = address - region->start;
        if (offset < region->bytes && offset + bytes <= region->bytes)
            return region;
    }
    return 0;
}

// The element that holds a byte of a region, and how many of the `bytes` from there it holds.
WG_PROBE wg_u64 wg_probe_element(const wg_probe_region *region, wg_u64 offset, unsigned bytes,
                                 unsigned *held)
{
    while (offset >= region->plane_bytes)
        offset -= region->plane_bytes;
    wg_u64 element =
        region->stride_shift >= 0 ? offset >> region->stride_shift : offset / region->stride;
    unsigned rest = region->stride - (unsigned)(offset - element * region->stride);
    *held = rest < bytes ? rest : bytes;
    return element;
}

WG_PROBE void wg_probe_mark_in(const wg_probe_thread *thread, const wg_probe_region *region,
                               wg_u64 address, unsigned bytes)
{
    for (unsigned done = 0, held = 0; done < bytes; done += held) {
        wg_u64 element =
            wg_probe_element(region, address - region->start + done, bytes - done, &held);
        if (thread->launch->task == WG_PROBE_MARK_BYTES)
            WG_PROBE_ADD(region->marks + element, held);
        else
            WG_PROBE_STORE(region->marks + element, wg_probe_number(thread) + 1);
    }
}

// For an overlay: call it for every write and atomic that may be to global memory.
WG_PROBE void wg_probe_mark(const wg_probe_thread *thread, wg_u64 address, unsigned bytes)
{
    const wg_probe_region *region = wg_probe_find(thread->launch, address, bytes);
    if (region && region->marks)
        wg_probe_mark_in(thread, region, address, bytes);
}

WG_PROBE wg_probe_cost *wg_probe_cost_of(const wg_probe_thread *thread, unsigned site, bool writes)
{
    unsigned stripe = (thread->block + thread->rank / 32) % WG_PROBE_STRIPES;
    return &thread->launch->costs[(site * 2 + writes) * WG_PROBE_STRIPES + stripe];
}

// For coalescing and banks: call it once for each request of a warp. Each lane that took part also
// adds `actual` and `ideal` to its entry of `threads`.
WG_PROBE void wg_probe_add_cost(const wg_probe_thread *thread, unsigned site, bool writes,
                                wg_probe_tally request)
{
    wg_probe_cost *cost = wg_probe_cost_of(thread, site, writes);
    WG_PROBE_ADD(&cost->requests, (wg_u64)1);
    WG_PROBE_ADD(&cost->actual, (wg_u64)request.actual);
    WG_PROBE_ADD(&cost->ideal, (wg_u64)request.ideal);
}

#endif
