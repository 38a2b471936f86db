// Runs one file format's reader on the fuzzer's bytes, and converts what it accepts.
#pragma once

#include <assert.h>

#include "media/formats.h"
#include "media/media.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline int fuzz_decoder(wg_decoder *decode, bool is_picture, const uint8_t *data,
                               size_t size)
{
    wg_input input = {size ? fmemopen((uint8_t *)data, size, "rb") : NULL, size};
    if (!input.stream)
        return 0;
    wg_array array = {0}, converted = {.channels = (int)(size % 4) + 1};
    wg_error error = {0};
    bool ok =
        decode(&input, &array, &error) && wg_media_convert(&array, is_picture, &converted, &error);
    assert(ok ? converted.width > 0 : error.message[0] != '\0');
    free(array.data);
    free(converted.data);
    fclose(input.stream);
    return 0;
}
