// Atomic functions and fences. Blocks run on several cores, so these are the processor's own.
#pragma once
#pragma GCC system_header

// Probes hear of each function once, whatever instructions it takes: see native.h.
#ifdef WG_CPU_PROBED
#define WG_TELL_PROBES(call) call
#else
#define WG_TELL_PROBES(call)
#endif

// Keeps an argument out of template deduction: atomicAdd(&a_float, 1) converts the 1.
template <class T> struct wg_same {
    using type = T;
};
template <class T> using wg_like = typename wg_same<T>::type;

template <unsigned long bytes> struct wg_word;
template <> struct wg_word<2> {
    using type = unsigned short;
};
template <> struct wg_word<4> {
    using type = unsigned;
};
template <> struct wg_word<8> {
    using type = unsigned long long;
};

template <class T, class Change> T wg_atomic_update(T *at, Change change)
{
    using Word = typename wg_word<sizeof(T)>::type;
    Word *word = reinterpret_cast<Word *>(at), seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    for (;;) {
        Word old = seen;
        seen = __sync_val_compare_and_swap(word, old, wg_bits<Word, T>(change(wg_bits<T>(old))));
        if (seen == old)
            return wg_bits<T>(old);
    }
}

#define WG_INLINE __attribute__((always_inline)) inline
#define WG_ANY_ATOMIC(name, T, swaps, ...)                                                         \
    template <class = void> WG_INLINE T name(T *at, T value)                                       \
    {                                                                                              \
        WG_TELL_PROBES(wg_cpu_probe_atomic(at, sizeof(T), swaps));                                 \
        return __VA_ARGS__;                                                                        \
    }
#define WG_ATOMIC(name, T, ...) WG_ANY_ATOMIC(name, T, false, __VA_ARGS__)
#define WG_EXCHANGE(T) WG_ANY_ATOMIC(atomicExch, T, true, WG_UPDATE(value))
#define WG_UPDATE(...) wg_atomic_update(at, [=](auto old) { return __VA_ARGS__; })
#define WG_INTEGER_ATOMICS(T)                                                                      \
    WG_ATOMIC(atomicAdd, T, __atomic_fetch_add(at, value, __ATOMIC_RELAXED))                       \
    WG_ATOMIC(atomicSub, T, __atomic_fetch_add(at, -value, __ATOMIC_RELAXED))                      \
    WG_EXCHANGE(T)                                                                                 \
    WG_ATOMIC(atomicMin, T, WG_UPDATE(min(old, value)))                                            \
    WG_ATOMIC(atomicMax, T, WG_UPDATE(max(old, value)))                                            \
    WG_ATOMIC(atomicAnd, T, WG_UPDATE(old &value))                                                 \
    WG_ATOMIC(atomicOr, T, WG_UPDATE(old | value))                                                 \
    WG_ATOMIC(atomicXor, T, WG_UPDATE(old ^ value))
WG_INTEGER_ATOMICS(int)
WG_INTEGER_ATOMICS(unsigned)
WG_INTEGER_ATOMICS(long long)
WG_INTEGER_ATOMICS(unsigned long long)
WG_ATOMIC(atomicInc, unsigned, WG_UPDATE(old >= value ? 0 : old + 1))
WG_ATOMIC(atomicDec, unsigned, WG_UPDATE(old == 0 || old > value ? value : old - 1))
WG_ATOMIC(atomicAdd, float, WG_UPDATE(old + value))
WG_ATOMIC(atomicAdd, double, WG_UPDATE(old + value))
WG_EXCHANGE(float)

inline void wg_give_way();

// A thread that fails may be spinning on a lock that another of its block holds.
template <class T> WG_INLINE T atomicCAS(T *at, wg_like<T> expected, wg_like<T> value)
{
    WG_TELL_PROBES(wg_cpu_probe_atomic(at, sizeof(T), true));
    T old = __sync_val_compare_and_swap(at, expected, value);
    if (old != expected)
        wg_give_way();
    return old;
}

// The scopes are all one here.
#define WG_SCOPES(name)                                                                            \
    template <class... A> auto name##_block(A... values) { return name(values...); }               \
    template <class... A> auto name##_system(A... values) { return name(values...); }
// clang-format off
WG_SCOPES(atomicAdd) WG_SCOPES(atomicSub) WG_SCOPES(atomicExch) WG_SCOPES(atomicMin)
WG_SCOPES(atomicMax) WG_SCOPES(atomicAnd) WG_SCOPES(atomicOr) WG_SCOPES(atomicXor)
WG_SCOPES(atomicInc) WG_SCOPES(atomicDec) WG_SCOPES(atomicCAS)

inline void __threadfence_block()
{
    WG_TELL_PROBES(wg_cpu_probe_fence());
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
// clang-format on

inline void __threadfence()
{
    __threadfence_block();
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
inline void __threadfence_system() { __threadfence(); }
