// The functions that stand for one GPU instruction.
#pragma once
#pragma GCC system_header

template <class To, class From> To wg_bits(From from)
{
    static_assert(sizeof(To) == sizeof(From));
    To to;
    __builtin_memcpy(&to, &from, sizeof to);
    return to;
}

inline int __float_as_int(float x) { return wg_bits<int>(x); }
inline unsigned __float_as_uint(float x) { return wg_bits<unsigned>(x); }
inline float __int_as_float(int x) { return wg_bits<float>(x); }
inline float __uint_as_float(unsigned x) { return wg_bits<float>(x); }
inline long long __double_as_longlong(double x) { return wg_bits<long long>(x); }
inline double __longlong_as_double(long long x) { return wg_bits<double>(x); }
inline int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
inline int __double2loint(double x) { return __double_as_longlong(x); }
inline double __hiloint2double(int high, int low)
{
    return wg_bits<double>(uint64_t(high) << 32 | unsigned(low));
}

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned long long __brevll(unsigned long long x)
{
    x = (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
    x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
    return __builtin_bswap64((x & 0x0f0f0f0f0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0f));
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }
inline unsigned __fns(unsigned mask, unsigned base, int offset)
{
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    for (int step = offset > 0 ? 1 : -1; base < 32; base += step)
        if (mask >> base & 1 && (offset -= step) == 0)
            return base;
    return ~0u;
}

inline int __mul24(int a, int b) { return unsigned(a << 8 >> 8) * unsigned(b << 8 >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __mulhi(int a, int b) { return int64_t(a) * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) { return uint64_t(a) * b >> 32; }
inline long long __mul64hi(long long a, long long b) { return __int128_t(a) * b >> 64; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b)
{
    return __uint128_t(a) * b >> 64;
}
inline int __hadd(int a, int b) { return (int64_t(a) + b) >> 1; }
inline int __rhadd(int a, int b) { return (int64_t(a) + b + 1) >> 1; }
inline unsigned __uhadd(unsigned a, unsigned b) { return (uint64_t(a) + b) >> 1; }
inline unsigned __urhadd(unsigned a, unsigned b) { return (uint64_t(a) + b + 1) >> 1; }
inline unsigned __sad(int a, int b, unsigned sum) { return abs(int64_t(a) - b) + sum; }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return abs(int64_t(a) - b) + sum; }

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector)
{
    uint64_t bytes = uint64_t(high) << 32 | low;
    unsigned result = 0;
    for (int i = 0; i < 4; i++)
        result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 255) << 8 * i;
    return result;
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift)
{
    return (uint64_t(high) << 32 | low) << min(shift, 32u) >> 32;
}
inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift)
{
    return (uint64_t(high) << 32 | low) >> min(shift, 32u);
}
inline unsigned __funnelshift_l(unsigned l, unsigned h, unsigned n)
{
    return __funnelshift_lc(l, h, n & 31);
}
inline unsigned __funnelshift_r(unsigned l, unsigned h, unsigned n)
{
    return __funnelshift_rc(l, h, n & 31);
}

// Part `i` of a word that holds several small integers.
template <class Part> int wg_part(unsigned word, int i)
{
    return Part(word >> 8 * sizeof(Part) * i);
}

template <class A, class B> unsigned wg_dot(unsigned a, unsigned b, unsigned sum)
{
    for (int i = 0; i < int(4 / sizeof(A)); i++)
        sum += wg_part<A>(a, i) * wg_part<B>(b, i);
    return sum;
}
#define WG_DOTS(T, Byte, Short, Bytes)                                                             \
    inline T __dp4a(T a, T b, T sum) { return wg_dot<Byte, Byte>(a, b, sum); }                     \
    inline T __dp4a(Bytes a, Bytes b, T sum) { return __dp4a(wg_bits<T>(a), wg_bits<T>(b), sum); } \
    inline T __dp2a_lo(T a, T b, T sum) { return wg_dot<Short, Byte>(a, b, sum); }                 \
    inline T __dp2a_hi(T a, T b, T sum) { return wg_dot<Short, Byte>(a, b >> 16, sum); }
WG_DOTS(int, int8_t, int16_t, char4)
WG_DOTS(unsigned, uint8_t, uint16_t, uchar4)

