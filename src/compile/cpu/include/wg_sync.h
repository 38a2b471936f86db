// Barriers and warp functions.
#pragma once
#pragma GCC system_header

// The block's other threads share `threadIdx` with this one, and change it while it waits.
struct wg_waiting {
    uint3 mine = threadIdx;
    ~wg_waiting() { threadIdx = mine; }
};

inline void wg_give_way()
{
    wg_waiting waiting;
    wg_cpu_yield();
}

inline void __nanosleep(unsigned) { wg_give_way(); }

inline int __syncthreads_count(int vote, int line = __builtin_LINE())
{
    wg_waiting waiting;
    return wg_cpu_barrier(vote, line);
}

inline void __syncthreads(int line = __builtin_LINE()) { __syncthreads_count(0, line); }
inline int __syncthreads_or(int vote, int line = __builtin_LINE())
{
    return __syncthreads_count(vote, line) != 0;
}
inline int __syncthreads_and(int vote, int line = __builtin_LINE())
{
    return !__syncthreads_or(!vote, line);
}

inline unsigned wg_rank()
{
    return threadIdx.x + (threadIdx.y + threadIdx.z * blockDim.y) * blockDim.x;
}
inline int wg_lane() { return wg_rank() % warpSize; }

// One value from each lane of a mask.
template <class T> struct wg_lanes {
    static_assert(sizeof(T) <= 8, "a warp function takes values of at most 8 bytes");
    unsigned long long all[warpSize];
    unsigned present;

    wg_lanes(unsigned mask, T mine)
    {
        unsigned long long bits = 0;
        __builtin_memcpy(&bits, &mine, sizeof mine);
        wg_waiting waiting;
        present = wg_cpu_exchange(mask, bits, all);
    }

    // A lane that took no part gives 0.
    T operator[](int lane) const
    {
        unsigned long long bits = present >> lane & 1 ? all[lane] : 0;
        T value;
        __builtin_memcpy(&value, &bits, sizeof value);
        return value;
    }

    unsigned equal_to(int lane) const
    {
        unsigned same = 0;
        for (int other = 0; other < warpSize; other++)
            same |= unsigned(present >> other & 1 && all[other] == all[lane]) << other;
        return same;
    }

    template <class Join> T fold(Join join) const
    {
        T result = (*this)[__builtin_ctz(present)];
        for (unsigned rest = present & (present - 1); rest; rest &= rest - 1)
            result = join(result, (*this)[__builtin_ctz(rest)]);
        return result;
    }
};

inline void __syncwarp(unsigned mask = ~0u) { wg_lanes<int>(mask, 0); }

inline unsigned __activemask(int line = __builtin_LINE())
{
    wg_waiting waiting;
    return wg_cpu_converge(line);
}

inline unsigned __ballot_sync(unsigned mask, int vote)
{
    wg_lanes<bool> votes(mask, vote);
    unsigned like_mine = votes.equal_to(wg_lane());
    return vote ? like_mine : votes.present & ~like_mine;
}

inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return !__any_sync(mask, !vote); }
inline int __uni_sync(unsigned mask, int vote)
{
    wg_lanes<bool> votes(mask, vote);
    return votes.equal_to(wg_lane()) == votes.present;
}

template <class T> unsigned __match_any_sync(unsigned mask, T value)
{
    return wg_lanes<T>(mask, value).equal_to(wg_lane());
}

template <class T> unsigned __match_all_sync(unsigned mask, T value, int *all_equal)
{
    wg_lanes<T> values(mask, value);
    *all_equal = values.equal_to(wg_lane()) == values.present;
    return *all_equal ? values.present : 0;
}

// `width` cuts the warp into segments. A source outside the caller's gives it its own value back,
// except that xor may reach into an earlier one.
template <class T> T __shfl_sync(unsigned mask, T value, int source, int width = warpSize)
{
    return wg_lanes<T>(mask, value)[(wg_lane() & -width) | (source & (width - 1))];
}

template <class T> T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize)
{
    int lane = wg_lane(), source = lane - int(delta % warpSize);
    return __shfl_sync(mask, value, source < (lane & -width) ? lane : source);
}

template <class T> T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize)
{
    int lane = wg_lane(), source = lane + int(delta % warpSize);
    return __shfl_sync(mask, value, source > (lane | (width - 1)) ? lane : source);
}

template <class T> T __shfl_xor_sync(unsigned mask, T value, int bits, int width = warpSize)
{
    int lane = wg_lane(), source = lane ^ (bits & (warpSize - 1));
    return __shfl_sync(mask, value, source > (lane | (width - 1)) ? lane : source);
}

#define WG_REDUCE(name, ...)                                                                       \
    template <class T> T __reduce_##name##_sync(unsigned mask, T value)                            \
    {                                                                                              \
        return wg_lanes<T>(mask, value).fold([](T a, T b) { return __VA_ARGS__; });                \
    }
WG_REDUCE(add, a + b)
WG_REDUCE(min, min(a, b))
WG_REDUCE(max, max(a, b))
WG_REDUCE(and, a &b)
WG_REDUCE(or, a | b)
WG_REDUCE(xor, a ^ b)
