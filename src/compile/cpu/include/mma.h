// Including it is harmless; the first use of a tensor core is an error.
#pragma once

#if __has_include(<cuda_fp16.hpp>)
#include <cuda_fp16.h>
#endif

#define nvcuda _Pragma("GCC error \"tensor cores cannot run on the cpu back end; they need a GPU\"")
