#include "device/cpu/heap.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"

// Far from where Linux puts programs, libraries and stacks, and from AddressSanitizer's own areas.
static const uintptr_t FIRST_BASE = 0x300000000000;
static const size_t SPAN = (size_t)1 << 40, LEAST_GAP = (size_t)16 << 20;
enum { MOST_HEAPS = 16 };

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static size_t page_bytes(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static unsigned char *map_at_free_base(int file)
{
    for (uintptr_t i = 0; i < MOST_HEAPS; i++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is the point
        unsigned char *wanted = (unsigned char *)(FIRST_BASE + i * SPAN);
        unsigned char *got = mmap(wanted, SPAN, PROT_READ | PROT_WRITE,
                                  MAP_SHARED | MAP_NORESERVE | MAP_FIXED_NOREPLACE, file, 0);
        if (got == wanted)
            return got;
        if (got != MAP_FAILED)
            munmap(got, SPAN);
    }
    return NULL;
}

// Going over the limit would raise SIGXFSZ.
static bool size_file(int file)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < SPAN) {
        errno = EFBIG;
        return false;
    }
    return ftruncate(file, (off_t)SPAN) == 0;
}

bool wg_cpu_heap_open(wg_cpu_heap *heap, wg_error *error)
{
    *heap =
        (wg_cpu_heap){.memory = {.file = memfd_create("warpglass", MFD_CLOEXEC), .bytes = SPAN}};
    pthread_mutex_init(&heap->lock, NULL);
    if (heap->memory.file >= 0 && size_file(heap->memory.file))
        heap->memory.base = map_at_free_base(heap->memory.file);
    if (!heap->memory.base)
        return WG_FAIL(error, WG_LACKING,
                       "cannot reserve addresses for the cpu back end: %s\n"
                       "It needs 'ulimit -v' and 'ulimit -f' to be unlimited.",
                       strerror(errno));
    madvise(heap->memory.base, SPAN, MADV_DONTDUMP);
    heap->table = (wg_cpu_table *)heap->memory.base;
    return true;
}

void wg_cpu_heap_close(wg_cpu_heap *heap)
{
    if (heap->memory.base)
        munmap(heap->memory.base, SPAN);
    if (heap->memory.file >= 0)
        close(heap->memory.file);
    pthread_mutex_destroy(&heap->lock);
}

// The number after `label` in one of the kernel's files, times `unit`; SIZE_MAX if there is none.
static size_t system_figure(const char *path, const char *label, size_t unit)
{
    wg_text text = {0};
    wg_error ignored;
    wg_file_read(path, 1 << 16, &text, &ignored);
    const char *found = strstr(wg_text_string(&text), label);
    size_t figure = found ? strtoull(found + strlen(label), NULL, 10) : 0;
    wg_text_free(&text);
    return figure ? figure * unit : SIZE_MAX;
}

size_t wg_cpu_heap_used_bytes(wg_cpu_heap *heap)
{
    pthread_mutex_lock(&heap->lock);
    size_t bytes = heap->used_bytes;
    pthread_mutex_unlock(&heap->lock);
    return bytes;
}

size_t wg_cpu_heap_free_bytes(wg_cpu_heap *heap)
{
    size_t installed = (size_t)sysconf(_SC_PHYS_PAGES) * page_bytes();
    size_t allowed = system_figure("/sys/fs/cgroup/memory.max", "", 1);
    size_t available = system_figure("/proc/meminfo", "MemAvailable:", 1024);
    // The system does not count the pages that were allocated and are still untouched.
    size_t total = WG_MIN(installed, allowed);
    pthread_mutex_lock(&heap->lock);
    size_t unpromised = total - WG_MIN(total, heap->used_bytes);
    pthread_mutex_unlock(&heap->lock);
    return WG_MIN(available, unpromised);
}

// An index that is up to twice too large still lands in the gap.
static size_t with_gap(size_t bytes)
{
    return bytes + WG_MAX(bytes, LEAST_GAP);
}

// Moves the entries from `from` on so that they start at `to`, between two steps of the generation.
static void edit_table(wg_cpu_table *table, size_t from, size_t to, const wg_cpu_pages *inserted)
{
    __atomic_add_fetch(&table->generation, 1, __ATOMIC_SEQ_CST);
    memmove(table->live + to, table->live + from, (table->count - from) * sizeof *table->live);
    if (inserted)
        table->live[from] = *inserted;
    table->count = table->count + to - from;
    __atomic_add_fetch(&table->generation, 1, __ATOMIC_SEQ_CST);
}

// The offset of the first room that is large enough, or 0.
static size_t take_pages(wg_cpu_table *table, size_t bytes)
{
    size_t offset = with_gap(round_up(sizeof *table, page_bytes())), slot = 0;
    for (; slot < table->count && offset + with_gap(bytes) > table->live[slot].offset; slot++)
        offset = table->live[slot].offset + with_gap(table->live[slot].bytes);
    if (table->count == WG_CPU_MOST_ALLOCATIONS || offset + with_gap(bytes) > SPAN)
        return 0;
    edit_table(table, slot, slot + 1, &(wg_cpu_pages){offset, bytes});
    return offset;
}

unsigned char *wg_cpu_heap_alloc(wg_cpu_heap *heap, size_t bytes, wg_error *error)
{
    size_t aligned = round_up(WG_MAX(bytes, 1), WG_CPU_ALIGNMENT);
    size_t paged = round_up(aligned, page_bytes());
    pthread_mutex_lock(&heap->lock);
    size_t offset = bytes < SPAN ? take_pages(heap->table, paged) : 0;
    heap->used_bytes += offset ? paged : 0;
    pthread_mutex_unlock(&heap->lock);
    if (offset)
        return heap->memory.base + offset + paged - aligned;
    WG_FAIL(error, WG_BAD_SCENE,
            "no room for %zu more bytes: the cpu back end holds at most %d buffers and textures",
            bytes, WG_CPU_MOST_ALLOCATIONS);
    return NULL;
}

void wg_cpu_heap_release(wg_cpu_heap *heap, const unsigned char *memory)
{
    size_t offset = (size_t)(memory - heap->memory.base) / page_bytes() * page_bytes(), slot = 0;
    pthread_mutex_lock(&heap->lock);
    wg_cpu_table *table = heap->table;
    while (slot < table->count && table->live[slot].offset != offset)
        slot++;
    assert(slot < table->count);
    size_t bytes = table->live[slot].bytes;
    edit_table(table, slot + 1, slot, NULL);
    // A hole costs no memory and reads as zeros, which the next owner counts on.
    if (fallocate(heap->memory.file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)offset,
                  (off_t)bytes) != 0)
        memset(heap->memory.base + offset, 0, bytes);
    heap->used_bytes -= bytes;
    pthread_mutex_unlock(&heap->lock);
}
