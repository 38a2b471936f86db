// CUDA's maths library, on top of the C library's.
#pragma once
#pragma GCC system_header

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_inf()
#define HUGE_VALF __builtin_inff()
#define FLT_MAX __FLT_MAX__
#define MAXFLOAT __FLT_MAX__
#define FLT_RADIX 2
#define FLT_MIN __FLT_MIN__
#define FLT_EPSILON __FLT_EPSILON__
#define FLT_DIG __FLT_DIG__
#define FLT_MANT_DIG __FLT_MANT_DIG__
#define DBL_MAX __DBL_MAX__
#define DBL_MIN __DBL_MIN__
#define DBL_EPSILON __DBL_EPSILON__
#define DBL_DIG __DBL_DIG__
#define DBL_MANT_DIG __DBL_MANT_DIG__

// `double` when all are plain numbers, so that sqrt(2) and pow(x, 2.0) find an overload and a
// scene's own vector types do not.
template <class T, bool = __is_class(T) || __is_union(T)> struct wg_number {
};
template <class T> struct wg_number<T, false> {
    using type = double;
};
template <class A, class B = A>
using wg_promoted = decltype(typename wg_number<A>::type() + typename wg_number<B>::type());

// Given NAME(double) and NAMEf(float), these add C++'s overloads.
#define WG_OVERLOAD_1(name)                                                                        \
    inline float name(float x) { return name##f(x); }                                              \
    template <class T, class = wg_promoted<T>> double name(T x, ...) { return name(double(x)); }
#define WG_OVERLOAD_2(name)                                                                        \
    inline float name(float x, float y) { return name##f(x, y); }                                  \
    template <class A, class B, class = wg_promoted<A, B>> double name(A x, B y, ...)              \
    {                                                                                              \
        return name(double(x), double(y));                                                         \
    }
#define WG_STD(name)                                                                               \
    namespace std                                                                                  \
    {                                                                                              \
    using ::name, ::name##f;                                                                       \
    }

#define WG_LIBM_1(name)                                                                            \
    extern "C" double name(double) noexcept;                                                       \
    extern "C" float name##f(float) noexcept;                                                      \
    WG_OVERLOAD_1(name) WG_STD(name)
#define WG_LIBM_2(name)                                                                            \
    extern "C" double name(double, double) noexcept;                                               \
    extern "C" float name##f(float, float) noexcept;                                               \
    WG_OVERLOAD_2(name) WG_STD(name)
// A function of x that the C library lacks, worked out in double.
#define WG_DERIVED_1(name, ...)                                                                    \
    inline double name(double x) { return __VA_ARGS__; }                                           \
    inline float name##f(float x) { return name(double(x)); }                                      \
    inline float name(float x) { return name##f(x); }

// clang-format off
WG_LIBM_1(sin) WG_LIBM_1(cos) WG_LIBM_1(tan) WG_LIBM_1(asin) WG_LIBM_1(acos) WG_LIBM_1(atan)
WG_LIBM_1(sinh) WG_LIBM_1(cosh) WG_LIBM_1(tanh) WG_LIBM_1(asinh) WG_LIBM_1(acosh) WG_LIBM_1(atanh)
WG_LIBM_1(exp) WG_LIBM_1(exp2) WG_LIBM_1(exp10) WG_LIBM_1(expm1)
WG_LIBM_1(log) WG_LIBM_1(log2) WG_LIBM_1(log10) WG_LIBM_1(log1p) WG_LIBM_1(logb)
WG_LIBM_1(sqrt) WG_LIBM_1(cbrt) WG_LIBM_1(fabs) WG_LIBM_1(erf) WG_LIBM_1(erfc)
WG_LIBM_1(floor) WG_LIBM_1(ceil) WG_LIBM_1(trunc) WG_LIBM_1(round) WG_LIBM_1(rint)
WG_LIBM_1(nearbyint) WG_LIBM_1(tgamma) WG_LIBM_1(lgamma)
WG_LIBM_1(j0) WG_LIBM_1(j1) WG_LIBM_1(y0) WG_LIBM_1(y1)
WG_LIBM_2(atan2) WG_LIBM_2(pow) WG_LIBM_2(hypot) WG_LIBM_2(fmod) WG_LIBM_2(remainder)
WG_LIBM_2(copysign) WG_LIBM_2(fdim) WG_LIBM_2(nextafter)
// clang-format on

#define WG_LIBM_OTHERS(T, f)                                                                       \
    extern "C" {                                                                                   \
    T fma##f(T, T, T) noexcept, ldexp##f(T, int) noexcept, scalbn##f(T, int) noexcept;             \
    T frexp##f(T, int *) noexcept, modf##f(T, T *) noexcept, remquo##f(T, T, int *) noexcept;      \
    T jn##f(int, T) noexcept, yn##f(int, T) noexcept, nan##f(const char *) noexcept;               \
    long lrint##f(T) noexcept, lround##f(T) noexcept;                                              \
    long long llrint##f(T) noexcept, llround##f(T) noexcept;                                       \
    int ilogb##f(T) noexcept;                                                                      \
    }                                                                                              \
    /* The C library's would be calls. A NaN loses to a number. */                                 \
    inline T fmin##f(T a, T b)                                                                     \
    {                                                                                              \
        T least = a < b ? a : b;                                                                   \
        return b != b ? a : least;                                                                 \
    }                                                                                              \
    inline T fmax##f(T a, T b)                                                                     \
    {                                                                                              \
        T most = a > b ? a : b;                                                                    \
        return b != b ? a : most;                                                                  \
    }                                                                                              \
    inline T rsqrt##f(T x) { return 1 / sqrt(x); }                                                 \
    inline T rhypot##f(T x, T y) { return 1 / hypot(x, y); }                                       \
    inline T norm3d##f(T x, T y, T z) { return hypot(hypot(x, y), z); }                            \
    inline T norm4d##f(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }             \
    inline T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }                          \
    inline T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f(x, y, z, w); }                  \
    inline T norm##f(int n, const T *v) { return n ? hypot(*v, norm##f(n - 1, v + 1)) : 0; }       \
    inline T rnorm##f(int n, const T *v) { return 1 / norm##f(n, v); }                             \
    inline void sincos##f(T x, T *sine, T *cosine) { *sine = sin(x), *cosine = cos(x); }           \
    inline T abs(T x) { return fabs(x); }                                                          \
    inline bool isnan(T x) { return __builtin_isnan(x); }                                          \
    inline bool isinf(T x) { return __builtin_isinf(x); }                                          \
    inline bool isfinite(T x) { return __builtin_isfinite(x); }                                    \
    inline bool signbit(T x) { return __builtin_signbit(x); }
                                        WG_LIBM_OTHERS(double, ) WG_LIBM_OTHERS(float, f)
                                            WG_OVERLOAD_1(rsqrt) WG_OVERLOAD_2(fmin)
                                                WG_OVERLOAD_2(fmax)

#define WG_FOR_ANY_NUMBER(name)                                                                    \
    template <class T, class = wg_promoted<T>> auto name(T x, ...) { return name(double(x)); }
                                                    WG_FOR_ANY_NUMBER(isnan)
                                                        WG_FOR_ANY_NUMBER(isinf)
                                                            WG_FOR_ANY_NUMBER(isfinite)
                                                                WG_FOR_ANY_NUMBER(signbit)

                                                                    inline float pow(float x, int n)
{
    return powf(x, n);
}
inline float fma(float x, float y, float z) { return fmaf(x, y, z); }
inline float ldexp(float x, int n) { return ldexpf(x, n); }
inline float scalbn(float x, int n) { return scalbnf(x, n); }
inline float frexp(float x, int *n) { return frexpf(x, n); }
inline float modf(float x, float *whole) { return modff(x, whole); }
inline void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
inline float fdividef(float x, float y) { return x / y; }

// Newton's method on the logarithm, which stays straight far into the tail.
inline double wg_erfcinv(double y)
{
    if (y > 1)
        return -wg_erfcinv(2 - y);
    if (!(y > 0))
        return y == 0 ? INFINITY : NAN;
    double x = sqrt(-log(y));
    for (int step = 0; step < 8; step++)
        x += log(erfc(x) / y) * erfc(x) * exp(x * x) / M_2_SQRTPI;
    return x;
}

inline double wg_erfinv(double y)
{
    if (fabs(y) > 0.5)
        return copysign(wg_erfcinv(1 - fabs(y)), y);
    double x = y;
    for (int step = 0; step < 6; step++)
        x -= (erf(x) - y) * exp(x * x) / M_2_SQRTPI;
    return x;
}

// Whole turns come off first, so that multiples of a half give exact zeros.
inline double wg_sinpi(double x)
{
    double turn = remainder(x, 2.0);
    return sin(M_PI * (fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn));
}

WG_DERIVED_1(sinpi, wg_sinpi(x))
WG_DERIVED_1(cospi, wg_sinpi(0.5 - fabs(remainder(x, 2.0))))
WG_DERIVED_1(rcbrt, 1 / cbrt(x))
WG_DERIVED_1(erfinv, wg_erfinv(x))
WG_DERIVED_1(erfcinv, wg_erfcinv(x))
WG_DERIVED_1(erfcx, x < 25 ? exp(x * x) * erfc(x) : M_2_SQRTPI / 2 / (x + 0.5 / (x + 1 / x)))
WG_DERIVED_1(normcdf, erfc(-x *M_SQRT1_2) / 2)
WG_DERIVED_1(normcdfinv, -M_SQRT2 *wg_erfcinv(2 * x))
inline void sincospi(double x, double *s, double *c) { *s = sinpi(x), *c = cospi(x); }
inline void sincospif(float x, float *s, float *c) { *s = sinpif(x), *c = cospif(x); }
inline void sincospi(float x, float *s, float *c) { sincospif(x, s, c); }

#define WG_MIN_MAX(Result, A, B)                                                                   \
    inline Result min(A a, B b) { return (Result)a < (Result)b ? a : b; }                          \
    inline Result max(A a, B b) { return (Result)a > (Result)b ? a : b; }
#define WG_INTEGER_MATH(T)                                                                         \
    WG_MIN_MAX(T, T, T)                                                                            \
    WG_MIN_MAX(unsigned T, unsigned T, unsigned T)                                                 \
    WG_MIN_MAX(unsigned T, T, unsigned T)                                                          \
    WG_MIN_MAX(unsigned T, unsigned T, T)                                                          \
    inline T abs(T x) { return x < 0 ? -(unsigned T)x : x; }
WG_INTEGER_MATH(int)
WG_INTEGER_MATH(long)
WG_INTEGER_MATH(long long)
inline long labs(long x) { return abs(x); }
inline long long llabs(long long x) { return abs(x); }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
inline long long llmin(long long a, long long b) { return min(a, b); }
inline long long llmax(long long a, long long b) { return max(a, b); }
inline unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
inline unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

#define WG_REAL_MIN_MAX(Result, A, B)                                                              \
    inline Result min(A a, B b) { return fmin(Result(a), Result(b)); }                             \
    inline Result max(A a, B b) { return fmax(Result(a), Result(b)); }
WG_REAL_MIN_MAX(float, float, float)
WG_REAL_MIN_MAX(double, double, double)
WG_REAL_MIN_MAX(double, float, double)
WG_REAL_MIN_MAX(double, double, float)
