// Opens a file and picks its reader.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "media/formats.h"
#include "media/media.h"

typedef struct {
    const char *name, *start, *endings[3];
    wg_decoder *decode; // NULL for a format that we only recognise
    bool is_picture;
} format;

static const format formats[] = {
    {"PNG", "\x89PNG", {".png"}, wg_png_decode, true},
    {"JPEG", "\xFF\xD8\xFF", {".jpg", ".jpeg"}, wg_jpeg_decode, true},
    {"PGM or PPM", "P", {".pgm", ".ppm", ".pnm"}, wg_pnm_decode, true},
    {"NPY", "\x93NUMPY", {".npy"}, wg_npy_decode, false},
    {"GIF", "GIF8", {".gif"}, NULL, true},
    {"WebP", "RIFF", {".webp"}, NULL, true},
    {"BMP, TIFF or HEIC", NULL, {".bmp", ".tiff", ".heic"}, NULL, true},
    {"Excel, ODS or NPZ", "PK\x03\x04", {".xlsx", ".xls", ".npz"}, NULL, false},
};
static const format csv = {.name = "CSV", .decode = wg_csv_decode};

static bool has_start(const format *candidate, const char *head)
{
    if (!candidate->start || !wg_starts_with(head, candidate->start))
        return false;
    return candidate->decode != wg_pnm_decode ||
           (strspn(head + 1, "123456") == 1 && strspn(head + 2, " \t\r\n#") > 0);
}

static bool has_ending(const format *candidate, const char *path)
{
    for (int i = 0; i < WG_COUNT(candidate->endings) && candidate->endings[i]; i++)
        if (wg_ends_with(path, candidate->endings[i]))
            return true;
    return false;
}

// The first bytes count for more than the name, but a CSV may start with any text.
static const format *choose_format(const wg_input *input, const char *path, wg_error *error)
{
    char head[8] = {0};
    if (pread(fileno(input->stream), head, sizeof head - 1, 0) < 0)
        head[0] = '\0';
    bool is_csv = wg_ends_with(path, ".csv") && head[0] == 'P' && head[1] != 'K';
    for (const format *known = formats; !is_csv && known < formats + WG_COUNT(formats); known++)
        if (has_start(known, head))
            return known;
    for (const format *known = formats; known < formats + WG_COUNT(formats); known++) {
        if (!has_ending(known, path))
            continue;
        if (!known->decode)
            return known;
        WG_BAD_FILE(error, "this is not a %s file, although it is named like one", known->name);
        return NULL;
    }
    return &csv;
}

static bool check_file(int file, size_t *bytes, wg_error *error)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return WG_BAD_FILE(error, "cannot open it: %s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return WG_BAD_FILE(error, "this is a %s, not a file",
                           S_ISDIR(status.st_mode) ? "folder" : "device or pipe");
    *bytes = (size_t)status.st_size;
    return *bytes > 0 || WG_BAD_FILE(error, "the file is empty");
}

static bool open_input(const char *path, wg_input *input, wg_error *error)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // opening a pipe would wait
    if (check_file(file, &input->bytes, error)) {
        input->stream = fdopen(file, "rb");
        if (input->stream)
            return true;
        WG_BAD_FILE(error, "cannot open it: %s", strerror(errno));
    }
    if (file >= 0)
        close(file);
    return false;
}

static bool finish(bool ok, const char *path, wg_input *input, wg_array *array, wg_error *error)
{
    if (input->stream)
        fclose(input->stream);
    if (ok)
        return true;
    free(array->data);
    array->data = NULL;
    wg_error_locate(error, (wg_place){path, error->line});
    return false;
}

static bool decode(const wg_input *input, const char *path, wg_array *array, bool *is_picture,
                   wg_error *error)
{
    const format *chosen = choose_format(input, path, error);
    if (!chosen)
        return false;
    *is_picture = chosen->is_picture;
    if (!chosen->decode)
        return WG_BAD_FILE(error, "%s files are not read; save it as %s", chosen->name,
                           chosen->is_picture ? "PNG or JPEG" : "CSV or NPY");
    if (!chosen->decode(input, array, error))
        return false;
    *array = wg_array_resolve(*array);
    array->stride = array->pitch = 0;
    return true;
}

bool wg_media_read(const char *path, wg_array *array, bool *is_picture, wg_error *error)
{
    wg_input input = {0};
    *array = (wg_array){0};
    bool ok = open_input(path, &input, error) && decode(&input, path, array, is_picture, error);
    return finish(ok, path, &input, array, error);
}

static bool read_raw(const wg_input *input, wg_array *array, wg_error *error)
{
    wg_array a = wg_array_resolve(*array);
    size_t element = wg_scalar_size(a.scalar) * (size_t)a.channels;
    double needed = (double)a.width * a.height * a.depth * (double)element;
    if (needed != (double)input->bytes)
        return WG_BAD_FILE(error,
                           "the file has %zu bytes, but %d x %d x %d elements of %zu byte%s need "
                           "%.0f; check the size and the type",
                           input->bytes, a.width, a.height, a.depth, element,
                           element == 1 ? "" : "s", needed);
    return wg_input_read_array(input, array, false, error);
}

bool wg_media_read_raw(const char *path, wg_array *array, wg_error *error)
{
    wg_input input = {0};
    array->data = NULL;
    array->stride = array->pitch = 0;
    bool ok = open_input(path, &input, error) && read_raw(&input, array, error);
    return finish(ok, path, &input, array, error);
}
