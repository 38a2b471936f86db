// CSV with just enough digits to read back exactly.
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "media/media.h"

static void add_value(wg_text *row, wg_scalar scalar, const unsigned char *at)
{
    if (scalar != WG_INT64 && scalar != WG_UINT64) {
        wg_text_add_number(row, wg_scalar_load(scalar, at), scalar != WG_FLOAT64);
        return;
    }
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    if (scalar == WG_INT64)
        wg_text_printf(row, "%" PRId64, (int64_t)bits);
    else
        wg_text_printf(row, "%" PRIu64, bits);
}

static void write_rows(FILE *stream, wg_array array)
{
    const unsigned char *bytes = array.data;
    wg_text element = {0};
    for (size_t i = 0, count = wg_array_count(&array); i < count && !ferror(stream); i++) {
        wg_text_clear(&element);
        for (int c = 0; c < array.channels; c++) {
            add_value(&element, array.scalar, bytes + wg_array_offset(&array, i, c));
            bool ends_row = c == array.channels - 1 && (i + 1) % (size_t)array.width == 0;
            wg_text_add(&element, ends_row ? "\n" : ",");
        }
        fputs(wg_text_string(&element), stream);
    }
    wg_text_free(&element);
}

bool wg_csv_write(const char *path, const wg_array *array, wg_error *error)
{
    if (strcmp(path, "-") == 0) {
        write_rows(stdout, wg_array_resolve(*array));
        return (fflush(stdout) == 0 && !ferror(stdout)) ||
               WG_FAIL(error, WG_BAD_SCENE, "cannot write the output: %s", strerror(errno));
    }
    wg_output output;
    if (!wg_output_open(&output, path, error))
        return false;
    write_rows(output.stream, wg_array_resolve(*array));
    return wg_output_commit(&output, error);
}
