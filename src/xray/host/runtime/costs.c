// Sectors and bank conflicts. A lane waits at each access until the rest of its warp has come to
// it or gone elsewhere, and the lanes that meet there make one request, as they would on a GPU.
#include <stdlib.h>

#include "xray/host/runtime/runtime.h"

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4, WIDEST_REQUEST = 16 };

// A GPU's compiler joins a thread's accesses to the members of one float4, so a request may grow.
typedef struct {
    wg_u64 address;
    unsigned bytes;
    wg_u64 earlier_address; // what has been priced already, if it has grown
    unsigned earlier_bytes;
    wg_probe_verb verb;
    uintptr_t caller; // of its first access
} lane_request;

typedef struct wg_warp_requests {
    unsigned unpriced; // a bit for each lane
    lane_request lanes[WG_CPU_WARP];
} warp_requests;

typedef struct {
    wg_u64 items[WG_CPU_WARP * WIDEST_REQUEST / BANK_BYTES];
    unsigned count;
} number_set;

static bool set_add(number_set *set, wg_u64 number)
{
    for (unsigned i = set->count; i-- > 0;)
        if (set->items[i] == number)
            return false;
    set->items[set->count++] = number;
    return true;
}

static wg_probe_tally count_sectors(const wg_u64 *addresses, unsigned lanes, unsigned bytes)
{
    number_set sectors, distinct;
    sectors.count = distinct.count = 0;
    for (unsigned lane = 0; lane < WG_CPU_WARP; lane++)
        if (lanes >> lane & 1 && set_add(&distinct, addresses[lane]))
            set_add(&sectors, addresses[lane] / SECTOR_BYTES);
    return (wg_probe_tally){sectors.count,
                            (distinct.count * bytes + SECTOR_BYTES - 1) / SECTOR_BYTES};
}

// A pass serves one word of each bank, to any number of lanes.
static wg_probe_tally count_passes(const wg_u64 *addresses, unsigned lanes, unsigned bytes)
{
    number_set words;
    words.count = 0;
    unsigned in_bank[BANKS] = {0}, most = 0;
    for (unsigned lane = 0; lane < WG_CPU_WARP; lane++)
        for (unsigned done = 0; lanes >> lane & 1 && done < bytes; done += BANK_BYTES) {
            wg_u64 word = (addresses[lane] + done) / BANK_BYTES;
            if (set_add(&words, word) && ++in_bank[word % BANKS] > most)
                most++;
        }
    return (wg_probe_tally){most, (words.count + BANKS - 1) / BANKS};
}

static wg_probe_tally count(const warp_requests *warp, unsigned lanes, unsigned own, bool earlier)
{
    wg_u64 addresses[WG_CPU_WARP];
    for (unsigned lane = 0; lane < WG_CPU_WARP; lane++)
        addresses[lane] = earlier ? warp->lanes[lane].earlier_address : warp->lanes[lane].address;
    unsigned bytes = earlier ? warp->lanes[own].earlier_bytes : warp->lanes[own].bytes;
    if (!bytes)
        return (wg_probe_tally){0};
    return wg_host_scene.costs == WG_HOST_SECTORS ? count_sectors(addresses, lanes, bytes)
                                                  : count_passes(addresses, lanes, bytes);
}

static void price(const warp_requests *warp, unsigned lanes, unsigned own)
{
    const wg_probe_thread *thread = &wg_this_core.thread;
    const lane_request *request = &warp->lanes[own];
    wg_probe_tally cost = count(warp, lanes, own, false), paid = count(warp, lanes, own, true);
    cost.actual -= wg_probe_least(paid.actual, cost.actual);
    cost.ideal -= wg_probe_least(paid.ideal, cost.ideal);
    wg_probe_cost *total =
        wg_probe_cost_of(thread, wg_site_of(request->caller, 0), request->verb != WG_PROBE_READ);
    WG_PROBE_ADD(&total->requests, (wg_u64)!request->earlier_bytes);
    WG_PROBE_ADD(&total->actual, (wg_u64)cost.actual);
    WG_PROBE_ADD(&total->ideal, (wg_u64)cost.ideal);
    wg_probe_tally *tallies = thread->launch->threads + wg_probe_number(thread) - own;
    for (unsigned lane = 0; lane < WG_CPU_WARP; lane++)
        if (lanes >> lane & 1) {
            tallies[lane].actual += cost.actual;
            tallies[lane].ideal += cost.ideal;
        }
}

static void renew(lane_request *request, const wg_touch *touch, wg_target target, unsigned bytes)
{
    wg_u64 address = target.address, vector = wg_probe_least(target.vector_bytes, WIDEST_REQUEST);
    wg_u64 start = address < request->address ? address : request->address;
    wg_u64 end = request->address + request->bytes;
    end = address + bytes > end ? address + bytes : end;
    bool joins = vector && request->bytes && request->verb == touch->verb && !touch->is_volatile &&
                 touch->verb <= WG_PROBE_WRITE && start / vector == (end - 1) / vector &&
                 bytes < vector && address != request->earlier_address;
    *request =
        joins
            ? (lane_request){start,       (unsigned)(end - start), request->address, request->bytes,
                             touch->verb, request->caller}
            : (lane_request){address, bytes, address, 0, touch->verb, touch->caller};
}

static void wait_for_warp(warp_requests *warp, unsigned lane, uintptr_t caller)
{
    warp->unpriced |= 1U << lane;
    // Below every line, so that lanes in __activemask wait for these.
    unsigned lanes = wg_cpu_converge(INT32_MIN + (int)(caller - wg_this_core.image.start));
    wg_restore_thread();
    if (warp->unpriced >> lane & 1) {
        price(warp, lanes, lane);
        warp->unpriced &= ~lanes;
    }
}

void wg_costs_begin_block(void)
{
    wg_core *core = &wg_this_core;
    free(core->warps);
    core->warps =
        calloc((wg_host_launch.block_threads + WG_CPU_WARP - 1) / WG_CPU_WARP, sizeof *core->warps);
    if (!core->warps)
        abort();
}

static bool is_counted(const wg_touch *touch, wg_target *target)
{
    if (wg_host_scene.costs == WG_HOST_BANKS)
        return wg_memory_shared(touch, target);
    const wg_probe_region *region = wg_memory_global(touch, target);
    // A __constant__ variable, which no launch can write, is not read by sectors.
    return region && (region->variable < 0 || region->cell_count);
}

void wg_costs_touch(const wg_touch *touch)
{
    wg_target target;
    if (!is_counted(touch, &target))
        return;
    unsigned rank = wg_this_core.thread.rank, lane = rank % WG_CPU_WARP;
    warp_requests *warp = &wg_this_core.warps[rank / WG_CPU_WARP];
    // A struct with no alignment of its own, such as float3, moves a member at a time.
    unsigned width = touch->is_aligned ? (unsigned)touch->bytes
                                       : 1U << __builtin_ctzll(touch->bytes | BANK_BYTES);
    for (size_t done = 0; done < touch->bytes; done += width, target.address += width) {
        renew(&warp->lanes[lane], touch, target, width);
        wait_for_warp(warp, lane, touch->caller);
    }
}
