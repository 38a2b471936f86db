#include "base/array.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size;
    double least, most;
} scalars[] = {
    [WG_FLOAT32] = {"float", 4, 0, 0},
    [WG_FLOAT64] = {"double", 8, 0, 0},
    [WG_FLOAT16] = {"half", 2, 0, 0},
    [WG_UINT8] = {"unsigned char", 1, 0, UINT8_MAX},
    [WG_INT8] = {"char", 1, INT8_MIN, INT8_MAX},
    [WG_UINT16] = {"unsigned short", 2, 0, UINT16_MAX},
    [WG_INT16] = {"short", 2, INT16_MIN, INT16_MAX},
    [WG_UINT32] = {"unsigned", 4, 0, UINT32_MAX},
    [WG_INT32] = {"int", 4, INT32_MIN, INT32_MAX},
    [WG_UINT64] = {"unsigned long long", 8, 0, 0x1.fffffffffffffp63},
    [WG_INT64] = {"long long", 8, -0x1p63, 0x1.fffffffffffffp62},
    [WG_BOOL] = {"bool", 1, 0, 1},
};

typedef union {
    float f32;
    double f64;
    uint8_t u8;
    int8_t i8;
    uint16_t u16;
    int16_t i16;
    uint32_t u32;
    int32_t i32;
    uint64_t u64;
    int64_t i64;
} any_scalar;

size_t wg_scalar_size(wg_scalar scalar)
{
    return scalars[scalar].size;
}

const char *wg_scalar_name(wg_scalar scalar)
{
    return scalars[scalar].name;
}

bool wg_scalar_is_float(wg_scalar scalar)
{
    return scalar == WG_FLOAT32 || scalar == WG_FLOAT64 || scalar == WG_FLOAT16;
}

bool wg_scalar_is_wide_integer(wg_scalar scalar)
{
    return scalar == WG_INT64 || scalar == WG_UINT64;
}

static double from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 ? -size : size;
}

static uint16_t to_half(double value)
{
    int sign = signbit(value) ? 0x8000 : 0;
    double size = fabs(value);
    if (isnan(value) || size >= 65520)
        return (uint16_t)(sign | (isnan(value) ? 0x7E00 : 0x7C00));
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    // A fraction that rounds up to 2048 carries into the exponent, as it should.
    return (uint16_t)(sign | (((exponent + 14) << 10) + (int)rint(ldexp(size, 10 - exponent))));
}

double wg_scalar_load(wg_scalar scalar, const unsigned char *at)
{
    any_scalar v = {.u64 = 0};
    memcpy(&v, at, scalars[scalar].size);
    switch (scalar) {
    case WG_FLOAT32:
        return v.f32;
    case WG_FLOAT64:
        return v.f64;
    case WG_FLOAT16:
        return from_half(v.u16);
    case WG_INT8:
        return v.i8;
    case WG_INT16:
        return v.i16;
    case WG_INT32:
        return v.i32;
    case WG_INT64:
        return (double)v.i64;
    default:
        return (double)v.u64;
    }
}

void wg_scalar_store(wg_scalar scalar, unsigned char *at, double value)
{
    any_scalar v = {.u64 = 0};
    if (scalar == WG_FLOAT32) {
        v.f32 = (float)value;
    } else if (scalar == WG_FLOAT64) {
        v.f64 = value;
    } else if (scalar == WG_FLOAT16) {
        v.u16 = to_half(value);
    } else if (scalar == WG_BOOL) {
        v.u8 = value != 0;
    } else if (!isnan(value)) {
        // CUDA machines are little-endian, so a narrow integer is the start of a wide one.
        double held = fmin(fmax(value, scalars[scalar].least), scalars[scalar].most);
        v.u64 = held < 0 ? (uint64_t)(int64_t)held : (uint64_t)held;
    }
    memcpy(at, &v, scalars[scalar].size);
}

wg_array wg_array_resolve(wg_array array)
{
    array.height = WG_MAX(array.height, 1);
    array.depth = WG_MAX(array.depth, 1);
    array.channels = WG_MAX(array.channels, 1);
    if (!array.stride)
        array.stride = scalars[array.scalar].size * (array.planar ? 1 : (size_t)array.channels);
    if (!array.pitch)
        array.pitch = array.stride * (size_t)array.width;
    return array;
}

size_t wg_array_count(const wg_array *array)
{
    return (size_t)array->width * (size_t)WG_MAX(array->height, 1) *
           (size_t)WG_MAX(array->depth, 1);
}

static size_t plane_bytes(const wg_array *resolved)
{
    return resolved->pitch * (size_t)resolved->height * (size_t)resolved->depth;
}

size_t wg_array_bytes(const wg_array *array)
{
    wg_array a = wg_array_resolve(*array);
    return plane_bytes(&a) * (a.planar ? (size_t)a.channels : 1);
}

bool wg_array_is_packed(const wg_array *array)
{
    wg_array packed = *array;
    packed.stride = packed.pitch = 0;
    return wg_array_same_layout(array, &packed);
}

bool wg_array_same_layout(const wg_array *a, const wg_array *b)
{
    wg_array p = wg_array_resolve(*a), q = wg_array_resolve(*b);
    return p.width == q.width && p.height == q.height && p.depth == q.depth &&
           p.scalar == q.scalar && p.channels == q.channels && p.pitch == q.pitch &&
           p.stride == q.stride && p.planar == q.planar && p.bgr == q.bgr &&
           p.bottom_up == q.bottom_up;
}

size_t wg_array_offset(const wg_array *array, size_t index, int channel)
{
    wg_array a = wg_array_resolve(*array);
    size_t width = (size_t)a.width;
    return index / width * a.pitch + index % width * a.stride +
           (size_t)channel * (a.planar ? plane_bytes(&a) : scalars[a.scalar].size);
}

double wg_array_get(const wg_array *array, size_t index, int channel)
{
    const unsigned char *bytes = array->data;
    return wg_scalar_load(array->scalar, bytes + wg_array_offset(array, index, channel));
}

void wg_array_put(const wg_array *array, size_t index, int channel, double value)
{
    unsigned char *bytes = array->data;
    wg_scalar_store(array->scalar, bytes + wg_array_offset(array, index, channel), value);
}

static int smallest_first(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

void wg_sort_doubles(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, smallest_first);
}

bool wg_array_alloc(wg_array *array, wg_error *error)
{
    size_t bytes = wg_array_bytes(array);
    array->data = calloc(1, WG_MAX(bytes, 1));
    return array->data || WG_FAIL(error, WG_LACKING, "out of memory for %zu MiB", bytes >> 20);
}
