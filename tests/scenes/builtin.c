// What holds for every built-in scene. None of it needs a GPU.
#include "app/catalog.h"
#include "compile/compile.h"
#include "scene/scene.h"
#include "support/cli.h"
#include "support/files.h"

static wg_catalog catalog(void)
{
    wg_catalog scenes = wg_catalog_read(&test_arena);
    REQUIRE(scenes.count > 15 && scenes.items[14].lesson == 15);
    return scenes;
}

TEST(each_compiles_with_nvrtc)
{
    wg_error error;
    if (!wg_compiler_check(WG_BACKEND_CUDA, &error))
        skip();
    wg_catalog scenes = catalog();
    WG_EACH (const wg_catalog_entry, entry, scenes) {
        wg_strings files = {0};
        wg_scene *scene =
            wg_scene_read(&(wg_scene_request){.path = entry->path}, &test_arena, &files, &error);
        REQUIRE_OK(scene, error);
        wg_listing listing;
        REQUIRE_OK(wg_listing_compile(wg_scene_unit(scene), 0, NULL, &listing, &error), error);
        REQUIRE_CONTAINS(listing.ptx.data, ".entry");
        REQUIRE(listing.cubin.length > 0);
        wg_listing_free(&listing);
        wg_scene_destroy(scene);
    }
}

TEST(each_is_ordinary_cuda_to_nvcc)
{
    wg_catalog scenes = catalog();
    WG_EACH (const wg_catalog_entry, entry, scenes) {
        TEST_TOOL("nvcc", "-std=c++17", "-Werror=all-warnings", "-I",
                  test_source_path("kernels/include"), "-ptx", "-o", "out.ptx", entry->path);
        REQUIRE_CONTAINS(test_read("out.ptx"), ".target");
    }
}

TEST(each_has_a_thumbnail_and_a_place_in_the_course)
{
    const char *course = test_read(test_source_path("docs/course.md"));
    wg_catalog scenes = catalog();
    WG_EACH (const wg_catalog_entry, entry, scenes) {
        const char *path = wg_arena_printf(&test_arena, "assets/thumbnails/%s.png", entry->name);
        wg_array thumbnail = test_load(test_source_path(path));
        REQUIRE(thumbnail.width * 9 == thumbnail.height * 16);
        REQUIRE_CONTAINS(course, path);
        REQUIRE_CONTAINS(course, entry->title);
    }
}

TEST_MAIN(cmocka_unit_test(each_compiles_with_nvrtc),
          cmocka_unit_test(each_is_ordinary_cuda_to_nvcc),
          cmocka_unit_test(each_has_a_thumbnail_and_a_place_in_the_course))