template <class Part> int wg_saturate(int x)
{
    constexpr int span = 1 << 8 * sizeof(Part), least = Part(-1) < 0 ? -span / 2 : 0;
    return min(max(x, least), least + span - 1);
}

// An operation on each byte (NAME4) or half (NAME2) of two words. They are templates only so that
// a scene that does not use them does not pay for compiling them.
#define WG_PACKED_AS(name, Type, ...)                                                              \
    template <class Part = Type> unsigned name(unsigned x, unsigned y = 0)                         \
    {                                                                                              \
        unsigned result = 0, bits = 8 * sizeof(Part);                                              \
        for (unsigned i = 0; i < 32 / bits; i++) {                                                 \
            int a = wg_part<Part>(x, i), b = wg_part<Part>(y, i);                                  \
            result |= (unsigned(__VA_ARGS__) & ((1u << bits) - 1)) << bits * i;                    \
        }                                                                                          \
        return result;                                                                             \
    }
#define WG_PACKED(name, sign, ...)                                                                 \
    WG_PACKED_AS(name##4, sign char, __VA_ARGS__) WG_PACKED_AS(name##2, sign short, __VA_ARGS__)
#define WG_PACKED_BOTH(name, tail, ...)                                                            \
    WG_PACKED(name##s##tail, signed, __VA_ARGS__) WG_PACKED(name##u##tail, unsigned, __VA_ARGS__)
WG_PACKED(__vadd, signed, a + b)
WG_PACKED(__vsub, signed, a - b)
WG_PACKED(__vabs, signed, abs(a))
WG_PACKED(__vneg, signed, -a)
WG_PACKED(__vcmpeq, signed, -(a == b))
WG_PACKED(__vcmpne, signed, -(a != b))
WG_PACKED(__vhaddu, unsigned, (a + b) / 2)
WG_PACKED_BOTH(__vadd, s, wg_saturate<Part>(a + b))
WG_PACKED_BOTH(__vsub, s, wg_saturate<Part>(a - b))
WG_PACKED_BOTH(__vavg, , (a + b + (a + b >= 0)) >> 1)
WG_PACKED_BOTH(__vabsdiff, , abs(a - b))
WG_PACKED_BOTH(__vmin, , min(a, b))
WG_PACKED_BOTH(__vmax, , max(a, b))
WG_PACKED_BOTH(__vcmpgt, , -(a > b))
WG_PACKED_BOTH(__vcmpge, , -(a >= b))
WG_PACKED_BOTH(__vcmplt, , -(a < b))
WG_PACKED_BOTH(__vcmple, , -(a <= b))
template <class Byte = uint8_t> unsigned __vsadu4(unsigned a, unsigned b)
{
    return __dp4a(__vabsdiffu4<Byte>(a, b), 0x01010101u, 0u);
}

// The fast functions are the ordinary ones here, and so a little more exact than a GPU's.
inline float __sinf(float x) { return sinf(x); }
inline float __cosf(float x) { return cosf(x); }
inline float __tanf(float x) { return tanf(x); }
inline float __tanhf(float x) { return tanhf(x); }
inline float __expf(float x) { return expf(x); }
inline float __exp10f(float x) { return exp10f(x); }
inline float __logf(float x) { return logf(x); }
inline float __log2f(float x) { return log2f(x); }
inline float __log10f(float x) { return log10f(x); }
inline float __powf(float x, float y) { return exp2f(y * log2f(x)); }
inline void __sincosf(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
inline float __fdividef(float x, float y) { return x / y; }
inline float __frsqrt_rn(float x) { return rsqrt(double(x)); }
inline float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

// Rounding modes. `exact` is the result in a wider type.
enum wg_rounding { wg_rn, wg_rz, wg_ru, wg_rd };

template <class T, wg_rounding mode, class Wide> T wg_round(Wide exact)
{
    T nearest = exact;
    bool up = mode == wg_ru || (mode == wg_rz && exact < 0);
    if (mode == wg_rn || !(up ? nearest < exact : nearest > exact))
        return nearest;
    return nextafter(nearest, T(up ? INFINITY : -INFINITY));
}

// The error of the nearest sum tells on which side the exact one lies, however far apart a and b.
template <wg_rounding mode, class T, class Wide> T wg_add(Wide a, Wide b)
{
    Wide sum = a + b, part = sum - a, error = (a - (sum - part)) + (b - part);
    if (sum == 0 && mode == wg_rd)
        return -(-a - b);
    if (__builtin_isinf(sum))
        return sum;
    return wg_round<T, mode>(
        T(sum) == sum && error ? sum + (error > 0 == sum > 0 ? sum : -sum) * 0x1p-62L : sum);
}

// Out of range saturates. NaN gives 0 from float to 32 bits, and otherwise only the top bit.
template <class T, wg_rounding mode, class Real> T wg_to_integer(Real x)
{
    constexpr T top = T(1) << (8 * sizeof(T) - 1), least = T(-1) < 0 ? top : 0, most = ~least;
    if (x != x)
        return sizeof(T) + sizeof(Real) == 8 ? 0 : top;
    x = mode == wg_rn ? rint(x) : mode == wg_ru ? ceil(x) : mode == wg_rd ? floor(x) : x;
    return x <= Real(least) ? least : x >= Real(most) ? most : T(x);
}

// Keeps the compiler from fusing a product with the sum that follows it.
template <class T> T wg_unfused(T x)
{
    volatile T kept = x;
    return kept;
}

#define WG_ROUNDED(Result, name, m, arguments, ...)                                                \
    template <wg_rounding mode = wg_##m> Result name##_##m arguments { return __VA_ARGS__; }
#define WG_CONVERSIONS(m, Real, real, T, name)                                                     \
    WG_ROUNDED(T, __##real##2##name, m, (Real x), wg_to_integer<T, mode>(x))                       \
    WG_ROUNDED(Real, __##name##2##real, m, (T x), wg_round<Real, mode, long double>(x))
#define WG_ARITHMETIC(m, T, t)                                                                     \
    WG_ROUNDED(T, __##t##add, m, (T a, T b),                                                       \
               mode == wg_rn ? a + b : wg_add<mode, T, long double>(a, b))                         \
    WG_ROUNDED(T, __##t##sub, m, (T a, T b), __##t##add_##m<mode>(a, -b))                          \
    WG_ROUNDED(T, __##t##mul, m, (T a, T b),                                                       \
               mode == wg_rn ? wg_unfused(a * b) : wg_round<T, mode>((long double)a * b))          \
    WG_ROUNDED(T, __##t##div, m, (T a, T b),                                                       \
               mode == wg_rn ? a / b : wg_round<T, mode>((long double)a / b))                      \
    WG_ROUNDED(T, __##t##rcp, m, (T x), __##t##div_##m<mode>(1, x))                                \
    WG_ROUNDED(T, __##t##sqrt, m, (T x),                                                           \
               mode == wg_rn ? sqrt(x) : wg_round<T, mode>(__builtin_sqrtl(x)))                    \
    WG_CONVERSIONS(m, T, T, int, int)                                                              \
    WG_CONVERSIONS(m, T, T, unsigned, uint)                                                        \
    WG_CONVERSIONS(m, T, T, long long, ll)                                                         \
    WG_CONVERSIONS(m, T, T, unsigned long long, ull)
#define WG_MODE(m)                                                                                 \
    WG_ARITHMETIC(m, float, f)                                                                     \
    WG_ARITHMETIC(m, double, d)                                                                    \
    WG_ROUNDED(float, __double2float, m, (double x), wg_round<float, mode>(x))                     \
    WG_ROUNDED(float, __fmaf, m, (float a, float b, float c),                                      \
               mode == wg_rn ? fmaf(a, b, c) : wg_add<mode, float, long double>(double(a) * b, c))
WG_MODE(rn)
WG_MODE(rz)
WG_MODE(ru)
WG_MODE(rd)
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }

// There is one kind of cache here, so the hints are plain loads and stores.
#define WG_LOAD(name)                                                                              \
    template <class T> T name(const T *at) { return *at; }
#define WG_STORE(name)                                                                             \
    template <class T, class V> void name(T *at, V value) { *at = value; }
// clang-format off
WG_LOAD(__ldg) WG_LOAD(__ldca) WG_LOAD(__ldcg) WG_LOAD(__ldcs) WG_LOAD(__ldlu) WG_LOAD(__ldcv)
WG_STORE(__stwb) WG_STORE(__stcg) WG_STORE(__stcs) WG_STORE(__stwt)
    // clang-format on
