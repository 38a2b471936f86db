// Pictures in and out. ImageMagick is the second opinion.
#include <glob.h>
#include <string.h>
#include <sys/stat.h>

#include "media/formats.h"
#include "media/media.h"
#include "support/files.h"

static void compare_with_imagemagick(const char *path, double tolerance)
{
    bool is_png = wg_ends_with(path, ".png");
    // Naming a PNG's colour space keeps its gamma from being applied.
    wg_text expected = is_png ? TEST_TOOL("convert", path, "-set", "colorspace", "sRGB", "-depth",
                                          "16", "-endian", "LSB", "rgba:-")
                              : TEST_TOOL("convert", path, "-auto-orient", "-colorspace", "sRGB",
                                          "-depth", "16", "-endian", "LSB", "rgba:-");
    wg_array got = test_media_convert(test_media_read(path), true,
                                      (wg_array){.scalar = WG_UINT16, .channels = 4});
    assert_int_equal(wg_array_bytes(&got), expected.length);
    const uint16_t *ours = got.data, *theirs = (const uint16_t *)expected.data;
    for (size_t i = 0; i < expected.length / 2; i++)
        if (abs(ours[i] - theirs[i]) > tolerance * 65535)
            FAIL("%s: value %zu is %d, not %d", path, i, ours[i], theirs[i]);
}

static void compare_suite(const char *pattern, double tolerance)
{
    glob_t files;
    if (glob(test_source_path(pattern), 0, NULL, &files) != 0)
        skip();
    for (size_t i = 0; i < files.gl_pathc; i++)
        compare_with_imagemagick(files.gl_pathv[i], tolerance);
    globfree(&files);
}

TEST(every_png_has_its_stored_values)
{
    compare_suite("../shared/images/png/*.png", 0);
}

TEST(every_jpeg_is_read_and_upright)
{
    compare_suite("../shared/images/jpeg/*.jpg", 1.0 / 255);
    compare_suite("../shared/images/exif/*.jpg", 0);
}

TEST(all_eight_orientations)
{
    static const char *const upright[] = {"3x2x1x1: 1 2 3 4 5 6", "3x2x1x1: 3 2 1 6 5 4",
                                          "3x2x1x1: 6 5 4 3 2 1", "3x2x1x1: 4 5 6 1 2 3",
                                          "2x3x1x1: 1 4 2 5 3 6", "2x3x1x1: 4 1 5 2 6 3",
                                          "2x3x1x1: 6 3 5 2 4 1", "2x3x1x1: 3 6 2 5 1 4"};
    for (int i = 0; i < WG_COUNT(upright); i++) {
        wg_array picture = {wg_strdup("\1\2\3\4\5\6"), 3, 2, .scalar = WG_UINT8};
        wg_error error;
        REQUIRE_OK(wg_picture_turn_upright(&picture, i + 1, &error), error);
        assert_string_equal(test_array_text(picture), upright[i]);
        free(picture.data);
    }
}

TEST(png_is_written_from_any_layout)
{
    unsigned char pixels[] = {1, 2, 3, 0, 9, 9, 9, 9, 4, 5, 6, 7, 9, 9, 9, 9};
    wg_array picture = wg_array_rgba8(pixels, 1, 2);
    picture.pitch = 8;
    wg_error error;
    REQUIRE_OK(wg_png_write("a.png", &picture, &error), error);
    assert_string_equal(TEST_TOOL("convert", "a.png", "rgba:-").data, "\1\2\3\xFF\4\5\6\xFF");
    picture.bgr = picture.bottom_up = true;
    REQUIRE_OK(wg_png_write("a.png", &picture, &error), error);
    assert_string_equal(TEST_TOOL("convert", "a.png", "rgb:-").data, "\6\5\4\3\2\1");
}

