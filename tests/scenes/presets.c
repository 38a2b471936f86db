// Reading presets from the files that the window saves them in.
#include "media/media.h"
#include "support/cli.h"

static const char scene[] =
    "// wg: canvas size=1,1\n"
    "// wg: param level default=40 min=0 max=255\n"
    "// wg: param mode choices=plain,stripes\n"
    "// wg: param on default=false\n"
    "// wg: param gained default=9\n"
    "__global__ void k(uchar4 *pixels, int level, float3 tint, int mode, bool on, int gained,\n"
    "                  cudaTextureObject_t photo)\n"
    "{ *pixels = make_uchar4(level, tint.z * 100 + 2 * mode + on,\n"
    "                        gained + 100 * tex2D<float4>(photo, 0.45f, 0.5f).x * (level == 40), "
    "0); }\n";

static void require_colour(wg_array picture, int red, int green, int blue)
{
    assert_int_equal(test_pixel(&picture, 0, 0, 0), red);
    assert_int_equal(test_pixel(&picture, 0, 0, 1), green);
    assert_int_equal(test_pixel(&picture, 0, 0, 2), blue);
}

TEST(the_presets_of_the_first_release_load_although_params_came_and_went)
{
    test_write("a.cu", scene);
    test_write("a.wg", test_read(test_source_path("tests/stored/presets-1.wg")));
    unsigned char white_black[] = {255, 255, 255, 255, 0, 0, 0, 255};
    wg_array photo = wg_array_rgba8(white_black, 2, 1);
    wg_error error;
    REQUIRE_OK(wg_png_write("my photo.png", &photo, &error), error);
    require_colour(RENDER("a.cu", "--preset", "warm"), 200, 25 + 2 + 1, 9);
    require_colour(RENDER("a.cu", "--preset", "older"), 7, 100, 9);
    require_colour(RENDER("a.cu", "--preset", "with_photo"), 40, 100, 9 + 100);
}

TEST(a_built_in_scene_has_its_presets_in_the_config_folder_and_a_copy_takes_them_along)
{
    wg_error error;
    const char *folder = wg_config_folder(&test_arena, &error);
    test_write(wg_path_join(&test_arena, folder, "julia.wg"), "preset mine iterations=16\n");
    wg_array expected = RENDER("julia", "--size", "16x9", "--set", "iterations=16");
    wg_array usual = RENDER("julia", "--size", "16x9");
    size_t bytes = wg_array_bytes(&expected);
    assert_memory_not_equal(usual.data, expected.data, bytes);
    assert_memory_equal(RENDER("julia", "--size", "16x9", "--preset", "mine").data, expected.data,
                        bytes);
    CLI_OK("new", "copy", "--from", "julia");
    assert_memory_equal(RENDER("copy.cu", "--size", "16x9", "--preset", "mine").data, expected.data,
                        bytes);
}

TEST_MAIN(cmocka_unit_test(the_presets_of_the_first_release_load_although_params_came_and_went),
          cmocka_unit_test(
              a_built_in_scene_has_its_presets_in_the_config_folder_and_a_copy_takes_them_along))
