// A training course's 1D stencil with a halo, in a C++ program that opens namespace std.
// wg: buffer in size=N init=i*i%23
// wg: buffer out size=N
// wg: pass stencil_1d threads=N block=BLOCK_SIZE
// wg: show in out
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>
#include <thrust/device_vector.h>

using namespace std;

constexpr int N = 256, RADIUS = 3;
static constexpr std::size_t BLOCK_SIZE = 32;

namespace {
__device__ int edge(int i) { return std::min(std::max(i, 0), N - 1); }
}

__global__ void stencil_1d(const std::int32_t *in, std::int32_t *out) {
    __shared__ int temp[BLOCK_SIZE + 2 * RADIUS];
    int first = blockIdx.x * blockDim.x;
    for (int i = threadIdx.x; i < BLOCK_SIZE + 2 * RADIUS; i += BLOCK_SIZE)
        temp[i] = in[edge(first + i - RADIUS)];
    __syncthreads();

    int sum = 0, lowest = numeric_limits<int>::max();
    for (int offset = 0; offset <= 2 * RADIUS; offset++) {
        int value = temp[threadIdx.x + offset];
        sum += value;
        if (value < lowest) swap(value, lowest);
    }
    out[first + threadIdx.x] = sum - std::abs(-lowest);
}

void fill_ints(vector<int> &x) { fill(x.begin(), x.end(), 1); }

int main() {
    thrust::device_vector<int> in(N, 1), out(N);
    stencil_1d<<<N / BLOCK_SIZE, BLOCK_SIZE>>>(in.data().get(), out.data().get());
}
