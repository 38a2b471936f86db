// JPEG, through libjpeg. Its errors jump back to try_to_read.
#include "media/formats.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <string.h>

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handlers;
    jmp_buf escape;
    wg_error *error;
} reader;

static void on_error(j_common_ptr jpeg)
{
    reader *self = (reader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        WG_BAD_FILE(self->error, WG_CUT_OFF);
    else
        WG_BAD_FILE(self->error, "cannot read this JPEG: %s", message);
    longjmp(self->escape, 1);
}

// Of missing pixels libjpeg only warns, and then makes them up.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        on_error(jpeg);
}

static int orientation_of(const struct jpeg_decompress_struct *jpeg)
{
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > 6 && memcmp(marker->data, "Exif", 5) == 0)
            return wg_exif_orientation(marker->data, marker->data_length);
    return 0;
}

// Adobe's programs store 255 for no ink, and the others follow them.
static void cmyk_to_rgb(wg_array *picture)
{
    unsigned char *bytes = picture->data;
    size_t count = wg_array_count(picture);
    for (size_t i = 0; i < count; i++) {
        int unblackened = bytes[4 * i + 3];
        for (size_t c = 0; c < 3; c++)
            bytes[3 * i + c] = (unsigned char)((bytes[4 * i + c] * unblackened + 127) / 255);
    }
    picture->channels = 3;
}

static bool read_picture(j_decompress_ptr jpeg, FILE *stream, wg_array *picture, wg_error *error)
{
    jpeg_create_decompress(jpeg);
    jpeg_stdio_src(jpeg, stream);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    if (!wg_picture_set_size(picture, jpeg->image_width, jpeg->image_height, error))
        return false;
    if (jpeg->out_color_space == JCS_UNKNOWN)
        return WG_BAD_FILE(error, "a JPEG of %d channels is neither grey, colour nor CMYK",
                           jpeg->num_components);
    jpeg_start_decompress(jpeg);
    picture->scalar = WG_UINT8;
    picture->channels = jpeg->output_components;
    if (!wg_array_alloc(picture, error))
        return false;
    size_t pitch = wg_array_resolve(*picture).pitch;
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = (JSAMPROW)picture->data + jpeg->output_scanline * pitch;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (jpeg->out_color_space == JCS_CMYK)
        cmyk_to_rgb(picture);
    return wg_picture_turn_upright(picture, orientation_of(jpeg), error);
}

static bool try_to_read(reader *self, FILE *stream, wg_array *picture)
{
    if (setjmp(self->escape))
        return false;
    return read_picture(&self->jpeg, stream, picture, self->error);
}

bool wg_jpeg_decode(const wg_input *input, wg_array *array, wg_error *error)
{
    reader self = {.error = error};
    self.jpeg.err = jpeg_std_error(&self.handlers);
    self.handlers.error_exit = on_error;
    self.handlers.emit_message = on_message;
    bool ok = try_to_read(&self, input->stream, array);
    jpeg_destroy_decompress(&self.jpeg);
    return ok;
}
