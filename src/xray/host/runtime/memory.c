// Tells apart the memory that a thread can reach: all of it is one address space here.
#include <link.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#include "xray/host/runtime/runtime.h"

// An access this close before a variable is blamed on it, and not on what came earlier.
enum { UNDERRUN_BYTES = 8 << 10, DYNAMIC_REACH = 256 << 10 };

static pthread_rwlock_t heap_lock = PTHREAD_RWLOCK_INITIALIZER;
static void *heap; // a tree of the stretches that malloc and new have given out

// The loader's. Unlike dlpi_tls_data, it also serves a thread that has not used them yet.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
WG_EXPORT void *__tls_get_addr(const size_t module_and_offset[2]);

static int note_scene(struct dl_phdr_info *object, size_t size, void *core_pointer)
{
    (void)size;
    wg_stretch image = {object->dlpi_addr, 0}, slots = {0};
    for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
         part++) {
        if (part->p_type == PT_LOAD)
            image.bytes = part->p_vaddr + part->p_memsz;
        if (part->p_type == PT_TLS)
            slots.bytes = part->p_memsz;
    }
    if (!wg_stretch_holds(image, (uintptr_t)wg_cpu_kernels, 1))
        return 0;
    if (slots.bytes)
        slots.start = (uintptr_t)__tls_get_addr((const size_t[]){object->dlpi_tls_modid, 0});
    wg_core *core = core_pointer;
    core->image = image;
    core->slots = slots;
    return 1;
}

void wg_memory_begin_block(const wg_cpu_thread *first)
{
    wg_core *core = &wg_this_core;
    if (!core->image.bytes)
        dl_iterate_phdr(note_scene, core);
    core->dynamic = (wg_stretch){(uintptr_t)wg_cpu_dynamic_shared(), first->dynamic_shared_bytes};
    core->uses_dynamic = false;
    for (int i = 0; i < WG_HOST_SLOTS; i++)
        core->uses_slot[i] = false;
    for (int i = 0; i < wg_host_launch.region_count; i++) {
        wg_probe_region *region = &wg_host_launch.regions[i];
        if (region->variable >= 0 && !WG_PROBE_LOAD(&region->start))
            WG_PROBE_STORE(&region->start, (uintptr_t)wg_cpu_variables[region->variable].address);
    }
}

const wg_probe_region *wg_memory_global(const wg_touch *touch, wg_target *target)
{
    const wg_probe_region *region = wg_probe_find(&wg_host_launch, touch->address, 1);
    *target = (wg_target){.span.space = WG_PROBE_GLOBAL, .address = touch->address};
    if (region) {
        target->span =
            (wg_probe_span){WG_PROBE_GLOBAL, region->array, region->start, region->bytes};
        target->vector_bytes = region->is_vector ? region->stride : 0;
    }
    return region;
}

static bool in_slot(wg_core *core, uintptr_t address, wg_target *target)
{
    size_t index = (address - core->slots.start + UNDERRUN_BYTES) / WG_HOST_SLOT_BYTES;
    if (index >= WG_HOST_SLOTS)
        return false;
    const wg_host_slot *slot = &wg_host_scene.slots[index];
    uintptr_t offset = address - core->slots.start - index * WG_HOST_SLOT_BYTES;
    if (slot->use == WG_HOST_NAME)
        core->dynamic_name = slot;
    if (slot->use != WG_HOST_SHARED)
        return false;
    core->uses_slot[index] = true;
    *target = (wg_target){{WG_PROBE_SHARED, slot->variable, slot->offset, slot->bytes},
                          slot->offset + offset,
                          slot->vector_bytes};
    return true;
}

