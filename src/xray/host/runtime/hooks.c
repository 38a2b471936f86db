// The calls that the compiler and the linker put into a probed scene.
#include <string.h>

#include "xray/host/runtime/runtime.h"

static void trace(const wg_touch *touch)
{
    const wg_probe_thread *thread = &wg_this_core.thread;
    wg_target target;
    if (touch->verb == WG_PROBE_READ && wg_host_launch.task == WG_PROBE_FIND_WRITER)
        return;
    if (wg_memory_shared(touch, &target) ||
        (touch->verb == WG_PROBE_READ && !wg_probe_is_followed(thread)))
        return;
    wg_probe_trace_access(thread, &(wg_probe_access){.address = touch->address,
                                                     .bytes = (unsigned)touch->bytes,
                                                     .verb = touch->verb,
                                                     .site = wg_site_of(touch->caller, 0)});
}

static inline void observe(const wg_touch *touch)
{
    const wg_core *core = &wg_this_core;
    if (!core->running)
        return;
    // The thread's own variables lie between this call's and the top of its stack.
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    if (touch->address - here < (uintptr_t)core->running->stack_top - here)
        return;
    wg_probe_task task = wg_host_launch.task;
    if (task == WG_PROBE_CHECK) {
        wg_check_touch(touch);
    } else if (task == WG_PROBE_FIND_WRITER || task == WG_PROBE_FOLLOW_WRITER) {
        trace(touch);
    } else {
        if (wg_host_scene.costs != WG_HOST_NO_COSTS)
            wg_costs_touch(touch);
        if (touch->verb != WG_PROBE_READ)
            wg_probe_mark(&core->thread, touch->address, (unsigned)touch->bytes);
    }
}

// As in wg_turns.h, every other lane gets a turn before a volatile access.
static void observe_volatile(const wg_touch *touch)
{
    wg_cpu_yield();
    wg_restore_thread();
    observe(touch);
}

static void observe_range(const void *at, size_t bytes, wg_probe_verb verb, uintptr_t caller)
{
    if (bytes)
        observe(&(wg_touch){(uintptr_t)at, bytes, verb, false, false, caller});
}

static bool is_checking(void)
{
    return wg_this_core.running && wg_host_launch.task == WG_PROBE_CHECK;
}

void wg_cpu_probe_atomic(const volatile void *address, unsigned bytes, int swaps)
{
    wg_probe_verb verb = swaps ? WG_PROBE_SWAP : WG_PROBE_ATOMIC;
    observe(&(wg_touch){(uintptr_t)address, bytes, verb, false, true, WG_CALLER});
}

