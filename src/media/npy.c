// NumPy's .npy: a Python dictionary as the header, and then the values.
#include <ctype.h>
#include <limits.h>
#include <string.h>

#include "base/file.h"
#include "media/formats.h"
#include "media/media.h"

enum { MOST_AXES = 4, MOST_CHANNELS = 4, MOST_HEADER_BYTES = 1 << 16, HEADER_ALIGNMENT = 64 };

static const char *const type_codes[] = {
    [WG_FLOAT32] = "f4", [WG_FLOAT64] = "f8", [WG_FLOAT16] = "f2", [WG_UINT8] = "u1",
    [WG_INT8] = "i1",    [WG_UINT16] = "u2",  [WG_INT16] = "i2",   [WG_UINT32] = "u4",
    [WG_INT32] = "i4",   [WG_UINT64] = "u8",  [WG_INT64] = "i8",   [WG_BOOL] = "b1"};

typedef struct {
    wg_scalar scalar;
    bool big_endian, fortran_order;
    int axes, shape[MOST_AXES]; // the slowest first, as NumPy has them
} header;

// What follows `'key':`, or "".
static const char *value_of(const char *dictionary, const char *key)
{
    const char *at = strstr(dictionary, key);
    at = at ? strchr(at, ':') : NULL;
    return at ? at + 1 + strspn(at + 1, " ") : "";
}

static bool parse_type(const char *text, header *head, wg_error *error)
{
    if (*text != '\'' && *text != '"')
        return WG_BAD_FILE(error, "the NPY header gives no plain type; save one array of numbers");
    const char *name = text + 1;
    size_t length = strcspn(name, "'\""), order = strspn(name, "<>|=");
    head->big_endian = *name == '>';
    for (int scalar = 0; scalar < WG_COUNT(type_codes); scalar++)
        if (length == order + 2 && wg_starts_with(name + order, type_codes[scalar])) {
            head->scalar = (wg_scalar)scalar;
            return true;
        }
    return WG_BAD_FILE(error,
                       "the type '%.*s' is not read; save real numbers, as with "
                       "a.astype('float32')",
                       (int)WG_MIN(length, 20), name);
}

static bool parse_shape(const char *text, header *head, wg_error *error)
{
    if (*text != '(')
        return WG_BAD_FILE(error, "the NPY header gives no shape");
    for (text += 1 + strspn(text + 1, " "); isdigit((unsigned char)*text);) {
        char *end;
        long long size = strtoll(text, &end, 10);
        if (size < 1 || size > INT_MAX)
            return WG_BAD_FILE(error, "an axis has %lld elements; it needs 1 to %d", size, INT_MAX);
        if (head->axes == MOST_AXES)
            return WG_BAD_FILE(error, "the array has more than %d dimensions", MOST_AXES);
        head->shape[head->axes++] = (int)size;
        text = end + strspn(end, "L, ");
    }
    return *text == ')' || WG_BAD_FILE(error, "the shape in the NPY header is damaged");
}

static bool read_header(FILE *stream, header *head, wg_error *error)
{
    unsigned char start[12] = {0};
    if (fread(start, 1, 10, stream) != 10 || (start[6] > 1 && fread(start + 10, 1, 2, stream) != 2))
        return WG_BAD_FILE(error, WG_CUT_OFF);
    size_t length = (size_t)wg_scalar_load(WG_UINT32, start + 8);
    if (start[6] < 1 || start[6] > 3)
        return WG_BAD_FILE(error, "NPY version %d is not read; versions 1 to 3 are", start[6]);
    if (length > MOST_HEADER_BYTES)
        return WG_BAD_FILE(error, "the NPY header is damaged: it claims %zu bytes", length);
    char *text = wg_alloc(length + 1);
    bool ok = (fread(text, 1, length, stream) == length || WG_BAD_FILE(error, WG_CUT_OFF)) &&
              parse_type(value_of(text, "descr"), head, error) &&
              parse_shape(value_of(text, "shape"), head, error);
    head->fortran_order = wg_starts_with(value_of(text, "fortran_order"), "True");
    free(text);
    return ok;
}

