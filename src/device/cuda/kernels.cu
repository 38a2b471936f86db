// Our own kernels. What they do for each element is in element.h; here is only how the work is
// shared among threads.
#include "device/cuda/kernels.h"
#include "device/element.h"

using key = unsigned long long;

static __device__ size_t thread_number()
{
    return size_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

static __device__ size_t thread_count()
{
    return size_t(gridDim.x) * blockDim.x;
}

// The same array with a scalar that the compiler knows. Called with a constant, the switches of
// element.h fold away, and a thread's loads can be in flight together.
static __device__ __forceinline__ wg_array with_scalar(wg_array array, wg_scalar scalar)
{
    array.scalar = scalar;
    return array;
}

template <typename Word> static __device__ void fill_words(const wg_fill_job &job)
{
    __shared__ Word pattern[WG_PATTERN_LIMIT / sizeof(Word)];
    if (threadIdx.x == 0)
        memcpy(pattern, job.pattern, sizeof pattern);
    __syncthreads();
    unsigned period = job.period / sizeof(Word);
    unsigned phase = thread_number() % period, advance = thread_count() % period;
    for (size_t i = thread_number(); i < job.bytes / sizeof(Word); i += thread_count()) {
        reinterpret_cast<Word *>(job.to)[i] = pattern[phase];
        phase += phase + advance < period ? advance : advance - period;
    }
}

extern "C" __global__ void wg_fill(const wg_fill_job job)
{
    if ((reinterpret_cast<size_t>(job.to) | job.period) % sizeof(unsigned) == 0)
        fill_words<unsigned>(job);
    else
        fill_words<unsigned char>(job);
}

// While an envelope is gathered, `min` and `max` hold keys: integers in the order of -min and max,
// all above zero. So zeroed memory is an empty range, and atomicMax merges into it.
static __device__ key key_of(double value)
{
    key bits = __double_as_longlong(value);
    return bits >> 63 ? ~bits : bits | 1ull << 63;
}

static __device__ double value_of(key ordered)
{
    return __longlong_as_double(ordered >> 63 ? ordered ^ 1ull << 63 : ~ordered);
}

static __device__ void merge_warp(wg_range &range)
{
    for (int distance = 16; distance; distance /= 2) {
        wg_range other = {__shfl_xor_sync(~0u, range.min, distance),
                          __shfl_xor_sync(~0u, range.max, distance),
                          __shfl_xor_sync(~0u, range.nans, distance),
                          __shfl_xor_sync(~0u, range.infinities, distance)};
        wg_range_merge(&range, &other);
    }
}

static __device__ void merge_block(wg_range range, wg_range *total)
{
    __shared__ wg_range warps[WG_CUDA_BLOCK / 32];
    merge_warp(range);
    if (threadIdx.x % 32 == 0)
        warps[threadIdx.x / 32] = range;
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    for (int warp = 1; warp < WG_CUDA_BLOCK / 32; warp++)
        wg_range_merge(&range, &warps[warp]);
    atomicMax(reinterpret_cast<key *>(&total->min), key_of(-range.min));
    atomicMax(reinterpret_cast<key *>(&total->max), key_of(range.max));
    if (range.nans)
        atomicAdd(reinterpret_cast<key *>(&total->nans), range.nans);
    if (range.infinities)
        atomicAdd(reinterpret_cast<key *>(&total->infinities), range.infinities);
}

template <int AT_ONCE>
static __device__ __forceinline__ void add_run(wg_range &range, const wg_array array, int channel,
                                               size_t start, size_t end)
{
    size_t step = size_t(gridDim.y) * blockDim.x;
    for (size_t i = start + blockIdx.y * blockDim.x + threadIdx.x; i < end; i += AT_ONCE * step) {
        const unsigned char *at[AT_ONCE];
        double values[AT_ONCE];
        for (int k = 0; k < AT_ONCE; k++)
            at[k] = wg_element_at_index(&array, min(i + k * step, end - 1), channel);
        for (int k = 0; k < AT_ONCE; k++)
            values[k] = wg_element_load(array.scalar, at[k]);
        for (int k = 0; k < AT_ONCE; k++)
            if (i + k * step < end)
                wg_range_add(&range, values[k]);
    }
}

// Block x is the bin, and the blocks along y share it.
extern "C" __global__ void wg_envelope(const wg_envelope_job job)
{
    size_t start = wg_bin_start(&job.array, blockIdx.x, job.bins);
    size_t end = wg_bin_start(&job.array, blockIdx.x + 1, job.bins);
    int last = job.channel < 0 ? job.array.channels - 1 : job.channel;
    wg_range range = wg_range_start();
    for (int channel = max(job.channel, 0); channel <= last; channel++)
        if (job.array.scalar == WG_FLOAT32)
            add_run<4>(range, with_scalar(job.array, WG_FLOAT32), channel, start, end);
        else
            add_run<1>(range, job.array, channel, start, end);
    merge_block(range, &job.ranges[blockIdx.x]);
}

extern "C" __global__ void wg_envelope_end(const wg_envelope_job job)
{
    for (size_t bin = thread_number(); bin < size_t(job.bins); bin += thread_count()) {
        wg_range &range = job.ranges[bin];
        range.min = -value_of(__double_as_longlong(range.min));
        range.max = value_of(__double_as_longlong(range.max));
        wg_range_end(&range);
    }
}

// What the threads of a block would otherwise each work out for themselves.
struct paint_tile {
    wg_rgba map[WG_CUDA_BLOCK];
    int rows[WG_CUDA_PAINT_ROWS];
    wg_paint_scale scale;
};

static __device__ __forceinline__ void paint_column(const wg_paint_job &job, const wg_array array,
                                                    const paint_tile &tile, int x, int top)
{
    int column = wg_paint_column(&job, x), count = min(WG_CUDA_PAINT_ROWS, job.rgba8.height - top);
#pragma unroll 1
    for (int k = 0; k < count; k++) {
        wg_rgba c = wg_paint_pixel(&job, &array, tile.map, tile.scale, column, tile.rows[k]);
        *reinterpret_cast<uchar4 *>(wg_element_at(&job.rgba8, x, top + k, 0)) = {c.r, c.g, c.b,
                                                                                 c.a};
    }
}

extern "C" __global__ void __launch_bounds__(WG_CUDA_BLOCK) wg_paint(const wg_paint_job job)
{
    __shared__ paint_tile tile;
    int x = thread_number(), top = blockIdx.y * WG_CUDA_PAINT_ROWS;
    tile.map[threadIdx.x] = job.map[threadIdx.x];
    if (threadIdx.x < WG_CUDA_PAINT_ROWS)
        tile.rows[threadIdx.x] = wg_paint_row(&job, top + threadIdx.x);
    if (threadIdx.x == WG_CUDA_BLOCK - 1)
        tile.scale = wg_paint_scale_of(&job);
    __syncthreads();
    if (x >= job.rgba8.width)
        return;
    if (job.array.scalar == WG_FLOAT32)
        paint_column(job, with_scalar(job.array, WG_FLOAT32), tile, x, top);
    else
        paint_column(job, job.array, tile, x, top);
}

extern "C" __global__ void wg_gather(const wg_gather_job job)
{
    size_t count = size_t(job.to.width) * job.to.height * job.to.depth;
    for (size_t i = thread_number(); i < count; i += thread_count())
        wg_gather_element(&job.array, job.origin, &job.to, i);
}
