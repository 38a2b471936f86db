// The toolkit's half types, and those of their functions that it writes only in PTX.
#pragma once
#pragma GCC system_header

#include_next <cuda_fp16.h>

#define WG_HALF_MATH(name, in_float)                                                               \
    inline __half h##name(__half x) { return __float2half(in_float(__half2float(x))); }            \
    inline __half2 h2##name(__half2 v) { return {h##name(v.x), h##name(v.y)}; }
WG_HALF_MATH(sqrt, sqrtf)
WG_HALF_MATH(rsqrt, rsqrtf)
WG_HALF_MATH(rcp, __frcp_rn)
WG_HALF_MATH(sin, sinf)
WG_HALF_MATH(cos, cosf)
WG_HALF_MATH(tanh, tanhf)
WG_HALF_MATH(exp, expf)
WG_HALF_MATH(exp2, exp2f)
WG_HALF_MATH(exp10, exp10f)
WG_HALF_MATH(log, logf)
WG_HALF_MATH(log2, log2f)
WG_HALF_MATH(log10, log10f)
WG_HALF_MATH(floor, floorf)
WG_HALF_MATH(ceil, ceilf)
WG_HALF_MATH(trunc, truncf)
WG_HALF_MATH(rint, rintf)

inline __half __hfma(__half a, __half b, __half c)
{
    return __double2half(double(__half2float(a)) * __half2float(b) + __half2float(c));
}

inline __half2 __hfma2(__half2 a, __half2 b, __half2 c)
{
    return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

WG_ATOMIC(atomicAdd, __half, WG_UPDATE(__hadd(old, value)))
WG_ATOMIC(atomicAdd, __half2, WG_UPDATE(__hadd2(old, value)))
