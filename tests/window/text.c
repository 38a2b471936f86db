// Paths and titles stay text, and what the program keeps on disk is private to the user.
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/process.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/window.h"

static const char *const names[] = {
    "-o x",
    "@args",
    "%s%n%04d ##1 $(touch hit) `touch hit`;'a' \"b\" \\c ?\?= 图,=",
};

static void write_scene(const char *folder, const char *scene)
{
    REQUIRE(mkdir(folder, 0700) == 0);
    test_write(wg_path_join(&test_arena, folder, "red.h"), "#define RED 9\n");
    test_write(
        scene,
        "#include \"red.h\"\n"
        "// wg: title \"%s%n ##x $(touch hit)\"\n"
        "// wg: canvas size=1,1\n"
        "// wg: pass k grid=1 block=1\n"
        "__global__ void k(uchar4 *pixels, cudaTextureObject_t photo, int fails)\n"
        "{ assert(fails == 1);\n"
        "  *pixels = make_uchar4(RED, rintf(255 * tex2D<float4>(photo, 0, 0).x), 0, 0); }\n");
}

static const char *scene_named(const char *name)
{
    return wg_arena_printf(&test_arena, "%s/%s.cu", name, name);
}

TEST(odd_paths_reach_no_shell_and_no_option_parser)
{
    for (int i = 0; i < WG_COUNT(names); i++) {
        const char *name = names[i], *scene = scene_named(name);
        write_scene(name, scene);
        const char *photo = wg_arena_printf(&test_arena, "photo=%s.ppm", name);
        test_write(strchr(photo, '=') + 1, "P3 1 1 255 77 0 0");
        const char *folder = wg_path_absolute(&test_arena, name);
        test_environment_set("TMPDIR", folder);
        wg_array picture = RENDER("--set", photo, "-I", name, "--", scene);
        REQUIRE(test_pixel(&picture, 0, 0, 0) == 9 && test_pixel(&picture, 0, 0, 1) == 77);
        REQUIRE_CONTAINS(CLI_FAILS(1, "render", "-o", "x.png", "--set", "fails=2", "--", scene),
                         wg_arena_printf(&test_arena, "%s:6: error: ", scene));
        const cJSON *json = test_json(CLI_OK("describe", "--json", "--", scene).out);
        assert_string_equal(test_member(json, "title")->valuestring, "%s%n ##x $(touch hit)");
    }
    REQUIRE(!strstr(TEST_TOOL("find", ".", "-name", "hit").data, "hit"));
}

// After a fault the session passes through a command line, too.
TEST(they_outlast_a_recovery)
{
    const char *scene = "-$(touch hit) %s/-a ## \"b\".cu";
    write_scene(wg_path_folder(&test_arena, scene), scene);
    test_write("-%n 'p'.ppm", "P3 1 1 255 77 0 0");
    WINDOW_OPEN("--size", "64x64", "--no-panel", "--set", "photo=-%n 'p'.ppm", "--", scene);
    test_window_await_title("%s%n ##x $(touch hit) - warpglass");
    pid_t before = test_window_pid();
    REQUIRE(kill(before, SIGABRT) == 0);
    test_window_follow(before);
    test_window_await_title("Error in %s%n");
    test_write(scene, test_read(scene));
    test_window_await_square((wg_rgba){9, 77, 0, 255}, 60);
    test_window_close();
    REQUIRE(!wg_file_exists("hit"));
}

TEST(instances_share_a_private_cache_and_leave_no_temporary_file)
{
    mode_t usual = umask(0);
    REQUIRE(mkdir("open", 0777) == 0 && mkdir("open/tmp", 0777) == 0 &&
            mkdir("open/warpglass", 0777) == 0);
    test_environment_set("TMPDIR", wg_path_absolute(&test_arena, "open/tmp"));
    test_environment_set("XDG_CACHE_HOME", wg_path_absolute(&test_arena, "open"));
    test_write("a.cu", test_pattern_scene("level"));
    pid_t pids[3];
    wg_error error;
    for (int i = 0; i < WG_COUNT(pids); i++) {
        const char *argv[] = {test_build_path("warpglass"),
                              "render",
                              "a.cu",
                              "--size=20x10",
                              "--backend=cpu",
                              "--timeout=120",
                              "-o",
                              wg_arena_printf(&test_arena, "%d.png", i),
                              NULL};
        REQUIRE_OK(wg_process_start(&(wg_command){.argv = argv}, NULL, 0, &pids[i], &error), error);
    }
    for (int i = 0; i < WG_COUNT(pids); i++) {
        assert_int_equal(wg_process_wait(pids[i]), 0);
        wg_array picture = test_load(wg_arena_printf(&test_arena, "%d.png", i));
        REQUIRE(test_shows_pattern(&picture, (wg_rect){0, 0, 20, 10}, 40));
    }
    assert_string_equal(TEST_TOOL("find", "open/tmp", "-mindepth", "1").data, "");
    const char *temporary = wg_temp_folder(&test_arena, &error);
    umask(usual);
    assert_string_equal(TEST_TOOL("stat", "-c", "%a", "open/warpglass", temporary).data,
                        "700\n700\n");
}

TEST_MAIN(TEST_IN_ENVIRONMENT(odd_paths_reach_no_shell_and_no_option_parser),
          TEST_IN_ENVIRONMENT(they_outlast_a_recovery),
          TEST_IN_ENVIRONMENT(instances_share_a_private_cache_and_leave_no_temporary_file))
