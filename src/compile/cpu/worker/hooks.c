// The rarer calls that -fsanitize=thread puts into a scene (see wg_turns.h), doing just what the
// plain code would. A scene that defines one of them itself gets its own.
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-non-const-parameter): the compiler's choice
#define HOOK(result, name, ...)                                                                    \
    __attribute__((visibility("default"))) result __tsan_##name(__VA_ARGS__);                      \
    result __tsan_##name(__VA_ARGS__)

// Arguments that are not needed, such as the memory order, are left off the end.
#define IGNORED(name)                                                                              \
    HOOK(void, name, void) {}
#define ATOMIC_HOOKS(bits, T)                                                                      \
    HOOK(T, atomic##bits##_load, T *at)                                                            \
    {                                                                                              \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                              \
    }                                                                                              \
    HOOK(T, atomic##bits##_fetch_add, T *at, T value)                                              \
    {                                                                                              \
        return __sync_fetch_and_add(at, value);                                                    \
    }                                                                                              \
    HOOK(T, atomic##bits##_compare_exchange_val, T *at, T expected, T value)                       \
    {                                                                                              \
        return __sync_val_compare_and_swap(at, expected, value);                                   \
    }                                                                                              \
    HOOK(int, atomic##bits##_compare_exchange_strong, T *at, T *expected, T value)                 \
    {                                                                                              \
        return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST,           \
                                           __ATOMIC_SEQ_CST);                                      \
    }

IGNORED(init)
IGNORED(vptr_read)
IGNORED(vptr_update)
IGNORED(atomic_signal_fence)
ATOMIC_HOOKS(16, uint16_t)
ATOMIC_HOOKS(32, uint32_t)
ATOMIC_HOOKS(64, uint64_t)

HOOK(void, atomic_thread_fence, void)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

HOOK(void *, memcpy, void *to, const void *from, size_t bytes)
{
    return memcpy(to, from, bytes);
}

HOOK(void *, memmove, void *to, const void *from, size_t bytes)
{
    return memmove(to, from, bytes);
}

HOOK(void *, memset, void *to, int byte, size_t bytes)
{
    return memset(to, byte, bytes);
}
// NOLINTEND(bugprone-reserved-identifier,readability-non-const-parameter)
