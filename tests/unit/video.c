// Videos are checked by decoding them again.
#include <glob.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "media/video.h"
#include "support/files.h"

enum { WIDTH = 33, HEIGHT = 17, FRAMES = 5 };

static unsigned char shade(int frame, int x, int y, int channel)
{
    const int values[] = {200 - frame * 40, 60 + x, 30 + 2 * y, 0};
    return (unsigned char)values[channel];
}

static bool write_frame(wg_video *video, int frame, wg_error *error)
{
    unsigned char pixels[HEIGHT * WIDTH * 4];
    for (int i = 0; i < WG_COUNT(pixels); i++)
        pixels[i] = shade(frame, i / 4 % WIDTH, i / 4 / WIDTH, i % 4);
    wg_array picture = wg_array_rgba8(pixels, WIDTH, HEIGHT);
    return wg_video_write(video, &picture, error);
}

static wg_video *record(const char *path, int planned)
{
    wg_error error;
    wg_video *video = wg_video_open(path, &(wg_video_options){WIDTH, HEIGHT, 60, planned}, &error);
    REQUIRE_OK(video, error);
    for (int frame = 0; frame < FRAMES; frame++)
        REQUIRE_OK(write_frame(video, frame, &error), error);
    return video;
}

static void check_frames(const char *path, int padding)
{
    wg_text got =
        TEST_TOOL("ffmpeg", "-v", "error", "-i", wg_arena_printf(&test_arena, "file:%s", path),
                  "-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgb24", "-");
    int width = WIDTH + padding, height = HEIGHT + padding;
    assert_int_equal(got.length, FRAMES * width * height * 3);
    for (int i = 0; i < (int)got.length; i++) {
        int x = i / 3 % width, y = i / 3 / width % height, frame = i / 3 / width / height;
        REQUIRE_NEAR((unsigned char)got.data[i], shade(frame, x, y, i % 3), 10);
    }
}

TEST(every_format_decodes_to_its_frames)
{
    TEST_TOOL("ffmpeg", "-version");
    static const char *const names[] = {"-y a:b %d.mp4", "pipe:1 $(x).WEBM", "a.gif", "long.gif"};
    for (int i = 0; i < WG_COUNT(names); i++) {
        wg_error error;
        REQUIRE_OK(wg_video_finish(record(names[i], i == 3 ? 0 : FRAMES), &error), error);
        check_frames(names[i], i == 0);
    }
}

TEST(ctrl_c_leaves_a_playable_file)
{
    TEST_TOOL("ffmpeg", "-version");
    pid_t child = fork();
    if (child == 0) {
        setpgid(0, 0);
        wg_video *video = record("stopped.mp4", 1000);
        signal(SIGINT, SIG_IGN);
        kill(-getpid(), SIGINT);
        wg_error error;
        _exit(!wg_video_finish(video, &error));
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    check_frames("stopped.mp4", 1);
}

TEST(a_full_disk_is_named)
{
    TEST_TOOL("ffmpeg", "-version");
    REQUIRE(symlink("/dev/full", "full.gif") == 0);
    wg_error error;
    assert_false(wg_video_finish(record("full.gif", FRAMES), &error));
    REQUIRE_CONTAINS(error.message, "No space left");
}

// This one comes last, because it changes PATH.
TEST(a_missing_or_dead_ffmpeg_leaves_the_old_file)
{
    test_write("old.mp4", "old");
    setenv("PATH", ".", 1);
    wg_error error;
    wg_video_options options = {.width = WIDTH, .height = HEIGHT};
    assert_null(wg_video_open("old.mp4", &options, &error));
    assert_int_equal(error.status, WG_LACKING);
    REQUIRE_CONTAINS(error.message, "apt install ffmpeg");

    test_write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
    chmod("ffmpeg", 0700);
    wg_video *video = wg_video_open("old.mp4", &options, &error);
    REQUIRE_OK(video, error);
    while (write_frame(video, 0, &error)) {
    }
    wg_video_abandon(video);
    REQUIRE_CONTAINS(error.message, "Unknown encoder");
    assert_string_equal(test_read("old.mp4"), "old");
    glob_t leftovers;
    assert_int_equal(glob(".wg-*", 0, NULL, &leftovers), GLOB_NOMATCH);
}

TEST_MAIN(cmocka_unit_test(every_format_decodes_to_its_frames),
          cmocka_unit_test(ctrl_c_leaves_a_playable_file), cmocka_unit_test(a_full_disk_is_named),
          cmocka_unit_test(a_missing_or_dead_ffmpeg_leaves_the_old_file))
