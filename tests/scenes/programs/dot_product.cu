// A recent book's style: cooperative groups, shuffles, a lambda, and one atomic for each warp.
// wg: buffer a size=1000 init=i%13
// wg: buffer b size=1000 init=i%7-2
// wg: buffer result size=1 reset=frame
// wg: pass dot grid=3 block=64 bind=n:1000
// wg: show result
#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <chrono>
#include "cx.h"

namespace cg = cooperative_groups;
template <typename T> using cr_Ptr = const T *__restrict__;

template <typename Group, typename F>
__device__ auto fold(Group g, int value, F combine) -> decltype(combine(value, value))
{
    for (int offset = g.size() / 2; offset > 0; offset /= 2)
        value = combine(value, g.shfl_down(value, offset));
    return value;
}

__global__ void dot(cr_Ptr<int> a, cr_Ptr<int> b, int *result, int n)
{
    auto block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    int sum = 0;
    for (int i = block.group_index().x * block.size() + block.thread_rank(); i < n; i += gridDim.x * block.size())
        sum += a[i] * b[i];
    sum = fold(warp, sum, [](int x, int y) { return x + y; });
    if (warp.thread_rank() == 0) atomicAdd(result, sum);
}

int main(int argc, char *argv[])
{
    int n = (argc > 1) ? atoi(argv[1]) : 1000;
    thrustDvec<int> a(n), b(n), result(1);
    auto start = std::chrono::steady_clock::now();
    dot<<<3, 64>>>(a.data().get(), b.data().get(), result.data().get(), n);
}
