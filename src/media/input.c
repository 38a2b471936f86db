// Binary values from an open file.
#include "media/formats.h"

bool wg_input_holds(const wg_input *input, double bytes, wg_error *error)
{
    double left = (double)input->bytes - (double)ftello(input->stream);
    return bytes <= left ||
           WG_BAD_FILE(error, WG_CUT_OFF ": its values need %.0f bytes, and %.0f are there", bytes,
                       left);
}

static void reverse_each(unsigned char *bytes, size_t total, size_t size)
{
    for (unsigned char *value = bytes; value < bytes + total; value += size)
        for (size_t low = 0, high = size - 1; low < high; low++, high--) {
            unsigned char held = value[low];
            value[low] = value[high];
            value[high] = held;
        }
}

bool wg_input_read_array(const wg_input *input, wg_array *array, bool big_endian, wg_error *error)
{
    size_t bytes = wg_array_bytes(array);
    if (!wg_input_holds(input, (double)bytes, error) || !wg_array_alloc(array, error))
        return false;
    if (fread(array->data, 1, bytes, input->stream) != bytes)
        return WG_BAD_FILE(error, WG_CUT_OFF);
    if (big_endian)
        reverse_each(array->data, bytes, wg_scalar_size(array->scalar));
    return true;
}
