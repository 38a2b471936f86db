// Sectors and bank conflicts. A lane waits at each access until the rest of its warp has come to
// it or gone elsewhere, and the lanes that meet there make one request, as they would on a GPU.
#include <stdlib.h>

#include "xray/host/runtime/runtime.h"

enum { MOST_WARPS = 32, SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4, WIDEST_REQUEST = 16 };

typedef struct wg_warp_requests {
    unsigned unpriced; // lanes
    wg_u64 addresses[WG_CPU_WARP];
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

static void price(const warp_requests *warp, unsigned lanes, const wg_touch *touch, unsigned bytes)
{
    const wg_probe_thread *thread = &wg_this_core.thread;
    wg_probe_tally request = wg_host_scene.costs == WG_HOST_SECTORS
                                 ? count_sectors(warp->addresses, lanes, bytes)
                                 : count_passes(warp->addresses, lanes, bytes);
    wg_probe_add_cost(thread, wg_site_of(touch->caller, 0), touch->verb != WG_PROBE_READ, request);
    wg_probe_tally *tallies =
        thread->launch->threads + wg_probe_number(thread) - thread->rank % WG_CPU_WARP;
    for (unsigned lane = 0; lane < WG_CPU_WARP; lane++)
        if (lanes >> lane & 1) {
            tallies[lane].actual += request.actual;
            tallies[lane].ideal += request.ideal;
        }
}

static void request(const wg_touch *touch, wg_u64 address, unsigned bytes)
{
    wg_core *core = &wg_this_core;
    if (!core->warps && !(core->warps = calloc(MOST_WARPS, sizeof *core->warps)))
        abort();
    warp_requests *warp = &core->warps[core->thread.rank / WG_CPU_WARP];
    unsigned lane = core->thread.rank % WG_CPU_WARP;
    warp->addresses[lane] = address;
    warp->unpriced |= 1U << lane;
    // Below every line, so that lanes in __activemask wait for these.
    unsigned lanes = wg_cpu_converge(INT32_MIN + (int)(touch->caller - core->image.start));
    wg_restore_thread();
    if (warp->unpriced >> lane & 1)
        price(warp, lanes, touch, bytes);
    warp->unpriced &= ~(warp->unpriced >> lane & 1 ? lanes : 0);
}

static bool find_address(const wg_touch *touch, wg_u64 *address)
{
    if (wg_host_scene.costs == WG_HOST_BANKS) {
        wg_target target = {0};
        bool is_shared = wg_memory_shared(touch, &target);
        *address = target.address;
        return is_shared;
    }
    const wg_probe_region *region = wg_probe_find(&wg_host_launch, touch->address, 1);
    *address = touch->address;
    // A __constant__ variable, which no launch can write, is not read by sectors.
    return region && (region->variable < 0 || region->marks);
}

void wg_costs_touch(const wg_touch *touch)
{
    wg_u64 address;
    if (!find_address(touch, &address))
        return;
    // A struct with no alignment of its own, such as float3, moves a member at a time.
    unsigned width = (unsigned)touch->bytes;
    if (touch->alignment == 1)
        width = 1U << __builtin_ctzll(touch->bytes | BANK_BYTES);
    for (size_t done = 0; done < touch->bytes; done += width)
        request(touch, address + done, width);
}
