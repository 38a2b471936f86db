// Flags, exit statuses and the commands that run no probes.
#include <string.h>
#include <sys/stat.h>

#include "support/cli.h"

static const char gradient[] =
    "// wg: title \"A gradient\"\n"
    "// wg: param blue default=7 min=0 max=255\n"
    "__global__ void paint(uchar4 *pixels, int width, int height, int blue, float time) {\n"
    "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
    "    if (x < width && y < height)\n"
    "        pixels[y * width + x] = make_uchar4(x + 10 * time, y, blue, 0);\n"
    "}\n";

TEST(bad_usage_is_status_2_and_names_the_cause)
{
    static const struct {
        const char *flag, *value, *message;
    } cases[] = {
        {"--size", "0x10", "--size"},    {"--size", "16385x1", "16384"},
        {"--size", "640", "WxH"},        {"--size", "99999999999999999999x1", "--size"},
        {"--frames", "-1", "--frames"},  {"--frames", "1.5", "whole"},
        {"--fps", "nan", "--fps"},       {"--time", "1,5", "--time"},
        {"--block", "0", "--block"},     {"--block", "1,2,3,4", "--block"},
        {"--set", "blue", "NAME=VALUE"}, {"--backend", "cudaa", "did you mean 'cuda'"},
        {"--szie", "1x1", "'--size'"},   {"--path", "pbo", "only for the window"},
        {"-o", "out.bmp", ".png"},       {"-o", "out.csv", "--buffer"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++)
        REQUIRE_CONTAINS(
            CLI_FAILS(2, "render", "plasma", "-o", "x.png", cases[i].flag, cases[i].value),
            cases[i].message);
    REQUIRE_CONTAINS(CLI_FAILS(2, "render", "plasma"), "-o");
    REQUIRE_CONTAINS(CLI_FAILS(2, "render", "plasma", "-o"), "needs OUT");
    REQUIRE_CONTAINS(CLI_FAILS(2, "describe"), "usage: warpglass describe SCENE");
    REQUIRE_CONTAINS(CLI_FAILS(2, "rendr", "plasma", "-o", "x.png"), "did you mean 'render'");
    assert_false(wg_file_exists("x.png"));
}

TEST(a_missing_scene_is_status_1)
{
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "plasam"), "did you mean 'plasma'");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "gone.cu"), "gone.cu: error: cannot open");
    mkdir("folder.cu", 0700);
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "folder.cu"), "a folder");
}

TEST(cuda_never_falls_back_silently)
{
    setenv("CUDA_VISIBLE_DEVICES", "", 1);
    test_result asked = CLI("describe", "plasma", "--backend", "cuda");
    test_result chosen = CLI("describe", "plasma", "--backend", "auto");
    unsetenv("CUDA_VISIBLE_DEVICES");
    assert_int_equal(asked.status, 3);
    assert_int_equal(chosen.status, 0);
    REQUIRE_CONTAINS(chosen.err, "using the cpu back end");
}

TEST(help_and_version_go_to_stdout)
{
    REQUIRE_CONTAINS(CLI_OK("--help").out, "warpglass render SCENE -o OUT");
    REQUIRE_CONTAINS(CLI_OK("render", "--help").out, "--sweep");
    assert_true(wg_starts_with(CLI_OK("--version").out, "warpglass 0."));
}

TEST(list_gives_names_titles_and_kinds)
{
    bool found = false;
    const cJSON *scenes = test_json(CLI_OK("list", "--json").out);
    for (const cJSON *scene = scenes->child; scene; scene = scene->next) {
        assert_true(test_member(scene, "title")->valuestring[0]);
        if (strcmp(test_member(scene, "name")->valuestring, "plasma") == 0) {
            assert_string_equal(test_member(scene, "kind")->valuestring, "gallery");
            found = true;
        }
    }
    assert_true(found);
}

