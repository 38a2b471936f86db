// Probes for a check: what a finding is. It comes after access.h.
//
// Each cell of memory that a launch can write has three stamps, in three arrays: its last writer,
// and two of its readers. Two are enough, since a writer can be only one of them. Whichever of two
// racing accesses comes second sees the other's stamp. Fields that run out of bits can hide a race,
// but do not invent one.
#ifndef WG_PROBE_RULES_H
#define WG_PROBE_RULES_H

// A stamp is 0, or these fields. Each constant is the field's lowest bit.
enum {
    WG_STAMP_RANK = 0,
    WG_STAMP_BLOCK = 10,
    WG_STAMP_PHASE = 30,
    WG_STAMP_WARP_PHASE = 36,
    WG_STAMP_SITE = 41,
    WG_STAMP_DIGEST = 53, // of the value written
    WG_STAMP_ATOMIC = 62,
    WG_STAMP_USED = 63,
};
#define WG_STAMP_MOST(field, next) ((1U << (WG_STAMP_##next - WG_STAMP_##field)) - 1)
#define WG_STAMP_GET(stamp, field, next)                                                           \
    ((unsigned)((stamp) >> WG_STAMP_##field) & WG_STAMP_MOST(field, next))

// Where an access falls.
typedef struct {
    wg_probe_space space;
    int array;
    wg_u64 start, bytes; // of that array
} wg_probe_span;

WG_PROBE_RARE void wg_probe_report(const wg_probe_launch *launch, wg_probe_incident incident)
{
    wg_u64 key = (wg_u64)(launch->pass + 1) << 32 | (unsigned)incident.event << 16 |
                 (unsigned)incident.space << 12 | incident.site;
    unsigned first = (unsigned)(key * 0x9e3779b97f4a7c15ULL >> 40);
    for (unsigned step = 0; step < WG_PROBE_FINDINGS; step++) {
        wg_probe_finding *finding = &launch->checks->findings[(first + step) % WG_PROBE_FINDINGS];
        wg_u64 holder = WG_PROBE_LOAD(&finding->key);
        if (!holder)
            holder = WG_PROBE_CLAIM(&finding->key, key);
        if (holder && holder != key)
            continue;
        WG_PROBE_ADD(&finding->count, (wg_u64)1);
        if (holder)
            return;
        finding->pass = launch->pass;
        finding->first = incident;
        for (int axis = 0; axis < 3; axis++) {
            finding->grid[axis] = launch->grid[axis];
            finding->block[axis] = launch->block[axis];
        }
        return;
    }
}

WG_PROBE wg_probe_incident wg_probe_incident_at(const wg_probe_thread *thread, wg_probe_event event,
                                                unsigned site)
{
    wg_probe_incident incident = {event,
                                  WG_PROBE_GLOBAL,
                                  WG_PROBE_READ,
                                  site,
                                  thread->block,
                                  thread->rank,
                                  0,
                                  0,
                                  0,
                                  0,
                                  0,
                                  0,
                                  0,
                                  0,
                                  0};
    return incident;
}

WG_PROBE wg_probe_incident wg_probe_incident_in(const wg_probe_thread *thread, wg_probe_event event,
                                                const wg_probe_access *access, wg_probe_span span)
{
    wg_probe_incident incident = wg_probe_incident_at(thread, event, access->site);
    incident.space = span.space;
    incident.verb = access->verb;
    incident.array = span.array;
    incident.offset = (long long)(access->address - span.start);
    incident.array_bytes = span.bytes;
    incident.bytes = access->bytes;
    return incident;
}

// Races are not reported for code that orders its accesses by itself.
WG_PROBE void wg_probe_leave_unchecked(const wg_probe_launch *launch, unsigned why)
{
    unsigned *unchecked = &launch->checks->unchecked[launch->pass % WG_PROBE_PASSES];
    if ((WG_PROBE_LOAD(unchecked) & why) != why)
        WG_PROBE_OR(unchecked, why);
}

WG_PROBE void wg_probe_check_fence(const wg_probe_thread *thread)
{
    wg_probe_leave_unchecked(thread->launch, WG_PROBE_ORDERED_GLOBAL | WG_PROBE_ORDERED_SHARED);
}

WG_PROBE unsigned wg_probe_least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

// In shared memory only one block's phase at hand matters, so the two fields together name that.
WG_PROBE wg_u64 wg_stamp_of(const wg_probe_thread *thread, wg_probe_space space, unsigned site)
{
    unsigned most = WG_STAMP_MOST(PHASE, WARP_PHASE), block = thread->block;
    unsigned phase = wg_probe_least(thread->phase, most);
    if (space == WG_PROBE_SHARED) {
        block = block * 0x9e377U + thread->phase / (most + 1);
        phase = thread->phase & most;
    }
    unsigned warp_phase = wg_probe_least(thread->warp_phase, WG_STAMP_MOST(WARP_PHASE, SITE));
    return 1ULL << WG_STAMP_USED | (wg_u64)site << WG_STAMP_SITE |
           (wg_u64)warp_phase << WG_STAMP_WARP_PHASE | (wg_u64)phase << WG_STAMP_PHASE |
           (block & WG_STAMP_MOST(BLOCK, PHASE)) << WG_STAMP_BLOCK | thread->rank;
}

// Whether an access of another block can no longer matter, or one of this block is behind a
// barrier.
WG_PROBE bool wg_stamp_is_past(wg_u64 other, wg_u64 mine, wg_probe_space space)
{
    wg_u64 differs = other ^ mine;
    if (!other)
        return true;
    if (WG_STAMP_GET(differs, BLOCK, PHASE))
        return space == WG_PROBE_SHARED;
    if (WG_STAMP_GET(differs, PHASE, WARP_PHASE))
        return true;
    return space == WG_PROBE_GLOBAL &&
           WG_STAMP_GET(mine, PHASE, WARP_PHASE) == WG_STAMP_MOST(PHASE, WARP_PHASE);
}

// Whether they are of two threads, with nothing to say which comes first.
WG_PROBE bool wg_stamps_race(wg_u64 other, wg_u64 mine, wg_probe_space space)
{
    wg_u64 differs = other ^ mine;
    unsigned threads = WG_STAMP_GET(differs, RANK, PHASE);
    if (!threads || wg_stamp_is_past(other, mine, space))
        return false;
    return threads >= 32 ||
           (!WG_STAMP_GET(differs, WARP_PHASE, SITE) &&
            WG_STAMP_GET(mine, WARP_PHASE, SITE) != WG_STAMP_MOST(WARP_PHASE, SITE));
}

// Stamps a read, and gives the stamp of a write that races with it, or 0.
WG_PROBE wg_u64 wg_cell_read(wg_u64 *cell, wg_u64 count, wg_u64 mine, wg_probe_space space)
{
    wg_u64 *readers = cell + count, *others = readers + count, first = WG_PROBE_LOAD(readers);
    wg_u64 second = mine;
    if (wg_stamp_is_past(first, mine, space) || !WG_STAMP_GET(first ^ mine, RANK, PHASE)) {
        second = first == mine ? 0 : WG_PROBE_EXCHANGE(readers, mine);
        first = mine;
    }
    if (!wg_stamp_is_past(second, first, space) && WG_STAMP_GET(second ^ first, RANK, PHASE)) {
        // A reader of another block is worth more: no barrier puts it in the past.
        wg_u64 kept = WG_PROBE_LOAD(others);
        if (wg_stamp_is_past(kept, first, space) || !WG_STAMP_GET(kept ^ first, RANK, PHASE) ||
            (WG_STAMP_GET(second ^ first, BLOCK, PHASE) &&
             !WG_STAMP_GET(kept ^ first, BLOCK, PHASE)))
            WG_PROBE_STORE(others, second);
    }
    wg_u64 writer = WG_PROBE_LOAD(cell);
    return wg_stamps_race(writer, mine, space) ? writer : 0;
}

// Stamps a write, and gives the stamp of an access that races with it, or 0.
// NOLINTNEXTLINE(readability-non-const-parameter): an atomic built-in writes through `cell`
WG_PROBE wg_u64 wg_cell_write(wg_u64 *cell, wg_u64 count, wg_u64 mine, wg_probe_space space,
                              bool *with_read)
{
    wg_u64 writer = WG_PROBE_EXCHANGE(cell, mine), reader = WG_PROBE_LOAD(cell + count);
    // Atomics have no digest, so this exempts two atomics as well as two writes of one value.
    *with_read = !wg_stamps_race(writer, mine, space) || !((writer ^ mine) >> WG_STAMP_DIGEST);
    if (!*with_read)
        return writer;
    if (reader && !wg_stamps_race(reader, mine, space))
        reader = WG_PROBE_LOAD(cell + 2 * count);
    return wg_stamps_race(reader, mine, space) ? reader : 0;
}

// Up to 8 of the bytes that an access stores.
WG_PROBE wg_u64 wg_probe_stored(const wg_probe_access *access, unsigned from, unsigned bytes)
{
    wg_u64 value = (from < 8 ? access->low : access->high) >> from % 8 * 8;
    return bytes < 8 ? value & ((1ULL << bytes * 8) - 1) : value;
}

WG_PROBE wg_u64 wg_stamp_value(const wg_probe_access *access, unsigned from, unsigned bytes)
{
    if (access->verb != WG_PROBE_WRITE)
        return 1ULL << WG_STAMP_ATOMIC;
    wg_u64 value = wg_probe_stored(access, from, bytes) + (bytes > 8 ? access->high * 31 : 0);
    unsigned folded = (unsigned)value + (unsigned)(value >> 32) * 0x85ebca6bU;
    return (wg_u64)(folded * 0x9e3779b1U >> (32 - (WG_STAMP_ATOMIC - WG_STAMP_DIGEST)))
           << WG_STAMP_DIGEST;
}

WG_PROBE void wg_probe_report_race(const wg_probe_thread *thread, const wg_probe_access *access,
                                   wg_probe_span span, wg_u64 other, bool other_read)
{
    bool reads = other_read || access->verb == WG_PROBE_READ;
    wg_probe_incident race = wg_probe_incident_in(
        thread, reads ? WG_PROBE_READ_RACE : WG_PROBE_WRITE_RACE, access, span);
    unsigned site = WG_STAMP_GET(other, SITE, DIGEST), rank = WG_STAMP_GET(other, RANK, BLOCK);
    unsigned block =
        span.space == WG_PROBE_SHARED ? thread->block : WG_STAMP_GET(other, BLOCK, PHASE);
    race.other_site = other_read ? race.site : site;
    race.other_block = other_read ? race.block : block;
    race.other_rank = other_read ? race.rank : rank;
    if (other_read) {
        race.site = site;
        race.block = block;
        race.rank = rank;
    }
    wg_probe_report(thread->launch, race);
}

// `offset` is that of the access from the first of the `count` cells.
WG_PROBE void wg_probe_check_races(const wg_probe_thread *thread, const wg_probe_access *access,
                                   wg_probe_span span, wg_u64 *cells, wg_u64 count, unsigned shift,
                                   wg_u64 offset)
{
    unsigned cell_bytes = 1U << shift;
    if (access->is_volatile || access->verb == WG_PROBE_SWAP) {
        unsigned ordered =
            span.space == WG_PROBE_SHARED ? WG_PROBE_ORDERED_SHARED : WG_PROBE_ORDERED_GLOBAL;
        wg_probe_leave_unchecked(thread->launch,
                                 access->is_volatile ? (unsigned)WG_PROBE_VOLATILE : ordered);
        return;
    }
    if (access->verb != WG_PROBE_READ && access->bytes < cell_bytes)
        return; // another thread may own the rest of the cell
    wg_u64 mine = wg_stamp_of(thread, span.space, access->site), other = 0;
    bool other_read = false;
#ifdef __CUDA_ARCH__
#pragma unroll 1
#endif
    for (unsigned done = 0; done < access->bytes && !other; done += cell_bytes) {
        wg_u64 *cell = cells + ((offset + done) >> shift);
        other = access->verb == WG_PROBE_READ
                    ? wg_cell_read(cell, count, mine, span.space)
                    : wg_cell_write(cell, count, mine | wg_stamp_value(access, done, cell_bytes),
                                    span.space, &other_read);
    }
    if (other)
        wg_probe_report_race(thread, access, span, other, other_read);
}

WG_PROBE bool wg_probe_stores_nan(const wg_probe_access *access, unsigned float_bytes)
{
    wg_u64 infinity = float_bytes == 8 ? 0x7ffULL << 52 : float_bytes == 4 ? 0x7f800000 : 0x7c00;
    wg_u64 sign = 1ULL << (float_bytes * 8 - 1);
    for (unsigned done = 0; done + float_bytes <= access->bytes; done += float_bytes)
        if ((wg_probe_stored(access, done, float_bytes) & ~sign) > infinity)
            return true;
    return false;
}

// False for an access that is in no region. Unless the back end knows that memory, it then calls
// wg_probe_check_stray and ends the thread.
WG_PROBE bool wg_probe_check_global(const wg_probe_thread *thread, const wg_probe_access *access)
{
    const wg_probe_region *region = wg_probe_find(thread->launch, access->address, access->bytes);
    if (!region)
        return false;
    wg_probe_span span = {WG_PROBE_GLOBAL, region->array, region->start, region->bytes};
    if (access->verb != WG_PROBE_READ && region->marks)
        wg_probe_mark_in(thread, region, access->address, access->bytes);
    if (access->verb == WG_PROBE_WRITE && region->float_bytes &&
        wg_probe_stores_nan(access, (unsigned)region->float_bytes))
        wg_probe_report(thread->launch, wg_probe_incident_in(thread, WG_PROBE_NAN, access, span));
    if (region->cells)
        wg_probe_check_races(thread, access, span, region->cells, region->cell_count,
                             region->cell_shift, access->address - region->start);
    return true;
}

// The region that an address is nearest to, and how near in bytes.
WG_PROBE wg_u64 wg_probe_nearest(const wg_probe_launch *launch, wg_u64 address, wg_probe_span *span)
{
    wg_u64 nearest = ~0ULL;
    for (int i = 0; i < launch->region_count; i++) {
        const wg_probe_region *region = &launch->regions[i];
        wg_u64 end = region->start + region->bytes;
        wg_u64 distance = address < region->start ? region->start - address
                          : address < end         ? 0
                                                  : address - end;
        if (distance < nearest) {
            wg_probe_span found = {WG_PROBE_GLOBAL, region->array, region->start, region->bytes};
            *span = found;
            nearest = distance;
        }
    }
    return nearest;
}

// `event` is WG_PROBE_STRAY or WG_PROBE_MISALIGNED.
WG_PROBE void wg_probe_check_stray(const wg_probe_thread *thread, const wg_probe_access *access,
                                   wg_probe_event event)
{
    wg_probe_span span = {WG_PROBE_GLOBAL, 0, 0, 0};
    bool is_far = wg_probe_nearest(thread->launch, access->address, &span) > 1ULL << 30;
    if (is_far)
        span.start = 0;
    wg_probe_incident stray = wg_probe_incident_in(thread, event, access, span);
    stray.is_far = is_far;
    wg_probe_report(thread->launch, stray);
}

// `span` is the shared or local array that the access was meant for. False ends the thread.
WG_PROBE bool wg_probe_check_bounds(const wg_probe_thread *thread, const wg_probe_access *access,
                                    wg_probe_span span)
{
    wg_u64 offset = access->address - span.start;
    if (offset < span.bytes && offset + access->bytes <= span.bytes)
        return true;
    wg_probe_report(thread->launch, wg_probe_incident_in(thread, WG_PROBE_STRAY, access, span));
    return false;
}

WG_PROBE bool wg_probe_check_shared(const wg_probe_thread *thread, const wg_probe_access *access,
                                    wg_probe_span span)
{
    const wg_probe_launch *launch = thread->launch;
    if (!wg_probe_check_bounds(thread, access, span))
        return false;
    wg_u64 count = launch->shared_cell_count, set = thread->block & (launch->shared_sets - 1);
    if (access->address + access->bytes <= count << launch->shared_cell_shift)
        wg_probe_check_races(thread, access, span, launch->shared_cells + set * 3 * count, count,
                             launch->shared_cell_shift, access->address);
    return true;
}

// Call it as a thread comes to a barrier, before `phase` counts it. Sites of one line may differ.
WG_PROBE void wg_probe_check_barrier(const wg_probe_thread *thread, unsigned site)
{
    const wg_probe_launch *launch = thread->launch;
    wg_u64 *word = &launch->barriers[thread->block & (launch->shared_sets - 1)];
    wg_u64 mine = wg_stamp_of(thread, WG_PROBE_SHARED, site), other = WG_PROBE_LOAD(word);
    if (wg_stamp_is_past(other, mine, WG_PROBE_SHARED))
        other = WG_PROBE_EXCHANGE(word, mine);
    if (wg_stamp_is_past(other, mine, WG_PROBE_SHARED) || WG_STAMP_GET(other, SITE, DIGEST) == site)
        return;
    wg_probe_incident incident = wg_probe_incident_at(thread, WG_PROBE_BARRIERS, site);
    incident.other_site = WG_STAMP_GET(other, SITE, DIGEST);
    incident.other_block = thread->block;
    incident.other_rank = WG_STAMP_GET(other, RANK, BLOCK);
    wg_probe_report(launch, incident);
}

// Call it every thousand or so turns of a thread's loops. False ends the thread. Only the first
// thread to run out of time is reported: the rest may just have had to wait for it.
WG_PROBE bool wg_probe_check_time(const wg_probe_thread *thread, unsigned site, wg_u64 nanoseconds)
{
    wg_probe_checks *checks = thread->launch->checks;
    wg_u64 first = WG_PROBE_LOAD(&checks->first_tick);
    if (!first)
        WG_PROBE_CLAIM(&checks->first_tick, nanoseconds);
    if (!first || (long long)(nanoseconds - first) < (long long)thread->launch->timeout)
        return true;
    if (!WG_PROBE_LOAD(&checks->timed_out) && !WG_PROBE_CLAIM(&checks->timed_out, (wg_u64)1))
        wg_probe_report(thread->launch, wg_probe_incident_at(thread, WG_PROBE_TIMEOUT, site));
    return false;
}

#endif
