// PNG, through libpng. It reports an error by jumping back to the last setjmp.
#include <errno.h>
#include <png.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "media/formats.h"
#include "media/media.h"

enum { BEST_DEFLATE_RATIO = 1032 };

static void on_error(png_structp png, png_const_charp message)
{
    WG_BAD_FILE(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static int orientation_of(png_structp png, png_infop info)
{
    png_uint_32 bytes = 0;
    png_bytep tags = NULL;
    if (!png_get_eXIf_1(png, info, &bytes, &tags))
        return 0;
    wg_text block = {0};
    wg_text_add_bytes(&block, "Exif\0", 6);
    wg_text_add_bytes(&block, (const char *)tags, bytes);
    int orientation = wg_exif_orientation((const unsigned char *)block.data, block.length);
    wg_text_free(&block);
    return orientation;
}

static bool read_picture(png_structp png, png_infop info, const wg_input *input, wg_array *picture,
                         wg_error *error)
{
    png_init_io(png, input->stream);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    size_t height = png_get_image_height(png, info);
    if (!wg_picture_set_size(picture, png_get_image_width(png, info), height, error))
        return false;
    if (png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO > input->bytes)
        return WG_BAD_FILE(error, WG_CUT_OFF);
    png_set_expand(png); // palettes, fewer than 8 bits, and a transparent colour
    png_set_swap(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture->scalar = png_get_bit_depth(png, info) == 16 ? WG_UINT16 : WG_UINT8;
    picture->channels = png_get_channels(png, info);
    if (!wg_array_alloc(picture, error))
        return false;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (png_bytep)picture->data + y * png_get_rowbytes(png, info), NULL);
    png_read_end(png, info);
    return wg_picture_turn_upright(picture, orientation_of(png, info), error);
}

static bool try_to_read(png_structp png, png_infop info, const wg_input *input, wg_array *picture,
                        wg_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return feof(input->stream) ? WG_BAD_FILE(error, WG_CUT_OFF)
                                   : WG_BAD_FILE(error, "the PNG is damaged: %s", error->message);
    return read_picture(png, info, input, picture, error);
}

bool wg_png_decode(const wg_input *input, wg_array *array, wg_error *error)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? try_to_read(png, info, input, array, error)
                   : WG_FAIL(error, WG_LACKING, "libpng did not start");
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

static void write_picture(png_structp png, png_infop info, const wg_array *rgba8,
                          unsigned char *scratch)
{
    int height = WG_MAX(rgba8->height, 1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (png_uint_32)rgba8->width, (png_uint_32)height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // One filter and no search for matches: most of a render's time would otherwise go here.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < height; y++)
        png_write_row(png, wg_picture_row(rgba8, y, scratch));
    png_write_end(png, NULL);
}

static bool try_to_write(png_structp png, png_infop info, FILE *stream, const wg_array *rgba8,
                         unsigned char *scratch, wg_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return WG_BAD_FILE(error, "cannot write it: %s",
                           ferror(stream) ? strerror(errno) : error->message);
    png_init_io(png, stream);
    write_picture(png, info, rgba8, scratch);
    return true;
}

bool wg_png_write(const char *path, const wg_array *rgba8, wg_error *error)
{
    wg_output output;
    if (!wg_output_open(&output, path, error))
        return false;
    unsigned char *scratch = wg_alloc(4 * (size_t)rgba8->width);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? try_to_write(png, info, output.stream, rgba8, scratch, error)
                   : WG_FAIL(error, WG_LACKING, "libpng did not start");
    png_destroy_write_struct(&png, &info);
    free(scratch);
    if (ok)
        return wg_output_commit(&output, error);
    wg_output_abandon(&output);
    wg_error_locate(error, (wg_place){.file = path});
    return false;
}
