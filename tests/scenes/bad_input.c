// Mistakes get a clear message, and harmless differences of spelling none.
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/cli.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/refusal.h"

TEST(a_mistyped_name_suggests_the_nearest)
{
    static const test_refusal cases[] = {
        {"canvsa size=4,4", "did you mean 'canvas'", 1},
        {"title \"t\"\nparam count defualt=4", "did you mean 'default'", 2},
        {"param coutn default=4", "did you mean 'count'", 1},
        {"texture photo filter=linaer", "did you mean 'linear'", 1},
        {"buffer data size=widht", "did you mean 'width'", 1},
        {"show dta", "did you mean 'data'", 1},
    };
    test_require_refusals(cases, WG_COUNT(cases));
    test_write_plain_scene("preset bright count=9");
    REQUIRE_CONTAINS(CLI("describe", "a.cu", "--set", "cuont=1").err, "did you mean 'count'");
    REQUIRE_CONTAINS(CLI("describe", "a.cu", "--preset", "brihgt").err, "did you mean 'bright'");
}

TEST(impossible_numbers_are_named)
{
    static const test_refusal cases[] = {
        {"buffer data size=0", "0", 1},
        {"buffer data size=-3", "-3", 1},
        {"buffer data size=0.0/0.0", "by zero", 1},
        {"buffer data size=1e308*10-1e308*10", "", 1},
        {"buffer data size=1e300", "size", 1},
        {"buffer data size=99999999999999999999", "99999999999999999999", 1},
        {"buffer data size=2147483647,2147483647,2147483647", "data", 1},
        {"buffer data size=4611686018427387904*4+4", "", 1},
        {"buffer data size=4/(count-4)", "by zero", 1},
        {"buffer data size=4%0", "by zero", 1},
        {"canvas size=0,4", "0", 1},
        {"pass k block=0", "block", 1},
        {"pass k threads=-1", "threads", 1},
        {"pass k shared=-1", "shared", 1},
        {"pass k repeat=-1", "repeat", 1},
        {"param count default=nan", "nan", 1},
        {"param count min=5 max=1", "min", 1},
        {"param count default=3000000000", "3000000000", 1},
    };
    test_require_refusals(cases, WG_COUNT(cases));
}

TEST(what_is_no_scene_or_no_picture_is_named)
{
    test_write("empty.cu", "");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "empty.cu"), "empty");
    REQUIRE(symlink(test_source_path("assets/photo.png"), "binary.cu") == 0);
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "binary.cu"), "binary.cu: error: this is a binary");
    REQUIRE(mkfifo("pipe.cu", 0600) == 0);
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "pipe.cu"), "pipe.cu: error: ");

    test_write_bytes("cut.png", test_read(test_source_path("assets/photo.png")), 5000);
    test_write("empty.png", "");
    REQUIRE(mkdir("folder.png", 0700) == 0 && mkfifo("pipe.png", 0600) == 0);
    static const test_refusal cases[] = {
        {"texture photo file=cut.png", "cut off", 0},
        {"texture photo file=empty.png", "empty", 0},
        {"texture photo file=folder.png", "a folder", 0},
        {"texture photo file=pipe.png", "pipe", 0},
        {"texture photo file=gone.png", "gone.png", 0},
    };
    test_require_refusals(cases, WG_COUNT(cases));
}

