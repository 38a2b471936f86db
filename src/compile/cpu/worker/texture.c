// The texture unit, with the hardware's fixed-point arithmetic as tests/recorded shows it: a
// normalized coordinate keeps 21 fraction bits, a position in texels 8, and so does each weight.
#include <math.h>
#include <string.h>

#include "compile/cpu/worker/worker.h"
#include "device/cpu/shared.h"

#define INLINE static inline __attribute__((always_inline))

typedef float reals __attribute__((vector_size(16)));
typedef int integers __attribute__((vector_size(16)));

enum { OUTSIDE = -1, ONE = 256 };

// The two texels along one axis that a coordinate lies between, and the share of the second.
typedef struct {
    int index[2];
    int weight; // of ONE
} span;

static const wg_cpu_texture *texture_at(unsigned long long handle)
{
    return (const wg_cpu_texture *)(uintptr_t)handle; // NOLINT(performance-no-int-to-ptr): its type
}

static float half_value(int bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexpf((float)(fraction + 1024), exponent - 25)
                                : (float)fraction * 0x1p-24F;
    return bits & 0x8000 ? -size : size;
}

// The channels as stored, each widened to 32 bits.
INLINE integers load(const wg_cpu_texture *texture, size_t index)
{
    int count = texture->channels, bytes = texture->channel_bytes;
    const unsigned char *at = texture->texels + index * (size_t)(count * bytes);
    bool is_signed = texture->kind == WG_CPU_TEXEL_SIGNED;
    integers words = {0};
    if (count == 4 && bytes == 1 && !is_signed)
        return (integers){at[0], at[1], at[2], at[3]};
    if (count == 4 && bytes == 4)
        return *(const integers *)at;
    if (count == 1 && bytes == 4)
        return (integers){*(const int *)at};
    for (int i = 0; i < count; i++)
        words[i] = bytes == 4   ? ((const int *)at)[i]
                   : bytes == 2 ? (is_signed ? ((const short *)at)[i] : ((const uint16_t *)at)[i])
                                : (is_signed ? (signed char)at[i] : at[i]);
    return words;
}

// Integers keep their scale.
INLINE reals to_reals(const wg_cpu_texture *texture, integers words)
{
    if (texture->kind != WG_CPU_TEXEL_FLOAT)
        return __builtin_convertvector(words, reals);
    if (texture->channel_bytes == 4)
        return (reals)words;
    return (reals){half_value(words[0]), half_value(words[1]), half_value(words[2]),
                   half_value(words[3])};
}

INLINE wg_cpu_texel result(integers words)
{
    wg_cpu_texel texel;
    memcpy(&texel, &words, sizeof texel);
    return texel;
}

INLINE wg_cpu_texel normalize(const wg_cpu_texture *texture, reals value)
{
    if (texture->kind == WG_CPU_TEXEL_FLOAT)
        return result((integers)value);
    bool is_signed = texture->kind == WG_CPU_TEXEL_SIGNED;
    value /= (float)((1 << (8 * texture->channel_bytes - is_signed)) - 1);
    for (int i = 0; is_signed && i < 4; i++)
        value[i] = WG_MAX(value[i], -1);
    return result((integers)value);
}

INLINE integers read_texel(const wg_cpu_texture *texture, int x, int y, int z, const void *caller)
{
    if ((x | y | z) < 0)
        return (integers){0};
    size_t index = (size_t)x + (size_t)texture->size[0] * (size_t)(y + texture->size[1] * z);
    if (wg_worker_probes.texel_read)
        wg_worker_probes.texel_read((uintptr_t)texture, index, caller);
    return load(texture, index);
}

INLINE wg_cpu_texel point(const wg_cpu_texture *texture, int x, int y, int z, const void *caller)
{
    integers words = read_texel(texture, x, y, z, caller);
    bool as_stored = texture->kind != WG_CPU_TEXEL_FLOAT &&
                     (!texture->read_as_float || texture->channel_bytes == 4);
    return as_stored ? result(words) : normalize(texture, to_reals(texture, words));
}

INLINE int address(int64_t index, int size, wg_cpu_address mode)
{
    if (index >= 0 && index < size)
        return (int)index;
    if (mode == WG_CPU_BORDER)
        return OUTSIDE;
    if (mode == WG_CPU_CLAMP)
        return index < 0 ? 0 : size - 1;
    int period = mode == WG_CPU_WRAP ? size : 2 * size, folded = (int)(index % period);
    folded += folded < 0 ? period : 0;
    return folded < size ? folded : period - 1 - folded;
}

INLINE int64_t round_down(double x)
{
    int64_t whole = (int64_t)x;
    return whole - ((double)whole > x);
}

INLINE span locate(const wg_cpu_texture *texture, int axis, float coordinate)
{
    int size = texture->size[axis];
    wg_cpu_address mode = texture->address[axis];
    double x = coordinate;
    if (!(fabs(x) < 0x1p30))
        x = isnan(x) ? 0 : copysign(0x1p30, x);
    if (texture->normalized_coords)
        x = (double)round_down(x * 0x1p21) * 0x1p-21 * size;
    if (!texture->linear_filter)
        return (span){{address(round_down(x), size, mode)}, 0};
    int64_t fixed = round_down(x * ONE + 0.5) - ONE / 2, first = fixed >> 8;
    bool clamped = mode == WG_CPU_CLAMP && (first < 0 || first >= size - 1);
    return (span){{address(first, size, mode), address(first + 1, size, mode)},
                  clamped ? 0 : (int)(fixed & 255)};
}

INLINE reals blend(const wg_cpu_texture *texture, const span spans[3], int dimensions,
                   const void *caller)
{
    reals sum = {0};
#pragma GCC unroll 8
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        int weight = ONE, at[3] = {0};
        // The whole is shared out along z, then x, then y, and rounded each time.
#pragma GCC unroll 3
        for (int step = 0; step < dimensions; step++) {
            int axis = dimensions == 3 ? (step + 2) % 3 : step, side = corner >> axis & 1;
            int share = (weight * spans[axis].weight + ONE / 2) >> 8;
            weight = side ? share : weight - share;
            at[axis] = spans[axis].index[side];
        }
        if (weight)
            sum += to_reals(texture, read_texel(texture, at[0], at[1], at[2], caller)) *
                   ((float)weight / ONE);
    }
    return sum;
}

INLINE wg_cpu_texel sample(const wg_cpu_texture *texture, const float at[3], int dimensions,
                           const void *caller)
{
    span spans[3] = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < dimensions; axis++)
        spans[axis] = locate(texture, axis, at[axis]);
    if (texture->linear_filter)
        return normalize(texture, blend(texture, spans, dimensions, caller));
    return point(texture, spans[0].index[0], spans[1].index[0], spans[2].index[0], caller);
}

wg_cpu_texel wg_cpu_sample(unsigned long long handle, float x, float y, float z)
{
    const wg_cpu_texture *texture = texture_at(handle);
    const void *caller = __builtin_return_address(0);
    const float at[3] = {x, y, z};
    // A constant count lets the compiler unroll a version for each.
    return texture->dimensions == 2   ? sample(texture, at, 2, caller)
           : texture->dimensions == 3 ? sample(texture, at, 3, caller)
                                      : sample(texture, at, 1, caller);
}

wg_cpu_texel wg_cpu_fetch(unsigned long long handle, int index)
{
    const wg_cpu_texture *texture = texture_at(handle);
    return point(texture, address(index, texture->size[0], WG_CPU_BORDER), 0, 0,
                 __builtin_return_address(0));
}
