// PGM and PPM, as text (P2, P3) or binary (P5, P6).
#include <ctype.h>

#include "media/formats.h"

// The next character, with a comment counted as its line's end.
static int next_character(FILE *stream)
{
    int c = getc_unlocked(stream);
    if (c == '#')
        while (c != '\n' && c != '\r' && c != EOF)
            c = getc_unlocked(stream);
    return c;
}

// Takes the one space after the number too.
static bool read_number(FILE *stream, const char *what, size_t *number, wg_error *error)
{
    int c = next_character(stream);
    while (isspace(c))
        c = next_character(stream);
    if (c == EOF)
        return WG_BAD_FILE(error, WG_CUT_OFF ": %s is missing", what);
    for (*number = 0; isdigit(c) && *number <= UINT32_MAX; c = next_character(stream))
        *number = *number * 10 + (size_t)(c - '0');
    return c == EOF || isspace(c) ||
           WG_BAD_FILE(error, "%s, near byte %lld, is not a whole number of a usable size", what,
                       (long long)ftello(stream));
}

static bool check_sample(size_t sample, size_t most, wg_error *error)
{
    return sample <= most ||
           WG_BAD_FILE(error, "a sample is %zu, but the header gives %zu as the most", sample,
                       most);
}

static bool read_text(const wg_input *input, wg_array *picture, size_t most, wg_error *error)
{
    size_t count = wg_array_count(picture) * (size_t)picture->channels;
    if (!wg_input_holds(input, 2.0 * (double)count - 1, error) || !wg_array_alloc(picture, error))
        return false;
    unsigned char *to = picture->data;
    for (size_t i = 0, sample = 0; i < count; i++, to += wg_scalar_size(picture->scalar)) {
        if (!read_number(input->stream, "a sample", &sample, error) ||
            !check_sample(sample, most, error))
            return false;
        wg_scalar_store(picture->scalar, to, (double)sample);
    }
    return true;
}

static bool read_binary(const wg_input *input, wg_array *picture, wg_error *error)
{
    // A program on Windows may have ended the header with CR LF.
    off_t start = ftello(input->stream);
    bool one_spare = input->bytes - (size_t)start == wg_array_bytes(picture) + 1;
    fseeko(input->stream, start - 1, SEEK_SET);
    bool crlf = one_spare && getc(input->stream) == '\r' && getc(input->stream) == '\n';
    fseeko(input->stream, start + crlf, SEEK_SET);
    return wg_input_read_array(input, picture, true, error);
}

// The header's greatest value means white, as the type's does in every other picture.
static bool stretch(const wg_array *picture, size_t most, wg_error *error)
{
    size_t white = picture->scalar == WG_UINT8 ? UINT8_MAX : UINT16_MAX;
    unsigned char *at = picture->data, *end = at + wg_array_bytes(picture);
    for (; most != white && at < end; at += wg_scalar_size(picture->scalar)) {
        size_t sample = (size_t)wg_scalar_load(picture->scalar, at);
        if (!check_sample(sample, most, error))
            return false;
        wg_scalar_store(picture->scalar, at, (double)(sample * white) / (double)most + 0.5);
    }
    return true;
}

bool wg_pnm_decode(const wg_input *input, wg_array *array, wg_error *error)
{
    FILE *stream = input->stream;
    int kind = getc(stream) == 'P' ? getc(stream) - '0' : 0;
    if (kind != 2 && kind != 3 && kind != 5 && kind != 6)
        return WG_BAD_FILE(error, "only P2, P3, P5 and P6 are read; save it as PGM, PPM or PNG");
    size_t width = 0, height = 0, most = 0;
    if (!read_number(stream, "the width", &width, error) ||
        !read_number(stream, "the height", &height, error) ||
        !wg_picture_set_size(array, width, height, error) ||
        !read_number(stream, "the greatest value", &most, error))
        return false;
    if (most == 0 || most > UINT16_MAX)
        return WG_BAD_FILE(error, "the greatest value is %zu; it must be from 1 to 65535", most);
    array->scalar = most > UINT8_MAX ? WG_UINT16 : WG_UINT8;
    array->channels = kind % 3 == 0 ? 3 : 1;
    bool ok = kind <= 3 ? read_text(input, array, most, error) : read_binary(input, array, error);
    return ok && stretch(array, most, error);
}
