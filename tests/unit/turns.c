// Taking turns puts a call before every access on the cpu back end, so only scenes that say
// `volatile` may pay for it.
#include "compile/cpu/translate.h"
#include "scene/scene.h"
#include "support/test.h"

static bool needs_turns(const char *text)
{
    test_write("a.cu", text);
    wg_error error;
    wg_scene *scene =
        wg_scene_read(&(wg_scene_request){.path = "a.cu"}, &test_arena, &(wg_strings){0}, &error);
    REQUIRE_OK(scene, error);
    bool needs = wg_cpu_needs_turns(wg_scene_unit(scene));
    wg_scene_destroy(scene);
    return needs;
}

TEST(nothing_that_we_add_to_a_scene_asks_for_turns)
{
    assert_false(
        needs_turns("// wg: buffer a size=4 init=random(0)\n"
                    "#include \"wg_math.cuh\"\n"
                    "texture<float, 1> old;\n"
                    "__global__ void k(float *a) { *a = std::min(tex1D(old, 0), 1.f); }\n"));
    assert_true(needs_turns("__global__ void k(volatile float *a) { *a = 1; }\n"));
}

TEST_MAIN(cmocka_unit_test(nothing_that_we_add_to_a_scene_asks_for_turns))
