// The toolkit's generators run on a CPU as they are, and give the numbers that they give on a GPU.
#pragma once
#pragma GCC system_header

// What it expects of cuda_runtime.h.
typedef struct CUstream_st *cudaStream_t;
typedef int libraryPropertyType;
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END

// curand_init spends its time in this product of bits. The toolkit's branches on every bit, which
// a CPU mispredicts half the time.
template <int N> static inline void __curand_matvec_inplace(unsigned *vector, unsigned *matrix);
template <> inline void __curand_matvec_inplace<5>(unsigned *vector, unsigned *matrix)
{
    typedef unsigned four __attribute__((vector_size(16), aligned(4)));
    four first = {};
    unsigned last = 0;
    for (int word = 0; word < 5; word++)
        for (unsigned bits = vector[word]; bits; bits &= bits - 1) {
            const unsigned *row = matrix + 5 * (32 * word + __builtin_ctz(bits));
            first ^= *(const four *)row;
            last ^= row[4];
        }
    *(four *)vector = first;
    vector[4] = last;
}

// It declares these two for itself, for a generator that only host code can set up.
#define blockDim wg_curand_block_dim
#define threadIdx wg_curand_thread_index
#include_next <curand_kernel.h>
#undef blockDim
#undef threadIdx