static bool lay_out(const header *head, const wg_input *input, wg_array *array, wg_error *error)
{
    int *sizes[] = {&array->channels, &array->width, &array->height, &array->depth};
    *array = (wg_array){.width = 1, .scalar = head->scalar};
    double bytes = (double)wg_scalar_size(head->scalar);
    for (int axis = head->axes - 1, slot = head->axes < MOST_AXES;
         axis >= 0 && slot < WG_COUNT(sizes); axis--, slot++) {
        *sizes[slot] = head->shape[axis];
        bytes *= head->shape[axis];
    }
    if (array->channels > MOST_CHANNELS)
        return WG_BAD_FILE(error,
                           "the last of four dimensions gives the channels, at most %d, not %d",
                           MOST_CHANNELS, array->channels);
    return wg_input_holds(input, bytes, error);
}

static bool undo_fortran_order(const header *head, wg_array *array, wg_error *error)
{
    wg_array ordered = *array;
    if (!wg_array_alloc(&ordered, error))
        return false;
    size_t size = wg_scalar_size(array->scalar), count = wg_array_bytes(array) / size;
    unsigned char *to = ordered.data, *from = array->data;
    for (size_t i = 0; i < count; i++) {
        size_t rest = i, stored = 0;
        for (int axis = head->axes - 1; axis >= 0; axis--) {
            size_t length = (size_t)head->shape[axis];
            stored = stored * length + rest % length;
            rest /= length;
        }
        memcpy(to + i * size, from + stored * size, size);
    }
    free(array->data);
    *array = ordered;
    return true;
}

bool wg_npy_decode(const wg_input *input, wg_array *array, wg_error *error)
{
    header head = {0};
    return read_header(input->stream, &head, error) && lay_out(&head, input, array, error) &&
           wg_input_read_array(input, array, head.big_endian, error) &&
           (!head.fortran_order || undo_fortran_order(&head, array, error));
}

static void write_header(FILE *stream, const wg_array *array)
{
    wg_text text = {0};
    wg_text_printf(&text, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                   wg_scalar_size(array->scalar) == 1 ? '|' : '<', type_codes[array->scalar]);
    if (array->depth > 1)
        wg_text_printf(&text, "%d, ", array->depth);
    if (array->depth > 1 || array->height > 1)
        wg_text_printf(&text, "%d, ", array->height);
    wg_text_printf(&text, "%d,", array->width);
    if (array->channels > 1)
        wg_text_printf(&text, " %d", array->channels);
    wg_text_add(&text, "), }");
    unsigned char start[10] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};
    while ((sizeof start + text.length + 1) % HEADER_ALIGNMENT)
        wg_text_add(&text, " ");
    wg_text_add(&text, "\n");
    wg_scalar_store(WG_UINT16, start + 8, (double)text.length);
    fwrite(start, 1, sizeof start, stream);
    fputs(text.data, stream);
    wg_text_free(&text);
}

static void write_values(FILE *stream, const wg_array *array)
{
    const unsigned char *bytes = array->data;
    if (wg_array_is_packed(array) && !array->planar) {
        fwrite(bytes, 1, wg_array_bytes(array), stream);
        return;
    }
    for (size_t i = 0, count = wg_array_count(array); i < count && !ferror(stream); i++)
        for (int c = 0; c < array->channels; c++)
            fwrite(bytes + wg_array_offset(array, i, c), wg_scalar_size(array->scalar), 1, stream);
}

bool wg_npy_write(const char *path, const wg_array *array, wg_error *error)
{
    wg_output output;
    if (!wg_output_open(&output, path, error))
        return false;
    wg_array resolved = wg_array_resolve(*array);
    write_header(output.stream, &resolved);
    write_values(output.stream, &resolved);
    return wg_output_commit(&output, error);
}
