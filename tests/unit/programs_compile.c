// With the toolkit and no GPU, NVRTC still compiles every textbook program.
#include <glob.h>

#include "compile/compile.h"
#include "scene/scene.h"
#include "support/test.h"

static void compile(const char *path)
{
    wg_error error;
    wg_listing listing = {0};
    wg_scene *scene =
        wg_scene_read(&(wg_scene_request){.path = path}, &test_arena, &(wg_strings){0}, &error);
    REQUIRE_OK(scene, error);
    bool compiled = wg_listing_compile(wg_scene_unit(scene), 0, NULL, &listing, &error);
    size_t cubin_bytes = listing.cubin.length;
    wg_listing_free(&listing);
    wg_scene_destroy(scene);
    if (!compiled && error.status == WG_LACKING)
        skip();
    REQUIRE_OK(compiled, error);
    assert_true(cubin_bytes > 0);
}

TEST(nvrtc_takes_every_program)
{
    glob_t found;
    REQUIRE(glob(test_source_path("tests/scenes/programs/*.cu"), 0, NULL, &found) == 0);
    wg_strings paths = {0};
    for (size_t i = 0; i < found.gl_pathc; i++)
        wg_strings_add(&paths, &test_arena, found.gl_pathv[i]);
    globfree(&found);
    assert_true(paths.count >= 20);
    WG_EACH (const char *const, path, paths)
        compile(*path);
}

TEST_MAIN(cmocka_unit_test(nvrtc_takes_every_program))
