#include "support/test.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

wg_arena test_arena;
static const char *folder;

const char *test_backend(void)
{
    const char *backend = getenv("WG_TEST_BACKEND");
    return backend && strcmp(backend, "cuda") == 0 ? "cuda" : "cpu";
}

bool test_on_gpu(void)
{
    return strcmp(test_backend(), "cuda") == 0;
}

void test_begin(void)
{
    wg_error error;
    if (test_on_gpu() && !wg_file_exists("/dev/nvidiactl")) {
        printf("skipped: no GPU\n");
        exit(TEST_SKIPPED);
    }
    folder = wg_temp_folder(&test_arena, &error);
    if (!folder || chdir(folder) != 0)
        abort();
    setenv("XDG_CONFIG_HOME", wg_path_join(&test_arena, folder, "config"), 1);
    setenv("XDG_CACHE_HOME", test_build_path("test-cache"), 1);
    if (getenv("WG_TEST_FILTER"))
        cmocka_set_test_filter(getenv("WG_TEST_FILTER"));
}

int test_end(int failures)
{
    wg_folder_remove(folder);
    wg_arena_free(&test_arena);
    return failures != 0;
}

const char *test_source_path(const char *name)
{
    return wg_path_join(&test_arena, WG_SOURCE_FOLDER, name);
}

const char *test_build_path(const char *name)
{
    return wg_path_join(&test_arena, WG_BUILD_FOLDER, name);
}

void test_write(const char *path, const char *text)
{
    wg_error error;
    REQUIRE_OK(wg_file_write(path, text, strlen(text), &error), error);
}

const char *test_read(const char *path)
{
    wg_error error;
    wg_text text = {0};
    REQUIRE_OK(wg_file_read(path, SIZE_MAX, &text, &error), error);
    const char *copy = wg_arena_strndup(&test_arena, text.data, text.length);
    wg_text_free(&text);
    return copy;
}

void test_fail(const char *file, int line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part))
        test_fail(file, line, "expected \"%s\" in:\n%s", part, text ? text : "(null)");
}

void test_near(double got, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(got - expected) <= tolerance))
        test_fail(file, line, "got %.10g, expected %.10g within %g", got, expected, tolerance);
}