TEST(a_full_disk_is_named)
{
    unsigned char pixels[64 * 64 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (unsigned char)(i * i * i / 7);
    bool (*const writers[])(const char *, const wg_array *,
                            wg_error *) = {wg_png_write, wg_npy_write, wg_csv_write};
    for (int i = 0; i < 2 * WG_COUNT(writers); i++) {
        wg_array picture = wg_array_rgba8(pixels, 64, i % 2 ? 64 : 1);
        wg_error error;
        assert_false(writers[i / 2]("/dev/full", &picture, &error));
        assert_string_equal(error.file, "/dev/full");
        REQUIRE_CONTAINS(error.message, "No space left");
    }
}

TEST(pgm_and_ppm)
{
    test_write("a.pgm", "P2 # comment\r\n3 1\n# more\n15\n0 5\n15");
    assert_string_equal(test_array_text(test_media_read("a.pgm")), "3x1x1x1: 0 85 255");
    TEST_WRITE_BYTES("named.png", "P6\n1 1\n65535\n\1\0\0\2\n ");
    assert_string_equal(test_array_text(test_media_read("named.png")), "1x1x1x3: 256 2 2592");
    test_write("windows.pgm", "P5\r\n2 1\r\n255\r\n\nA");
    assert_string_equal(test_array_text(test_media_read("windows.pgm")), "2x1x1x1: 10 65");
    test_write("a.pgm", "P2 1 1 15 16");
    REQUIRE_CONTAINS(test_media_refusal("a.pgm"), "a sample is 16");
}

TEST(cut_off_pictures_are_refused)
{
    static const char *const names[] = {"a.png", "a.jpg", "a.ppm"};
    for (int i = 0; i < WG_COUNT(names); i++) {
        TEST_TOOL("convert", "-size", "40x30", "gradient:red-blue", "-strip", names[i]);
        wg_text whole = {0};
        wg_error error;
        REQUIRE_OK(wg_file_read(names[i], 1 << 20, &whole, &error), error);
        for (size_t length = 8; length < whole.length - 4; length += whole.length / 20) {
            test_write_bytes("part", whole.data, length);
            REQUIRE_CONTAINS(test_media_refusal("part"), "part: error: the file is cut off");
        }
        wg_text_free(&whole);
    }
}

TEST(huge_pictures_are_refused_by_their_header)
{
    test_write("a.pgm", "P5 16385 16384 255 ");
    REQUIRE_CONTAINS(test_media_refusal("a.pgm"), "16385 x 16384, over the limit of 256 mega");
    TEST_WRITE_BYTES("a.png", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\1\0\0\x08\0\0\0\0"
                              "\x49\xEF\x6F\x3F\0\0\0\0IDAT");
    REQUIRE_CONTAINS(test_media_refusal("a.png"), "65536 x 65536, over the limit");
    TEST_WRITE_BYTES("a.jpg", "\xFF\xD8\xFF\xC0\0\x0B\x08\x80\0\x80\0\1\1\x11\0"
                              "\xFF\xDA\0\x08\1\1\0\0\x3F\0");
    REQUIRE_CONTAINS(test_media_refusal("a.jpg"), "32768 x 32768, over the limit");
}

TEST(what_is_not_a_picture_is_named)
{
    REQUIRE(mkdir("folder.png", 0700) == 0 && mkfifo("pipe.png", 0600) == 0);
    REQUIRE_CONTAINS(test_media_refusal("folder.png"), "folder.png: error: this is a folder");
    REQUIRE_CONTAINS(test_media_refusal("pipe.png"), "pipe, not a file");
    REQUIRE_CONTAINS(test_media_refusal("missing.png"), "No such file");
    test_write("a.png", "");
    REQUIRE_CONTAINS(test_media_refusal("a.png"), "empty");
    test_write("a.png", "<html>");
    REQUIRE_CONTAINS(test_media_refusal("a.png"), "not a PNG file");
    test_write("a.png", "GIF89a");
    REQUIRE_CONTAINS(test_media_refusal("a.png"), "GIF files are not read; save it as PNG");
}

TEST(a_converted_picture_keeps_its_look)
{
    wg_array rgb = {(unsigned char[]){255, 0, 0, 0, 255, 51}, 2, .scalar = WG_UINT8, .channels = 3};
    static const struct {
        wg_array to;
        const char *expected;
    } cases[] = {
        {{.scalar = WG_UINT8}, "2x1x1x1: 76 155"},
        {{.scalar = WG_FLOAT32}, "2x1x1x1: 0.299 0.6098"},
        {{.scalar = WG_FLOAT32, .channels = 4}, "2x1x1x4: 1 0 0 1 0 1 0.2 1"},
        {{.scalar = WG_UINT16, .channels = 3}, "2x1x1x3: 65535 0 0 0 65535 13107"},
        {{.scalar = WG_INT32, .channels = 4, .bgr = true}, "2x1x1x4: 0 0 255 255 51 255 0 255"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++)
        assert_string_equal(test_array_text(test_media_convert(rgb, true, cases[i].to)),
                            cases[i].expected);
    wg_array planar = {.scalar = WG_UINT8, .channels = 3, .planar = true};
    assert_memory_equal(test_media_convert(rgb, true, planar).data, "\xFF\0\0\xFF\0\x33", 6);
}

TEST_MAIN(cmocka_unit_test(every_png_has_its_stored_values),
          cmocka_unit_test(every_jpeg_is_read_and_upright),
          cmocka_unit_test(all_eight_orientations),
          cmocka_unit_test(png_is_written_from_any_layout), cmocka_unit_test(a_full_disk_is_named),
          cmocka_unit_test(pgm_and_ppm), cmocka_unit_test(cut_off_pictures_are_refused),
          cmocka_unit_test(huge_pictures_are_refused_by_their_header),
          cmocka_unit_test(what_is_not_a_picture_is_named),
          cmocka_unit_test(a_converted_picture_keeps_its_look))
