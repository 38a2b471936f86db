// Older code counts on a warp's lanes moving in step through `volatile` memory. A scene that says
// `volatile` is compiled with -fsanitize=thread for the calls that it puts before each access, and
// these are their bodies: at a volatile access, every other lane gets a turn first.
#pragma once
#pragma GCC system_header

#define WG_HOOK extern "C" __attribute__((no_sanitize("thread"), used))

// Nothing in here may be a call to an inline function, which would be instrumented in its turn.
WG_HOOK void wg_take_turns()
{
    unsigned x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
    wg_cpu_yield();
    threadIdx.x = x, threadIdx.y = y, threadIdx.z = z;
}

#define WG_ACCESS_HOOKS(access)                                                                    \
    WG_HOOK void __tsan_##access(void *) {}                                                        \
    WG_HOOK void __tsan_unaligned_##access(void *) {}                                              \
    WG_HOOK void __tsan_volatile_##access(void *) { wg_take_turns(); }                             \
    WG_HOOK void __tsan_unaligned_volatile_##access(void *) { wg_take_turns(); }
#define WG_SIZE_HOOKS(bytes) WG_ACCESS_HOOKS(read##bytes) WG_ACCESS_HOOKS(write##bytes)
WG_SIZE_HOOKS(1)
WG_SIZE_HOOKS(2)
WG_SIZE_HOOKS(4)
WG_SIZE_HOOKS(8)
WG_SIZE_HOOKS(16)
WG_HOOK void __tsan_read_range(void *, long) {}
WG_HOOK void __tsan_write_range(void *, long) {}
