// Sequences, sweeps, videos and pictures of buffers.
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/process.h"
#include "support/cli.h"

static const char flat[] =
    "// wg: param level default=0 min=0 max=255\n"
    "__global__ void paint(uchar4 *pixels, int width, int height, int level, int frame) {\n"
    "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
    "    if (x < width && y < height)\n"
    "        pixels[y * width + x] = make_uchar4(level, frame, y < height / 2 ? 200 : 0, 255);\n"
    "}\n";

// Decodes a video to v/1.png, v/2.png ... and counts them.
static int decode(const char *video)
{
    wg_error error;
    wg_process_result result;
    wg_folder_remove("v");
    REQUIRE_OK(wg_folder_make("v", &error), error);
    const char *argv[] = {"ffmpeg", "-v", "error", "-i", video, "-vsync", "0", "v/%d.png", NULL};
    REQUIRE_OK(wg_process_run(&(wg_command){.argv = argv}, NULL, 300, &result, &error), error);
    assert_string_equal(result.err.data, "");
    wg_process_result_free(&result);
    int count = 0;
    while (wg_file_exists(wg_arena_printf(&test_arena, "v/%d.png", count + 1)))
        count++;
    return count;
}

TEST(a_sweep_runs_from_end_to_end_of_a_sequence)
{
    test_write("flat.cu", flat);
    CLI_OK("render", "flat.cu", "--size", "9x4", "--frames", "21", "--sweep", "level=240:40", "-o",
           "f_%04d.png");
    for (int k = 0; k < 21; k++) {
        wg_array frame = test_load(wg_arena_printf(&test_arena, "f_%04d.png", k));
        assert_int_equal(test_pixel(&frame, 8, 3, 0), 240 - 10 * k);
        assert_int_equal(test_pixel(&frame, 8, 3, 1), k);
    }
    assert_false(wg_file_exists("f_0021.png"));
    REQUIRE_CONTAINS(CLI("render", "flat.cu", "--sweep", "levle=0:1", "-o", "x.png").err,
                     "'level'");
    REQUIRE_CONTAINS(CLI("render", "flat.cu", "--sweep", "level=0:256", "-o", "x.png").err, "255");
    assert_false(wg_file_exists("x.png"));
}

TEST(the_same_command_gives_the_same_bytes)
{
    const char *const endings[] = {".png", ".mp4", ".gif"};
    int count = wg_process_find(&test_arena, "ffmpeg") ? WG_COUNT(endings) : 1;
    for (int i = 0; i < count; i++) {
        wg_text files[2] = {0};
        for (int again = 0; again < 2; again++) {
            const char *ending = endings[i];
            CLI_OK("render", "plasma", "--size", "48x32", "--frames", "3", "--time", "2", "-o",
                   wg_arena_printf(&test_arena, "same%d_%s%s", again, i ? "2" : "%d", ending));
            wg_error error;
            const char *last = wg_arena_printf(&test_arena, "same%d_2%s", again, ending);
            REQUIRE_OK(wg_file_read(last, SIZE_MAX, &files[again], &error), error);
        }
        assert_int_equal(files[0].length, files[1].length);
        assert_memory_equal(files[0].data, files[1].data, files[0].length);
        wg_text_free(&files[0]);
        wg_text_free(&files[1]);
    }
}

TEST(a_terminal_gets_a_bar_with_the_time_left_and_a_pipe_gets_none)
{
    test_write("flat.cu", flat);
    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    int far_end = open(ptsname(terminal), O_RDWR | O_NOCTTY | O_CLOEXEC);
    const char *argv[] = {test_build_path("warpglass"),
                          "render",
                          "flat.cu",
                          "-obar_%d.png",
                          "--frames=3",
                          "--size=8x8",
                          "--timeout=300",
                          "--backend",
                          test_backend(),
                          NULL};
    pid_t pid;
    wg_error error;
    REQUIRE_OK(wg_process_start(&(wg_command){.argv = argv}, (const int[]){-1, -1, far_end}, 3,
                                &pid, &error),
               error);
    assert_int_equal(wg_process_wait(pid), 0);
    char shown[2000] = "";
    for (size_t length = 0; !strchr(shown, '\n'); length = strlen(shown))
        REQUIRE(read(terminal, shown + length, sizeof shown - 1 - length) > 0);
    close(far_end);
    close(terminal);
    REQUIRE_CONTAINS(shown, "####] 3/3 frames, 0:00 left");
    assert_string_equal(CLI_OK("render", "flat.cu", "-obar_%d.png", "--frames=3", "--size=8x8").err,
                        "");
}

