#include "support/cli.h"

#include <string.h>

#include "base/process.h"
#include "media/media.h"

test_result test_cli(const char *const *arguments)
{
    wg_strings argv = {0};
    const char *const first[] = {test_build_path("warpglass"), "--backend", test_backend(),
                                 "--timeout", "120"};
    for (int i = 0; i < WG_COUNT(first); i++)
        WG_ARENA_PUSH(&test_arena, argv, first[i]);
    do
        WG_ARENA_PUSH(&test_arena, argv, *arguments);
    while (*arguments++);

    wg_error error;
    wg_process_result run;
    REQUIRE_OK(wg_process_run(&(wg_command){.argv = argv.items}, NULL, 600, &run, &error), error);
    test_result result = {run.status, wg_arena_strdup(&test_arena, run.out.data),
                          wg_arena_strdup(&test_arena, run.err.data)};
    wg_process_result_free(&run);
    // A sanitizer exits with 1, as a faulty scene does.
    if (strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:"))
        FAIL("%s", result.err);
    return result;
}

test_result test_expect(test_result result, int status, const char *file, int line)
{
    if (result.status != status)
        test_fail(file, line, "exit status %d, expected %d:\n%s%s", result.status, status,
                  result.out, result.err);
    return result;
}

wg_array test_load(const char *path)
{
    wg_error error;
    wg_array array, rgba8 = wg_array_rgba8(NULL, 0, 0);
    bool is_picture;
    REQUIRE_OK(wg_media_read(path, &array, &is_picture, &error), error);
    if (is_picture) {
        REQUIRE_OK(wg_media_convert(&array, true, &rgba8, &error), error);
        free(array.data);
        array = rgba8;
    }
    wg_array kept = wg_array_resolve(array);
    kept.data = memcpy(wg_arena_alloc(&test_arena, wg_array_bytes(&array)), array.data,
                       wg_array_bytes(&array));
    free(array.data);
    return kept;
}

int test_pixel(const wg_array *picture, int x, int y, int channel)
{
    REQUIRE(x >= 0 && x < picture->width && y >= 0 && y < picture->height);
    return (int)wg_array_get(picture, (size_t)y * (size_t)picture->width + (size_t)x, channel);
}

size_t test_scalar_count(const wg_array *array)
{
    return wg_array_count(array) * (size_t)array->channels;
}

double test_scalar(const wg_array *array, size_t index)
{
    REQUIRE(index < test_scalar_count(array));
    size_t channels = (size_t)array->channels;
    return wg_array_get(array, index / channels, (int)(index % channels));
}

const cJSON *test_json(const char *text)
{
    static cJSON *last;
    cJSON_Delete(last);
    last = cJSON_Parse(text);
    if (!last)
        FAIL("not JSON:\n%s", text);
    return last;
}

const cJSON *test_member(const cJSON *json, const char *path)
{
    for (const char *rest = path; *rest; rest += *rest == '.') {
        const char *key = wg_arena_strndup(&test_arena, rest, strcspn(rest, "."));
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)strtol(key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, key);
        if (!json)
            FAIL("the JSON has no %s", path);
        rest += strlen(key);
    }
    return json;
}
