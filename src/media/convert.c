// From what a file holds to what a buffer or texture asks for.
#include <limits.h>
#include <math.h>
#include <string.h>

#include "media/formats.h"
#include "media/media.h"

enum { ALPHA = 3 };

// The value that means white, or 0 for a type that keeps whatever was stored.
static double white_of(wg_scalar scalar)
{
    static const double whites[] = {
        [WG_FLOAT32] = 1,       [WG_FLOAT64] = 1,     [WG_FLOAT16] = 1,
        [WG_UINT8] = UINT8_MAX, [WG_INT8] = INT8_MAX, [WG_UINT16] = UINT16_MAX,
        [WG_INT16] = INT16_MAX, [WG_BOOL] = 1};
    return whites[scalar];
}

// The channel that holds red, green, blue or ALPHA, or -1.
static int channel_for(const wg_array *picture, int role)
{
    if (role == ALPHA)
        return picture->channels % 2 == 0 ? picture->channels - 1 : -1;
    return picture->channels < 3 ? 0 : picture->bgr ? 2 - role : role;
}

// One channel of one row.
typedef struct {
    unsigned char *first; // NULL for a missing alpha
    size_t stride;
    wg_scalar scalar;
} lane;

static lane lane_of(const wg_array *picture, size_t row, int role)
{
    int channel = channel_for(picture, role);
    lane found = {.stride = picture->stride, .scalar = picture->scalar};
    if (channel >= 0)
        found.first = (unsigned char *)picture->data +
                      wg_array_offset(picture, row * (size_t)picture->width, channel);
    return found;
}

static double load(lane from, size_t x)
{
    return wg_scalar_load(from.scalar, from.first + x * from.stride);
}

static void store(lane to, size_t x, double value, double white)
{
    if (white_of(to.scalar) != 0)
        value = value * white_of(to.scalar) / white;
    wg_scalar_store(to.scalar, to.first + x * to.stride,
                    wg_scalar_is_float(to.scalar) ? value : floor(value + 0.5));
}

static void convert_lane(lane from, lane to, size_t width, double white)
{
    if (!to.first)
        return;
    if (from.scalar == WG_UINT8 && to.scalar == WG_UINT8) // the usual case, and it must be quick
        for (size_t x = 0; x < width; x++)
            to.first[x * to.stride] = from.first ? from.first[x * from.stride] : UINT8_MAX;
    else
        for (size_t x = 0; x < width; x++)
            store(to, x, from.first ? load(from, x) : white, white);
}

static void convert_row(const wg_array *from, const wg_array *to, size_t row)
{
    size_t width = (size_t)from->width;
    double white = fmax(white_of(from->scalar), 1);
    lane rgb[3] = {lane_of(from, row, 0), lane_of(from, row, 1), lane_of(from, row, 2)};
    if (from->channels >= 3 && to->channels < 3) {
        lane grey = lane_of(to, row, 0);
        for (size_t x = 0; x < width; x++) {
            double sum = 299 * load(rgb[0], x) + 587 * load(rgb[1], x) + 114 * load(rgb[2], x);
            store(grey, x, sum / 1000, white);
        }
    } else {
        for (int role = 0; role < (to->channels < 3 ? 1 : 3); role++)
            convert_lane(rgb[role], lane_of(to, row, role), width, white);
    }
    convert_lane(lane_of(from, row, ALPHA), lane_of(to, row, ALPHA), width, white);
}

static bool convert_picture(const wg_array *from, wg_array *to, wg_error *error)
{
    if (to->channels > 4)
        return WG_BAD_FILE(error, "a picture cannot fill elements of %d channels", to->channels);
    if (!wg_array_alloc(to, error))
        return false;
    wg_array target = wg_array_resolve(*to);
    for (size_t row = 0; row < (size_t)from->height * (size_t)from->depth; row++)
        convert_row(from, &target, row);
    return true;
}

// Channels are a last axis of their own, as NumPy has them, or side by side in a row, as in a CSV.
static bool regroup(const wg_array *from, wg_array *to, wg_error *error)
{
    if (from->channels == to->channels)
        return true;
    size_t row = (size_t)from->width * (size_t)from->channels, channels = (size_t)to->channels;
    if ((from->channels > 1 && channels > 1) || row % channels || row / channels > INT_MAX)
        return WG_BAD_FILE(error, "%s of %zu values cannot fill elements of %zu channels",
                           from->channels > 1 ? "elements" : "rows",
                           from->channels > 1 ? (size_t)from->channels : row, channels);
    to->width = (int)(row / channels);
    if (to->width == 1) {
        to->width = from->height;
        to->height = from->depth;
        to->depth = 1;
    }
    return true;
}

// False if the value changes by more than a float's rounding.
static bool copy_number(wg_scalar from, const unsigned char *source, wg_scalar to,
                        unsigned char *target)
{
    // A double would lose digits of these.
    if (from == to || (wg_scalar_is_wide_integer(from) && wg_scalar_is_wide_integer(to))) {
        memcpy(target, source, wg_scalar_size(to));
        return from == to || wg_scalar_load(WG_INT64, source) >= 0;
    }
    double value = wg_scalar_load(from, source);
    wg_scalar_store(to, target, value);
    double held = wg_scalar_load(to, target);
    return wg_scalar_is_float(to) ? isfinite(held) || !isfinite(value) : held == value;
}

static const unsigned char *nth_value(const wg_array *array, size_t n, bool in_order)
{
    size_t channels = (size_t)array->channels;
    return (const unsigned char *)array->data +
           (in_order ? n * wg_scalar_size(array->scalar)
                     : wg_array_offset(array, n / channels, (int)(n % channels)));
}

static bool convert_numbers(const wg_array *from, wg_array *to, wg_error *error)
{
    if (!regroup(from, to, error) || !wg_array_alloc(to, error))
        return false;
    bool in_order = wg_array_is_packed(from) && !from->planar && !to->planar;
    if (in_order && from->scalar == to->scalar) {
        memcpy(to->data, from->data, wg_array_bytes(to));
        return true;
    }
    size_t row = (size_t)from->width * (size_t)from->channels;
    for (size_t n = 0, count = wg_array_count(to) * (size_t)to->channels; n < count; n++) {
        const unsigned char *source = nth_value(from, n, in_order);
        if (!copy_number(from->scalar, source, to->scalar,
                         (unsigned char *)nth_value(to, n, in_order)))
            return WG_BAD_FILE(error, "value %zu of row %zu is %.15g, which '%s' cannot hold",
                               n % row + 1, n / row + 1, wg_scalar_load(from->scalar, source),
                               wg_scalar_name(to->scalar));
    }
    return true;
}

bool wg_media_convert(const wg_array *from, bool is_picture, wg_array *to, wg_error *error)
{
    wg_array source = wg_array_resolve(*from);
    wg_array made = {.width = source.width,
                     .height = source.height,
                     .depth = source.depth,
                     .scalar = to->scalar,
                     .channels = WG_MAX(to->channels, 1),
                     .planar = to->planar,
                     .bgr = to->bgr,
                     .bottom_up = source.bottom_up};
    if (!(is_picture ? convert_picture : convert_numbers)(&source, &made, error)) {
        free(made.data);
        return false;
    }
    *to = made;
    return true;
}
