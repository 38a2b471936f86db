// What the picture formats share: the size limit, orientation and rows of pixels.
#include <assert.h>
#include <libexif/exif-data.h>
#include <string.h>

#include "media/formats.h"

enum { MOST_MEGAPIXELS = 256 }; // of 2^20, so that the largest canvas can be read back

bool wg_picture_set_size(wg_array *picture, size_t width, size_t height, wg_error *error)
{
    if (width == 0 || height == 0)
        return WG_BAD_FILE(error, "the picture is empty: %zu x %zu pixels", width, height);
    if (width > ((size_t)MOST_MEGAPIXELS << 20) / height)
        return WG_BAD_FILE(error,
                           "the picture is %zu x %zu, over the limit of %d megapixels; "
                           "scale it down",
                           width, height, MOST_MEGAPIXELS);
    picture->width = (int)width;
    picture->height = (int)height;
    return true;
}

int wg_exif_orientation(const unsigned char *block, size_t bytes)
{
    ExifData *exif = exif_data_new_from_data(block, (unsigned)bytes);
    if (!exif)
        return 0;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    bool usable = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2;
    int orientation = usable ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 0;
    exif_data_unref(exif);
    return orientation <= 8 ? orientation : 0;
}

bool wg_picture_turn_upright(wg_array *picture, int orientation, wg_error *error)
{
    if (orientation <= 1)
        return true;
    // What to do to the stored picture: mirror it, and then exchange its axes.
    static const struct {
        bool mirror_x, mirror_y, transpose;
    } turns[] = {[2] = {1, 0, 0}, [3] = {1, 1, 0}, [4] = {0, 1, 0}, [5] = {0, 0, 1},
                 [6] = {0, 1, 1}, [7] = {1, 1, 1}, [8] = {1, 0, 1}};
    bool transpose = turns[orientation].transpose;
    wg_array upright = *picture, stored = wg_array_resolve(*picture);
    upright.width = transpose ? stored.height : stored.width;
    upright.height = transpose ? stored.width : stored.height;
    if (!wg_array_alloc(&upright, error))
        return false;
    unsigned char *to = upright.data, *from = stored.data;
    for (int y = 0; y < upright.height; y++)
        for (int x = 0; x < upright.width; x++, to += stored.stride) {
            int u = transpose ? y : x, v = transpose ? x : y;
            u = turns[orientation].mirror_x ? stored.width - 1 - u : u;
            v = turns[orientation].mirror_y ? stored.height - 1 - v : v;
            memcpy(to, from + (size_t)v * stored.pitch + (size_t)u * stored.stride, stored.stride);
        }
    free(picture->data);
    *picture = upright;
    return true;
}

const unsigned char *wg_picture_row(const wg_array *rgba8, int y, unsigned char *scratch)
{
    wg_array a = wg_array_resolve(*rgba8);
    assert(a.scalar == WG_UINT8);
    const unsigned char *row = a.data;
    row += (size_t)(a.bottom_up ? a.height - 1 - y : y) * a.pitch;
    if (a.stride == 4 && a.channels >= 3 && !a.planar && !a.bgr)
        return row;
    for (int c = 0; c < 3; c++) {
        const unsigned char *from =
            row + wg_array_offset(&a, 0, a.channels < 3 ? 0 : (a.bgr ? 2 - c : c));
        for (size_t x = 0; x < (size_t)a.width; x++)
            scratch[4 * x + (size_t)c] = from[x * a.stride];
    }
    return scratch;
}
