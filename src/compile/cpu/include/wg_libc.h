// The part of the C library that device code may use, maths aside.
#pragma once
#pragma GCC system_header

typedef unsigned long size_t, ulong;
typedef long ptrdiff_t, ssize_t, clock_t;
typedef unsigned long long uint64_t, uintptr_t, uintmax_t;
typedef long long int64_t, intptr_t, intmax_t;
typedef float float_t;
typedef double double_t;
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint;

#define NULL __null
#define offsetof(type, field) __builtin_offsetof(type, field)
#define RAND_MAX 2147483647

#define CHAR_BIT 8
#define CHAR_MIN (-128)
#define CHAR_MAX 127
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-LLONG_MAX - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LLONG_MIN
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##LL
#define UINT64_C(n) n##ULL

extern "C" {
void *memcpy(void *to, const void *from, size_t bytes) noexcept;
void *memset(void *to, int byte, size_t bytes) noexcept;
}

inline int printf(const char *format, ...)
{
    __builtin_va_list values;
    __builtin_va_start(values, format);
    int result = wg_cpu_print(format, values);
    __builtin_va_end(values);
    return result;
}

inline void wg_assert_failed(const char *condition, const char *file, int line)
{
    wg_cpu_assert_failed(condition, file, line, {blockIdx.x, blockIdx.y, blockIdx.z},
                         {threadIdx.x, threadIdx.y, threadIdx.z});
}
#define assert(...) ((__VA_ARGS__) ? (void)0 : wg_assert_failed(#__VA_ARGS__, __FILE__, __LINE__))

// An empty condition stands for a trap, which so has its line too.
#define __trap() wg_assert_failed("", __FILE__, __LINE__)
inline void __brkpt() { __builtin_trap(); }

// There are no cycles to count, so the clocks tick in nanoseconds.
inline long long clock64() { return wg_cpu_nanoseconds(); }
inline clock_t clock() { return wg_cpu_nanoseconds(); }

inline void *malloc(size_t bytes) { return wg_cpu_malloc(bytes); }
inline void free(void *memory) { wg_cpu_free(memory); }
inline void *operator new(size_t bytes) { return wg_cpu_malloc(bytes); }
inline void *operator new[](size_t bytes) { return wg_cpu_malloc(bytes); }
inline void *operator new(size_t, void *place) noexcept { return place; }
inline void *operator new[](size_t, void *place) noexcept { return place; }
inline void operator delete(void *memory) noexcept { wg_cpu_free(memory); }
inline void operator delete[](void *memory) noexcept { wg_cpu_free(memory); }

// What compiled C++ expects of the start-up files and the library that a scene is linked without.
extern "C" {
void *__dso_handle;
void __cxa_pure_virtual() { __builtin_trap(); }
void __ubsan_handle_builtin_unreachable(void *) { __builtin_trap(); }
int __cxa_thread_atexit(void (*)(void *), void *, void *) noexcept { return 0; }
}
