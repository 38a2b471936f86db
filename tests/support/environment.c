#include "support/environment.h"

#include "support/test.h"

typedef struct {
    const char *name, *value;
} variable;

static WG_LIST(variable) former;

static void put(variable v)
{
    REQUIRE((v.value ? setenv(v.name, v.value, 1) : unsetenv(v.name)) == 0);
}

void test_environment_set(const char *name, const char *value)
{
    const char *old = getenv(name);
    WG_ARENA_PUSH(&test_arena, former,
                  (variable){name, old ? wg_arena_strdup(&test_arena, old) : NULL});
    put((variable){name, value});
}

int test_environment_restore(void **state)
{
    (void)state;
    while (former.count)
        put(former.items[--former.count]);
    return 0;
}

void test_mock_driver(void)
{
    const char *folder = test_build_path("tests/mocks/driver"), *rest = getenv("LD_LIBRARY_PATH");
    if (!wg_file_exists(wg_path_join(&test_arena, folder, "libcuda.so.1")))
        skip();
    test_environment_set("LD_LIBRARY_PATH",
                         rest ? wg_arena_printf(&test_arena, "%s:%s", folder, rest) : folder);
}

void test_asan_option(const char *option)
{
    const char *others = getenv("ASAN_OPTIONS");
    test_environment_set("ASAN_OPTIONS",
                         wg_arena_printf(&test_arena, "%s:%s", others ? others : "", option));
}

static void preload(const char *library)
{
    test_environment_set("LD_PRELOAD", test_build_path(library));
    test_asan_option("verify_asan_link_order=0");
}

void test_mock_wayland(void)
{
    preload("tests/mocks/wayland/wayland.so");
}

void test_mock_stuck_gpu(void)
{
    preload("tests/mocks/stuck/stuck.so");
    test_asan_option("detect_leaks=0"); // nothing can be released on one
}
