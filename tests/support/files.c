#include "support/files.h"

#include <stdio.h>
#include <string.h>

#include "base/process.h"
#include "media/media.h"

static char *move_to_arena(char *bytes, size_t length)
{
    char *kept = memcpy(wg_arena_alloc(&test_arena, length + 1), bytes, length);
    free(bytes);
    return kept;
}

void test_write_bytes(const char *path, const char *bytes, size_t length)
{
    wg_error error;
    REQUIRE_OK(wg_file_write(path, bytes, length, &error), error);
}

void test_write_in_place(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

wg_array test_media_read(const char *path)
{
    wg_array array;
    wg_error error;
    bool is_picture;
    REQUIRE_OK(wg_media_read(path, &array, &is_picture, &error), error);
    array.data = move_to_arena(array.data, wg_array_bytes(&array));
    return array;
}

wg_array test_media_convert(wg_array from, bool is_picture, wg_array to)
{
    wg_error error;
    REQUIRE_OK(wg_media_convert(&from, is_picture, &to, &error), error);
    to.data = move_to_arena(to.data, wg_array_bytes(&to));
    return to;
}

const char *test_array_text(wg_array array)
{
    array = wg_array_resolve(array);
    wg_text text = {0};
    wg_text_printf(&text, "%dx%dx%dx%d:", array.width, array.height, array.depth, array.channels);
    for (size_t i = 0; i < wg_array_count(&array); i++)
        for (int c = 0; c < array.channels; c++)
            wg_text_printf(&text, " %.7g", wg_array_get(&array, i, c));
    return move_to_arena(text.data, text.length);
}

const char *test_media_refusal(const char *path)
{
    wg_array array;
    wg_error error;
    bool is_picture;
    if (wg_media_read(path, &array, &is_picture, &error))
        FAIL("%s was read as %s", path, test_array_text(array));
    REQUIRE(error.status == WG_BAD_SCENE && !array.data);
    wg_text text = {0};
    wg_error_format(&error, &text);
    return move_to_arena(text.data, text.length);
}

wg_text test_tool_output(const char *const *argv)
{
    if (!wg_process_find(&test_arena, argv[0]))
        skip();
    wg_process_result result;
    wg_error error;
    REQUIRE_OK(wg_process_run(&(wg_command){.argv = argv}, NULL, 60, &result, &error), error);
    if (result.status != 0)
        FAIL("%s failed: %s", argv[0], result.err.data);
    wg_text_free(&result.err);
    size_t length = result.out.length;
    return (wg_text){.data = move_to_arena(result.out.data, length), .length = length};
}
