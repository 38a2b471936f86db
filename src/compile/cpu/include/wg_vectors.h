// CUDA's vector types, with its sizes and alignments.
#pragma once
#pragma GCC system_header

// A component for make_uchar4 and its like. A GPU turns a float into a small integer by saturating
// to 32 bits and keeping the low ones, where C++ leaves the result undefined.
template <class T> struct wg_narrow {
    T value;

    template <class From> constexpr wg_narrow(From from) : value(static_cast<T>(from)) {}
    constexpr wg_narrow(float from)
        : value(__builtin_expect(is_usual(from), 1) ? T(int(from)) : convert(from))
    {
    }
    constexpr wg_narrow(double from) : value(convert(from)) {}

    // From 0 up to 2^31, told by one comparison of integers.
    static constexpr bool is_usual(float x) { return __builtin_bit_cast(unsigned, x) < 0x4f000000; }

    template <class Real> static constexpr T convert(Real x)
    {
        if (T(-1) < 0)
            return x >= Real(0x1p31) ? T(-1) : x > Real(-0x1p31) ? T(int(x)) : T(0);
        if (x >= Real(0x1p31))
            return x >= Real(0x1p32) ? T(-1) : T(int(x - Real(0x1p31)));
        return T(int(x > 0 ? x : 0));
    }
};

#define WG_VECTORS(name, T, Argument, get)                                                         \
    struct name##1 { T x; };                                                                       \
    struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                             \
    struct name##3 { T x, y, z; };                                                                 \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };                  \
    constexpr name##1 make_##name##1(Argument x) { return {x get}; }                               \
    constexpr name##2 make_##name##2(Argument x, Argument y) { return {x get, y get}; }            \
    constexpr name##3 make_##name##3(Argument x, Argument y, Argument z)                           \
    {                                                                                              \
        return {x get, y get, z get};                                                              \
    }                                                                                              \
    constexpr name##4 make_##name##4(Argument x, Argument y, Argument z, Argument w)               \
    {                                                                                              \
        return {x get, y get, z get, w get};                                                       \
    }
#define WG_SMALL_VECTORS(name, T) WG_VECTORS(name, T, wg_narrow<T>, .value)
#define WG_WIDE_VECTORS(name, T) WG_VECTORS(name, T, T, )

WG_SMALL_VECTORS(char, signed char)
WG_SMALL_VECTORS(uchar, unsigned char)
WG_SMALL_VECTORS(short, short)
WG_SMALL_VECTORS(ushort, unsigned short)
WG_WIDE_VECTORS(int, int)
WG_WIDE_VECTORS(uint, unsigned)
WG_WIDE_VECTORS(long, long)
WG_WIDE_VECTORS(ulong, unsigned long)
WG_WIDE_VECTORS(longlong, long long)
WG_WIDE_VECTORS(ulonglong, unsigned long long)
WG_WIDE_VECTORS(float, float)
WG_WIDE_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};

// The toolkit's own headers for all this are then skipped.
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