TEST(describe_gives_params_and_launches)
{
    test_write("g.cu", gradient);
    const cJSON *json = test_json(CLI_OK("describe", "g.cu", "--json", "--size", "100x40").out);
    assert_string_equal(test_member(json, "params.0.name")->valuestring, "blue");
    assert_string_equal(test_member(json, "params.0.type")->valuestring, "int");
    assert_int_equal(test_member(json, "params.0.default")->valueint, 7);
    assert_int_equal(test_member(json, "params.0.max")->valueint, 255);
    assert_int_equal(test_member(json, "passes.0.grid.0")->valueint, 7);
    assert_int_equal(test_member(json, "passes.0.grid.1")->valueint, 3);
    REQUIRE_CONTAINS(CLI_OK("describe", "g.cu").out, "the canvas");
}

TEST(a_single_picture_is_the_last_frame)
{
    test_write("g.cu", gradient);
    wg_array picture = RENDER("g.cu", "--size=37x21", "--set", "blue=200", "--time", "2", "--fps",
                              "2", "--frames", "3", "--block", "5,3");
    assert_int_equal(picture.width, 37);
    for (int y = 0; y < 21; y++) {
        for (int x = 0; x < 37; x++) {
            assert_int_equal(test_pixel(&picture, x, y, 0), x + 30);
            assert_int_equal(test_pixel(&picture, x, y, 1), y);
            assert_int_equal(test_pixel(&picture, x, y, 2), 200);
            assert_int_equal(test_pixel(&picture, x, y, 3), 255);
        }
    }
}

TEST(odd_names_stay_text)
{
    const char *scene = "-a %s \"b\" $(touch hit) ##.cu", *output = "-%s %n 'c'.png";
    test_write(scene, gradient);
    CLI_OK("render", "--size", "8x8", "-o", output, "--", scene);
    wg_array picture = test_load(output);
    assert_int_equal(test_pixel(&picture, 3, 5, 1), 5);
    assert_false(wg_file_exists("hit"));
}

TEST(a_failed_render_leaves_the_old_file)
{
    test_write("kept.png", "old");
    test_write("bad.cu", "__global__ void k(uchar4 *pixels, int width)\n{\n    oops;\n}\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "bad.cu", "-o", "kept.png"), "bad.cu:3: error:");
    assert_string_equal(test_read("kept.png"), "old");
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "plasma", "--size", "8x8", "-o", "no/such.png"),
                     "no/such.png");
}

TEST(new_makes_a_scene_that_runs_and_overwrites_nothing)
{
    assert_string_equal(CLI_OK("new", "mine").out, "mine.cu\n");
    wg_array picture = RENDER("mine.cu", "--size", "51x17");
    assert_int_equal(test_pixel(&picture, 10, 4, 0), 50);
    assert_int_equal(test_pixel(&picture, 10, 4, 2), 60);
    test_write("mine.cu", "my work");
    REQUIRE_CONTAINS(CLI_FAILS(1, "new", "mine", "--from", "plasma"), "there already");
    assert_string_equal(test_read("mine.cu"), "my work");
}

TEST(a_copy_still_finds_the_files_of_its_original)
{
    mkdir("far", 0700);
    test_write("far/twice.cuh", "__device__ float twice(float x) { return 2 * x; }\n");
    test_write("far/in.csv", "4,5\n");
    test_write("far/a.cu",
               "#include \"twice.cuh\"\n"
               "__global__ void k(float *v) { v[threadIdx.x] = twice(v[threadIdx.x]); }\n");
    test_write("far/a.wg", "buffer v file=in.csv\npass k grid=1 block=2\nshow v\n");
    CLI_OK("new", "near.cu", "--from", "far/a.cu");
    assert_string_equal(CLI_OK("render", "near.cu", "--buffer", "v", "-o", "-").out, "8,10\n");
}

TEST_MAIN(cmocka_unit_test(bad_usage_is_status_2_and_names_the_cause),
          cmocka_unit_test(a_missing_scene_is_status_1),
          cmocka_unit_test(cuda_never_falls_back_silently),
          cmocka_unit_test(help_and_version_go_to_stdout),
          cmocka_unit_test(list_gives_names_titles_and_kinds),
          cmocka_unit_test(describe_gives_params_and_launches),
          cmocka_unit_test(a_single_picture_is_the_last_frame),
          cmocka_unit_test(odd_names_stay_text),
          cmocka_unit_test(a_failed_render_leaves_the_old_file),
          cmocka_unit_test(new_makes_a_scene_that_runs_and_overwrites_nothing),
          cmocka_unit_test(a_copy_still_finds_the_files_of_its_original))
