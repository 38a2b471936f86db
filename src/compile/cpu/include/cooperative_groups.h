// Cooperative groups: the block, tiles and coalesced groups of a warp, and a grid that can be
// numbered but not synchronised. The toolkit's own header is written in PTX.
#pragma once
#pragma GCC system_header

namespace cooperative_groups
{

// A whole block, or some lanes of one warp.
class thread_group
{
  public:
    unsigned wg_mask; // 0 for a block

    explicit thread_group(unsigned mask) : wg_mask(mask) {}
    void sync(int line = __builtin_LINE()) const
    {
        wg_mask ? __syncwarp(wg_mask) : __syncthreads(line);
    }
    unsigned num_threads() const
    {
        return wg_mask ? __popc(wg_mask) : blockDim.x * blockDim.y * blockDim.z;
    }
    unsigned size() const { return num_threads(); }
    unsigned thread_rank() const
    {
        return wg_mask ? __popc(wg_mask & ((1u << wg_lane()) - 1)) : wg_rank();
    }
};

class thread_block : public thread_group
{
  public:
    thread_block() : thread_group(0) {}
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 dim_threads() { return blockDim; }
    static dim3 group_dim() { return blockDim; }
};

class coalesced_group : public thread_group
{
    unsigned rank_in_parent, count_in_parent;

    // The group's lanes of a ballot, packed by rank.
    unsigned by_rank(unsigned lanes) const
    {
        unsigned packed = 0, rank = 0;
        for (unsigned rest = wg_mask; rest; rest &= rest - 1)
            packed |= (lanes >> __builtin_ctz(rest) & 1) << rank++;
        return packed;
    }

  public:
    explicit coalesced_group(unsigned mask, unsigned rank = 0, unsigned count = 1)
        : thread_group(mask), rank_in_parent(rank), count_in_parent(count)
    {
    }
    unsigned meta_group_rank() const { return rank_in_parent; }
    unsigned meta_group_size() const { return count_in_parent; }

    // Any plain struct may be shuffled, a word at a time.
    template <class T> T shfl(T value, unsigned rank) const
    {
        unsigned long long words[(sizeof(T) + 7) / 8] = {};
        __builtin_memcpy(words, &value, sizeof value);
        for (auto &word : words)
            word = __shfl_sync(wg_mask, word, __fns(wg_mask, 0, rank % size() + 1));
        __builtin_memcpy(&value, words, sizeof value);
        return value;
    }
    template <class T> T shfl_up(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
    }
    template <class T> T shfl_down(T value, unsigned delta) const
    {
        return shfl(value, thread_rank() + (thread_rank() + delta < size() ? delta : 0));
    }
    int any(int vote) const { return __any_sync(wg_mask, vote); }
    int all(int vote) const { return __all_sync(wg_mask, vote); }
    unsigned ballot(int vote) const { return by_rank(__ballot_sync(wg_mask, vote)); }
    template <class T> unsigned match_any(T value) const
    {
        return by_rank(__match_any_sync(wg_mask, value));
    }
    template <class T> unsigned match_all(T value, int &all_equal) const
    {
        return by_rank(__match_all_sync(wg_mask, value, &all_equal));
    }
};

// The run of `count` neighbours in `parent` that holds this thread.
inline coalesced_group tiled_partition(const thread_group &parent, unsigned count)
{
    unsigned rank = parent.thread_rank(), first = rank - rank % count, mask = 0;
    if (parent.wg_mask) {
        for (unsigned i = first; i < min(first + count, parent.size()); i++)
            mask |= 1u << __fns(parent.wg_mask, 0, i + 1);
    } else {
        mask = ~0u >> (warpSize - count) << first % warpSize;
    }
    return coalesced_group(mask, rank / count, (parent.size() + count - 1) / count);
}

template <unsigned count, class Parent = void> class thread_block_tile : public coalesced_group
{
    static_assert(count <= warpSize,
                  "a tile of more than 32 threads cannot run on the cpu back end");
    static_assert(count && !(count & (count - 1)), "a tile's size is a power of two");

  public:
    explicit thread_block_tile(const coalesced_group &lanes) : coalesced_group(lanes) {}
    template <class Other>
    thread_block_tile(const thread_block_tile<count, Other> &tile) : coalesced_group(tile)
    {
    }
    static constexpr unsigned num_threads() { return count; }
    static constexpr unsigned size() { return count; }
    template <class T> T shfl_xor(T value, unsigned bits) const
    {
        return shfl(value, thread_rank() ^ bits);
    }
};

class grid_group
{
  public:
    static bool is_valid() { return false; }
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }
    static dim3 block_index() { return blockIdx; }
    static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank()
    {
        return blockIdx.x + (blockIdx.y + 1ull * blockIdx.z * gridDim.y) * gridDim.x;
    }
    static unsigned long long num_threads() { return num_blocks() * thread_block().size(); }
    static unsigned long long size() { return num_threads(); }
    static unsigned long long thread_rank()
    {
        return block_rank() * thread_block().size() + wg_rank();
    }
    template <bool supported = false> static void sync(int = 0)
    {
        static_assert(supported, "a barrier across the grid cannot run on the cpu back end; "
                                 "split the kernel into two passes");
    }
};

inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
inline coalesced_group coalesced_threads(int line = __builtin_LINE())
{
    return coalesced_group(__activemask(line));
}

template <unsigned count, class Parent>
thread_block_tile<count, Parent> tiled_partition(const Parent &parent)
{
    return thread_block_tile<count, Parent>(tiled_partition(parent, count));
}

inline thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

template <class Label> coalesced_group labeled_partition(const coalesced_group &parent, Label label)
{
    return coalesced_group(__match_any_sync(parent.wg_mask, label));
}

inline coalesced_group binary_partition(const coalesced_group &parent, bool side)
{
    return labeled_partition(parent, side);
}

template <class Group> void sync(const Group &group, int line = __builtin_LINE())
{
    group.sync(line);
}
template <class Group> void synchronize(const Group &group, int line = __builtin_LINE())
{
    group.sync(line);
}
template <class Group> auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group &group) { return group.size(); }

template <class Group, class Function, class... A>
void invoke_one(const Group &group, Function &&function, A &&...arguments)
{
    if (group.thread_rank() == 0)
        function(std::forward<A>(arguments)...);
}

// What <cooperative_groups/reduce.h>, scan.h and memcpy_async.h declare.

#define WG_OPERATOR(name, ...)                                                                     \
    template <class T> struct name {                                                               \
        T operator()(T a, T b) const { return __VA_ARGS__; }                                       \
    };
WG_OPERATOR(plus, a + b)
WG_OPERATOR(less, b < a ? b : a)
WG_OPERATOR(greater, a < b ? b : a)
WG_OPERATOR(bit_and, a &b)
WG_OPERATOR(bit_or, a | b)
WG_OPERATOR(bit_xor, a ^ b)

template <class T, class Join = plus<T>>
T inclusive_scan(const coalesced_group &group, T value, Join join = {})
{
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        T earlier = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta)
            value = join(earlier, value);
    }
    return value;
}

template <class T, class Join = plus<T>>
T exclusive_scan(const coalesced_group &group, T value, Join join = {})
{
    T earlier = group.shfl_up(inclusive_scan(group, value, join), 1);
    return group.thread_rank() ? earlier : T{};
}

template <class T, class Join> T reduce(const coalesced_group &group, T value, Join join)
{
    return group.shfl(inclusive_scan(group, value, join), group.size() - 1);
}

template <class Group>
void memcpy_async(const Group &group, void *to, const void *from, size_t bytes)
{
    if (group.thread_rank() == 0)
        memcpy(to, from, bytes);
}

template <class Group, class T>
void memcpy_async(const Group &group, T *to, size_t to_count, const T *from, size_t from_count)
{
    memcpy_async(group, to, from, min(to_count, from_count) * sizeof(T));
}

template <class Group> void wait(const Group &group, int line = __builtin_LINE())
{
    group.sync(line);
}
template <unsigned, class Group> void wait_prior(const Group &group, int line = __builtin_LINE())
{
    group.sync(line);
}

} // namespace cooperative_groups