TEST(a_file_that_cannot_be_written_is_refused_before_any_work)
{
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "missing.cu", "-o", "nowhere/a.png"), "nowhere/a.png");
}

TEST(videos_hold_every_frame_the_right_way_up)
{
    if (!wg_process_find(&test_arena, "ffmpeg"))
        skip();
    test_write("flat.cu", flat);
    const char *const names[] = {"a.mp4", "a.webm", "a.gif"};
    for (int i = 0; i < WG_COUNT(names); i++) {
        CLI_OK("render", "flat.cu", "--size", "64x48", "--frames", "5", "--fps", "10", "--sweep",
               "level=0:200", "--with", "canvas origin=bottom", "-o", names[i]);
        assert_int_equal(decode(names[i]), 5);
        wg_array frame = test_load("v/4.png");
        REQUIRE_NEAR(test_pixel(&frame, 30, 6, 0), 150, 6);
        REQUIRE_NEAR(test_pixel(&frame, 30, 6, 2), 0, 6);
        REQUIRE_NEAR(test_pixel(&frame, 30, 42, 2), 200, 6);
    }
}

TEST(ctrl_c_leaves_a_video_that_plays)
{
    if (!wg_process_find(&test_arena, "ffmpeg"))
        skip();
    test_write("flat.cu", flat);
    const char *argv[] = {
        test_build_path("warpglass"), "render",       "flat.cu",   "-ocut.mp4",    "--json",
        "--frames=100000000",         "--size=64x48", "--backend", test_backend(), NULL};
    int progress[2];
    pid_t pid;
    wg_error error;
    REQUIRE(pipe(progress) == 0);
    REQUIRE_OK(wg_process_start(&(wg_command){.argv = argv, .own_group = true},
                                (const int[]){-1, progress[1], -1}, 3, &pid, &error),
               error);
    close(progress[1]);
    char line[200] = "";
    REQUIRE(read(progress[0], line, sizeof line - 1) > 0);
    kill(-pid, SIGINT);
    assert_int_equal(wg_process_wait(pid), 128 + SIGINT);
    close(progress[0]);
    assert_true(decode("cut.mp4") >= test_member(test_json(line), "done")->valueint);
}

TEST(a_scene_with_no_canvas_is_pictured_by_its_first_shown_buffer)
{
    test_write("field.cu", "// wg: buffer f size=4,2 init=i\n"
                           "// wg: pass k grid=1 block=8\n"
                           "// wg: show f colormap=gray\n"
                           "__global__ void k(float *f) { f[threadIdx.x] *= 3; }\n");
    wg_array picture = RENDER("field.cu");
    assert_int_equal(picture.width, 4);
    assert_int_equal(picture.height, 2);
    for (int i = 0; i < 8; i++)
        REQUIRE_NEAR(test_pixel(&picture, i % 4, i / 4, 1), 255.0 * i / 7, 0.5);
    assert_string_equal(CLI_OK("render", "field.cu", "--buffer", "f", "--frames=2", "-o", "-").out,
                        "0,9,18,27\n36,45,54,63\n");
    REQUIRE_CONTAINS(CLI_FAILS(2, "render", "field.cu", "--buffer", "ff", "-o", "-"), "'f'");
}

TEST(points_are_pictured_where_they_lie)
{
    test_write("points.cu", "// wg: buffer p size=2 values=1,0,0,1\n"
                            "// wg: pass k grid=1 block=1\n"
                            "// wg: show p as=points colormap=gray\n"
                            "__global__ void k(float2 *p) {}\n");
    wg_array picture = RENDER("points.cu", "--size", "40x40");
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 40; x++)
            assert_int_equal(test_pixel(&picture, x, y, 0) > 0,
                             (x == 30 && y == 20) || (x == 20 && y == 10));
}

TEST_MAIN(cmocka_unit_test(a_sweep_runs_from_end_to_end_of_a_sequence),
          cmocka_unit_test(the_same_command_gives_the_same_bytes),
          cmocka_unit_test(a_terminal_gets_a_bar_with_the_time_left_and_a_pipe_gets_none),
          cmocka_unit_test(a_file_that_cannot_be_written_is_refused_before_any_work),
          cmocka_unit_test(videos_hold_every_frame_the_right_way_up),
          cmocka_unit_test(ctrl_c_leaves_a_video_that_plays),
          cmocka_unit_test(a_scene_with_no_canvas_is_pictured_by_its_first_shown_buffer),
          cmocka_unit_test(points_are_pictured_where_they_lie))