TEST(a_full_disk_is_named_and_the_old_file_stays_whole)
{
    test_write_plain_scene("");
    REQUIRE(symlink("/dev/full", "full.png") == 0);
    REQUIRE_CONTAINS(CLI_FAILS(1, "render", "a.cu", "-o", "full.png"), "No space left");

    // A limit on a file's size fails a write halfway, as a full disk does.
    test_write("kept.txt", "old");
    struct rlimit usual;
    REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    wg_error error;
    bool written = wg_file_write("kept.txt", "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    REQUIRE(!written);
    assert_string_equal(test_read("kept.txt"), "old");
    REQUIRE(!strstr(TEST_TOOL("ls", "-A").data, ".part"));
}

static const char kernel[] =
    "__global__ void k(float *v, float gain) { v[threadIdx.x] *= gain; }\n";
static const char plain[] = "// wg: title \"Two words\"\n"
                            "// wg: param gain default=0.5 min=0.25\n"
                            "// wg: buffer v values=1.5,3\n"
                            "// wg: pass k grid=1 block=2\n";

static void require_read_alike(void)
{
    assert_string_equal(CLI_OK("render", "a.cu", "--buffer", "v", "-o", "-").out, "0.75,1.5\n");
    const cJSON *json = test_json(CLI_OK("describe", "a.cu", "--json").out);
    assert_string_equal(test_member(json, "title")->valuestring, "Two words");
    REQUIRE_NEAR(test_member(json, "params.0.min")->valuedouble, 0.25, 0);
}

static void write_utf16(const char *text, bool big_endian, bool marked)
{
    wg_text bytes = {0};
    wg_text_add(&bytes, !marked ? "" : big_endian ? "\xFE\xFF" : "\xFF\xFE");
    for (; *text; text++)
        wg_text_add_bytes(&bytes, (char[]){0, *text, 0} + !big_endian, 2);
    test_write_bytes("a.cu", bytes.data, bytes.length);
    wg_text_free(&bytes);
}

TEST(directives_are_read_alike_however_they_are_typed_and_saved)
{
    static const char *const spellings[] = {
        plain,
        "//\twg:\ttitle\t\"Two words\"\t\n\t//wg:param   gain\tdefault = 0.5  min =0.25 \n"
        "  //   wg:  buffer v values= 1.5,3\n// wg: pass k grid\t=\t1 block=2\n",
        "// WG: Title “Two words”\r\n// wg: PARAM gain Default=0.5 MIN=0.25\r\n"
        "// Wg: Buffer v VALUES=1.5,3\r\n// wg: PASS k Grid=1 bLOCK=2\r\n",
        "\xEF\xBB\xBF// wg: title \"Two words\"\n// wg: param gain default=0.5 min=0.25\n"
        "// wg: buffer v values=1.5,3\n// wg: pass k grid=1 block=2\n",
        // In GBK the second byte of the comment's last character is a backslash.
        "// \xD6\xD0\xCE\xC4\x81\x5C\n// wg: title \xA1\xB0Two words\xA1\xB1\n"
        "// wg: param gain default=0.5 min=0.25 \"\xD4\xF6\xD2\xE6\"\n"
        "// wg: buffer v values=1.5,3\n// wg: pass k grid=1 block=2\n// \x81\x5C\n",
    };
    for (int i = 0; i < WG_COUNT(spellings); i++) {
        test_write("a.cu", wg_arena_printf(&test_arena, "%s%s", spellings[i], kernel));
        require_read_alike();
    }
    for (int i = 0; i < 3; i++) {
        write_utf16(wg_arena_printf(&test_arena, "%s%s", plain, kernel), i == 1, i < 2);
        require_read_alike();
    }
}

TEST(a_comma_locale_changes_no_number)
{
    if (!wg_file_exists("/usr/share/i18n/locales/de_DE"))
        skip();
    TEST_TOOL("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE");
    test_environment_set("LOCPATH", wg_path_absolute(&test_arena, "."));
    test_environment_set("LC_ALL", "de_DE");
    test_environment_set("LANGUAGE", "de");
    test_write("a.cu", wg_arena_printf(&test_arena, "%s%s", plain, kernel));
    require_read_alike();
    assert_string_equal(
        CLI_OK("render", "a.cu", "--buffer", "v", "-o", "-", "--set", "gain=1.5").out,
        "2.25,4.5\n");

    // A program that links the library may have taken the locale up.
    REQUIRE(setlocale(LC_NUMERIC, "de_DE"));
    double theirs = strtod("0.5", NULL), ours = 0;
    wg_text text = {0};
    wg_parse_number("0.5", &ours);
    wg_text_add_number(&text, 0.25, true);
    setlocale(LC_NUMERIC, "C");
    REQUIRE(theirs == 0 && ours == 0.5);
    assert_string_equal(text.data, "0.25");
    wg_text_free(&text);
}

// A phone held upright stores its picture lying down, with EXIF orientation 6.
TEST(a_phone_photo_is_upright)
{
    static const char exif[] = "\xFF\xD8\xFF\xE1\0\x22"
                               "Exif\0\0MM\0*\0\0\0\x08\0\1"
                               "\x01\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0";
    wg_text stored =
        TEST_TOOL("convert", "-size", "16x8", "xc:white", "xc:black", "+append", "jpg:-");
    wg_text photo = {0};
    wg_text_add_bytes(&photo, exif, sizeof exif - 1);
    wg_text_add_bytes(&photo, stored.data + 2, stored.length - 2);
    test_write_bytes("phone.jpg", photo.data, photo.length);
    wg_text_free(&photo);
    test_write("a.cu", "// wg: texture photo file=phone.jpg filter=point coords=texel\n"
                       "// wg: canvas size=photo_width,photo_height\n"
                       "// wg: pass k grid=height block=width\n"
                       "__global__ void k(float4 *pixels, cudaTextureObject_t photo) {\n"
                       "    int x = threadIdx.x, y = blockIdx.x;\n"
                       "    pixels[y * blockDim.x + x] = tex2D<float4>(photo, x, y);\n"
                       "}\n");
    wg_array picture = RENDER("a.cu");
    REQUIRE(picture.width == 8 && picture.height == 32);
    REQUIRE(test_pixel(&picture, 4, 2, 0) > 240 && test_pixel(&picture, 4, 30, 0) < 15);
}

TEST_MAIN(cmocka_unit_test(a_mistyped_name_suggests_the_nearest),
          cmocka_unit_test(impossible_numbers_are_named),
          cmocka_unit_test(what_is_no_scene_or_no_picture_is_named),
          cmocka_unit_test(a_full_disk_is_named_and_the_old_file_stays_whole),
          cmocka_unit_test(directives_are_read_alike_however_they_are_typed_and_saved),
          TEST_IN_ENVIRONMENT(a_comma_locale_changes_no_number),
          cmocka_unit_test(a_phone_photo_is_upright))
