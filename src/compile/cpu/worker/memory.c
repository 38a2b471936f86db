// The device's memory, mapped at the addresses that it has in the program. Only live allocations
// are accessible, so that a stray index is a fault.
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "compile/cpu/worker/worker.h"
#include "device/cpu/shared.h"

enum { UNUSED_PAGES = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, NEARBY_BYTES = 1 << 30 };

static const wg_cpu_table *shared_table;
static wg_cpu_table mapped;

static unsigned char *map(unsigned char *at, size_t bytes, int access, int flags, uint64_t offset)
{
    int file = flags & MAP_ANONYMOUS ? -1 : WG_WORKER_MEMORY;
    unsigned char *memory = mmap(at, bytes, access, flags, file, (off_t)offset);
    if (memory == MAP_FAILED || (at && memory != at))
        wg_worker_fail(WG_LACKING, WG_FAULT_NONE, (wg_place){0},
                       "the cpu back end cannot map %zu bytes: %s", bytes, strerror(errno));
    return memory;
}

unsigned char *wg_memory_guarded(size_t bytes)
{
    unsigned char *all = map(NULL, bytes + 2 * (size_t)WG_GUARD_BYTES, PROT_NONE, UNUSED_PAGES, 0);
    return map(all + WG_GUARD_BYTES, bytes, PROT_READ | PROT_WRITE, UNUSED_PAGES | MAP_FIXED, 0);
}

void wg_memory_reserve(void)
{
    map(wg_worker_mailbox->memory_base, wg_worker_mailbox->memory_bytes, PROT_NONE,
        UNUSED_PAGES | MAP_FIXED_NOREPLACE, 0);
    shared_table = (const wg_cpu_table *)map(NULL, sizeof mapped, PROT_READ, MAP_SHARED, 0);
}

// Opens or closes the allocations of `table` that `other` lacks. Both are sorted.
static void map_difference(const wg_cpu_table *table, const wg_cpu_table *other, bool open)
{
    const wg_cpu_pages *match = other->live, *end = other->live + other->count;
    for (const wg_cpu_pages *pages = table->live; pages < table->live + table->count; pages++) {
        while (match < end && match->offset < pages->offset)
            match++;
        if (match < end && match->offset == pages->offset && match->bytes == pages->bytes)
            continue;
        unsigned char *at = wg_worker_mailbox->memory_base + pages->offset;
        if (open)
            map(at, pages->bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, pages->offset);
        else
            map(at, pages->bytes, PROT_NONE, UNUSED_PAGES | MAP_FIXED, 0);
    }
}

void wg_memory_refresh(void)
{
    static wg_cpu_table wanted;
    if (__atomic_load_n(&shared_table->generation, __ATOMIC_ACQUIRE) == mapped.generation)
        return;
    while (!wg_cpu_table_copy(shared_table, &wanted))
        sched_yield();
    map_difference(&mapped, &wanted, false);
    map_difference(&wanted, &mapped, true);
    wg_cpu_table_copy(&wanted, &mapped);
}

void wg_memory_describe(uintptr_t address, char *text, size_t size)
{
    uint64_t offset = address - (uintptr_t)wg_worker_mailbox->memory_base, nearest = NEARBY_BYTES;
    const char *where =
        address < WG_GUARD_BYTES ? "through a null pointer" : "outside every buffer";
    for (const wg_cpu_pages *pages = mapped.live; pages < mapped.live + mapped.count; pages++) {
        bool before = offset < pages->offset;
        uint64_t distance = before ? pages->offset - offset : offset - pages->offset - pages->bytes;
        if (distance < nearest) {
            nearest = distance;
            where = before ? "before the start of a buffer" : "past the end of a buffer";
        }
    }
    snprintf(text, size, "%s", where);
}