void wg_cpu_probe_fence(void)
{
    if (is_checking())
        wg_probe_check_fence(&wg_this_core.thread);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose the names
#define HOOK(result, name, ...)                                                                    \
    WG_EXPORT result name(__VA_ARGS__);                                                            \
    result name(__VA_ARGS__)

#define ACCESS_HOOKS(prefix, name, verb, bytes, is_aligned)                                        \
    HOOK(void, prefix##name##bytes, const void *at)                                                \
    {                                                                                              \
        observe(&(wg_touch){(uintptr_t)at, bytes, verb, false, is_aligned, WG_CALLER});            \
    }                                                                                              \
    HOOK(void, prefix##volatile_##name##bytes, const void *at)                                     \
    {                                                                                              \
        observe_volatile(&(wg_touch){(uintptr_t)at, bytes, verb, true, is_aligned, WG_CALLER});    \
    }
#define SIZE_HOOKS(bytes)                                                                          \
    ACCESS_HOOKS(__tsan_, read, WG_PROBE_READ, bytes, true)                                        \
    ACCESS_HOOKS(__tsan_, write, WG_PROBE_WRITE, bytes, true)                                      \
    ACCESS_HOOKS(__tsan_unaligned_, read, WG_PROBE_READ, bytes, false)                             \
    ACCESS_HOOKS(__tsan_unaligned_, write, WG_PROBE_WRITE, bytes, false)
SIZE_HOOKS(1)
SIZE_HOOKS(2)
SIZE_HOOKS(4)
SIZE_HOOKS(8)
SIZE_HOOKS(16)

HOOK(void, __tsan_read_range, const void *at, size_t bytes)
{
    observe_range(at, bytes, WG_PROBE_READ, WG_CALLER);
}

HOOK(void, __tsan_write_range, const void *at, size_t bytes)
{
    observe_range(at, bytes, WG_PROBE_WRITE, WG_CALLER);
}

#define COPY_HOOK(name)                                                                            \
    HOOK(void *, __wrap_##name, void *to, const void *from, size_t bytes)                          \
    {                                                                                              \
        observe_range(from, bytes, WG_PROBE_READ, WG_CALLER);                                      \
        observe_range(to, bytes, WG_PROBE_WRITE, WG_CALLER);                                       \
        return memmove(to, from, bytes);                                                           \
    }
#define FILL_HOOK(name)                                                                            \
    HOOK(void *, __wrap_##name, void *to, int byte, size_t bytes)                                  \
    {                                                                                              \
        observe_range(to, bytes, WG_PROBE_WRITE, WG_CALLER);                                       \
        return memset(to, byte, bytes);                                                            \
    }
COPY_HOOK(memcpy)
COPY_HOOK(memmove)
COPY_HOOK(__tsan_memcpy)
COPY_HOOK(__tsan_memmove)
FILL_HOOK(memset)
FILL_HOOK(__tsan_memset)

// What a frame pointer points at, on x86-64 and on Arm.
typedef struct frame {
    const struct frame *outer;
    uintptr_t caller;
} frame;

// Anything deeper is on another stack, between two threads' turns.
static bool is_too_deep(const wg_cpu_thread *thread, const frame *here)
{
    return (uintptr_t)thread->stack_top - (uintptr_t)here - WG_CPU_LOCAL_BYTES < WG_CPU_SPARE_BYTES;
}

// Blames the call of the scene's function that `hook` was called from, unless that is the kernel.
_Noreturn static void overflow(const frame *hook)
{
    bool is_call = wg_stretch_holds(wg_this_core.image, hook->outer->caller, 1);
    wg_check_end(is_call ? hook->outer->caller : hook->caller, WG_PROBE_STACK);
}

// It comes at the start of every basic block.
HOOK(void, __sanitizer_cov_trace_pc, void)
{
    const wg_cpu_thread *thread = wg_this_core.running;
    const frame *here = __builtin_frame_address(0);
    if (thread && is_too_deep(thread, here) && is_checking())
        overflow(here);
    if (--wg_this_core.ticks < 0)
        wg_check_clock(WG_CALLER);
}

// The compiler also passes a description and the operands.
HOOK(void, __ubsan_handle_divrem_overflow, void)
{
    if (is_checking())
        wg_check_end(WG_CALLER, WG_PROBE_DIVISION);
}

typedef struct {
    const char *file;
    uint32_t line, column;
    const struct {
        uint16_t kind, bits;
    } * from, *to;
} cast_description;

// A float or a double comes as its bits.
HOOK(void, __ubsan_handle_float_cast_overflow, const cast_description *cast, uint64_t bits)
{
    union {
        uint64_t bits;
        float single;
        double twice;
    } value = {bits};
    if (is_checking())
        wg_check_cast(WG_CALLER, cast->from->bits == 32 ? value.single : value.twice);
}

typedef struct {
    const char *file;
    uint32_t line, column;
    const void *type;
    uint8_t log_alignment, use; // a use of 1 is a store
} pointer_description;

HOOK(void, __ubsan_handle_type_mismatch_v1, const pointer_description *pointer, uintptr_t address)
{
    wg_probe_verb verb = pointer->use == 1 ? WG_PROBE_WRITE : WG_PROBE_READ;
    if (is_checking())
        wg_check_misaligned(
            &(wg_touch){address, 1U << pointer->log_alignment, verb, false, true, WG_CALLER});
}
// NOLINTEND(bugprone-reserved-identifier)