bool wg_memory_shared(const wg_touch *touch, wg_target *target)
{
    wg_core *core = &wg_this_core;
    if (wg_stretch_holds(core->slots, touch->address, 1))
        return in_slot(core, touch->address, target);
    wg_stretch around = {core->dynamic.start - UNDERRUN_BYTES, DYNAMIC_REACH};
    if (!wg_stretch_holds(around, touch->address, 1))
        return false;
    core->uses_dynamic = true;
    unsigned start = wg_host_scene.static_bytes;
    const wg_host_slot *name = core->dynamic_name;
    *target = (wg_target){{WG_PROBE_SHARED, name ? name->variable : -1, start, core->dynamic.bytes},
                          start + (touch->address - core->dynamic.start),
                          name ? name->vector_bytes : 0};
    return true;
}

// Stretches that overlap count as equal.
static int compare_stretches(const void *first, const void *second)
{
    const wg_stretch *a = first, *b = second;
    return (a->start >= b->start + b->bytes) - (b->start >= a->start + a->bytes);
}

static bool is_in_heap(const wg_touch *touch)
{
    pthread_rwlock_rdlock(&heap_lock);
    wg_stretch *const *found = tfind(&(wg_stretch){touch->address, 1}, &heap, compare_stretches);
    bool holds = found && wg_stretch_holds(**found, touch->address, touch->bytes);
    pthread_rwlock_unlock(&heap_lock);
    return holds;
}

static bool is_past_a_variable(uintptr_t address)
{
    for (const wg_cpu_variable *variable = wg_cpu_variables; variable->address; variable++) {
        uintptr_t end = (uintptr_t)variable->address + variable->bytes;
        if (address - end < -end % WG_HOST_VARIABLE_ALIGNMENT)
            return true;
    }
    return false;
}

// The first bytes of a slot that is not a __shared__ variable's.
static bool is_own_slot(const wg_core *core, uintptr_t address)
{
    size_t offset = address - core->slots.start;
    return offset < core->slots.bytes && (offset % WG_HOST_SLOT_BYTES < UNDERRUN_BYTES ||
                                          offset / WG_HOST_SLOT_BYTES >= WG_HOST_SLOTS);
}

bool wg_memory_is_own(const wg_touch *touch)
{
    const wg_core *core = &wg_this_core;
    const wg_cpu_thread *thread = core->running;
    const wg_stretch given[] = {{(uintptr_t)thread, sizeof *thread},
                                {(uintptr_t)thread->grid, sizeof *thread->grid},
                                {(uintptr_t)thread->grid->arguments, WG_CPU_ARGUMENT_LIMIT}};
    for (size_t i = 0; i < sizeof given / sizeof *given; i++)
        if (wg_stretch_holds(given[i], touch->address, touch->bytes))
            return true;
    if (wg_stretch_holds(core->image, touch->address, touch->bytes))
        return !is_past_a_variable(touch->address + touch->bytes - 1);
    return is_own_slot(core, touch->address) || is_in_heap(touch);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses the names
WG_EXPORT void *__wrap_wg_cpu_malloc(unsigned long bytes);
WG_EXPORT void __wrap_wg_cpu_free(void *memory);

void *__wrap_wg_cpu_malloc(unsigned long bytes)
{
    void *memory = wg_cpu_malloc(bytes);
    wg_stretch *stretch = memory && bytes ? malloc(sizeof *stretch) : NULL;
    if (!stretch)
        return memory;
    *stretch = (wg_stretch){(uintptr_t)memory, bytes};
    pthread_rwlock_wrlock(&heap_lock);
    if (!tsearch(stretch, &heap, compare_stretches))
        free(stretch);
    pthread_rwlock_unlock(&heap_lock);
    return memory; // NOLINT(clang-analyzer-unix.Malloc): the tree has the stretch
}

void __wrap_wg_cpu_free(void *memory)
{
    wg_stretch key = {(uintptr_t)memory, 1};
    pthread_rwlock_wrlock(&heap_lock);
    wg_stretch *const *found = tfind(&key, &heap, compare_stretches);
    wg_stretch *stretch = found ? *found : NULL;
    tdelete(&key, &heap, compare_stretches);
    pthread_rwlock_unlock(&heap_lock);
    free(stretch);
    wg_cpu_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)
