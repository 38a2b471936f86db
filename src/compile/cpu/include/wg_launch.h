// The loops that run a kernel. They are compiled with it, so that its body is inlined into them.
#pragma once
#pragma GCC system_header

template <int... i> struct wg_indices {
};
template <int n, int... i> struct wg_count_to : wg_count_to<n - 1, n - 1, i...> {
};
template <int... i> struct wg_count_to<0, i...> {
    using type = wg_indices<i...>;
};

// Where argument `index` starts, or with the count of arguments, where the last one ends.
template <class... A> constexpr size_t wg_argument_offset(int index)
{
    size_t sizes[] = {sizeof(A)..., 0}, alignments[] = {alignof(A)..., 1}, offset = 0;
    for (int i = 0; i < index; i++)
        offset = (offset + sizes[i] + alignments[i + 1] - 1) & -alignments[i + 1];
    return offset;
}

template <auto kernel, class Indices, class... A> struct wg_launcher;

template <auto kernel, int... i, class... A> struct wg_launcher<kernel, wg_indices<i...>, A...> {
    template <int index, class T> static T &argument(const wg_cpu_grid *grid)
    {
        constexpr size_t offset = wg_argument_offset<A...>(index);
        return *(T *)(grid->arguments + offset);
    }

    static void set_shape(const wg_cpu_grid *grid)
    {
        gridDim = {grid->blocks.x, grid->blocks.y, grid->blocks.z};
        blockDim = {grid->threads.x, grid->threads.y, grid->threads.z};
    }

    // A row of threads runs on through the neighbouring blocks, which walks a picture's memory in
    // order. The threads of this kernel never wait for each other, so any order is right.
    static void sweep(wg_cpu_index first, unsigned count, dim3 threads, A... arguments)
    {
        for (unsigned z = 0; z < threads.z; z++)
            for (unsigned y = 0; y < threads.y; y++)
                for (unsigned block = first.x; block < first.x + count; block++)
                    for (unsigned x = 0; x < threads.x; x++) {
                        blockIdx = {block, first.y, first.z};
                        threadIdx = {x, y, z};
                        kernel(arguments...);
                    }
    }

    __attribute__((flatten)) static void run_blocks(const wg_cpu_grid *grid, wg_cpu_index first,
                                                    unsigned count)
    {
        set_shape(grid);
        sweep(first, count, blockDim, argument<i, A>(grid)...);
    }

    __attribute__((flatten)) static void
    run_thread(const wg_cpu_grid *grid, const wg_cpu_index *block, const wg_cpu_index *thread)
    {
        set_shape(grid);
        blockIdx = {block->x, block->y, block->z};
        threadIdx = {thread->x, thread->y, thread->z};
        kernel(argument<i, A>(grid)...);
    }
};

template <auto kernel, bool may_synchronise, class... A>
constexpr wg_cpu_kernel wg_describe(void (*)(A...))
{
    using launcher = wg_launcher<kernel, typename wg_count_to<sizeof...(A)>::type, A...>;
    constexpr size_t bytes = wg_argument_offset<A...>(sizeof...(A));
    if constexpr (may_synchronise)
        return {nullptr, launcher::run_thread, bytes};
    else
        return {launcher::run_blocks, nullptr, bytes};
}

template <auto kernel, bool may_synchronise>
constexpr wg_cpu_kernel wg_kernel_entry = wg_describe<kernel, may_synchronise>(kernel);
