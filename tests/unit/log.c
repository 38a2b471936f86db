// Reading the logs of NVRTC, ptxas, g++ and clang.
#include "compile/backend.h"
#include "support/test.h"

static void require_error(const char *log, const char *file, int line, const char *start)
{
    wg_notes notes = {0};
    wg_error error;
    assert_false(wg_log_digest(log, true, &test_arena, &notes, &error));
    assert_string_equal(error.file, file);
    assert_int_equal(error.line, line);
    if (!wg_starts_with(error.message, start))
        FAIL("the message is: %s", error.message);
}

TEST(the_first_error_leads)
{
    require_error("a (1).cu(7): error: expected a \";\"\n  x\n\nb.cu(9): error: more\n", "a (1).cu",
                  7, "expected a \";\"\n  x\n\nb.cu(9)");
    require_error("a.cu: In function 'void k()':\na.cu:3:14: error: no %s\n", "a.cu", 3, "no %s");
    require_error("ptxas error   : Entry function uses too much shared data\n", "", 0,
                  "Entry function uses too much shared data\nA kernel's __shared__ arrays hold at "
                  "most 48 KB");
    require_error("Killed\n", "", 0, "the compiler failed\nKilled");
}

TEST(an_error_in_a_header_is_laid_at_the_users_line)
{
    require_error("<warpglass>(5): error: bad\n          detected during instantiation of \"f\" at "
                  "line 12 of a.cu\n",
                  "a.cu", 12, "bad");
    require_error("a.cu:4:2:   required from here\n/usr/include/c++/12/x.h:80:1: error: bad\n",
                  "a.cu", 4, "bad");
    require_error("/usr/include/x.h:80:1: error: bad\na.cu:6:2: note: in instantiation\n", "a.cu",
                  6, "bad");
}

TEST(the_caret_is_put_under_the_users_own_spacing)
{
    require_error("a.cu:7:5: error: bad\n    7 |   a  = b;\n      |     ^\n      |     c\nnote\n",
                  "a.cu", 7, "bad\n    7 |   a  = b;\n      |        ^\nnote");
    // N was 1000 for the compiler.
    require_error("a.cu:7:8: error: 'xx' is new\n    7 |   N + xx + yy;\n      |        ^~\n",
                  "a.cu", 7, "'xx' is new\n    7 |   N + xx + yy;\n      |       ^~");
}

TEST(only_the_users_warnings_are_kept_and_each_once)
{
    wg_notes notes = {0};
    wg_error error;
    assert_true(
        wg_log_digest("a.cu(2): warning #177-D: unused\n<warpglass>(1): warning #1-D: ours\n"
                      "a.cu(2): warning #177-D: unused\n  f(1): warning: quoted source\n",
                      false, &test_arena, &notes, &error));
    REQUIRE(notes.count == 1 && notes.items[0].warning && notes.items[0].place.line == 2);
    assert_string_equal(notes.items[0].message, "unused");
}

TEST_MAIN(cmocka_unit_test(the_first_error_leads),
          cmocka_unit_test(an_error_in_a_header_is_laid_at_the_users_line),
          cmocka_unit_test(the_caret_is_put_under_the_users_own_spacing),
          cmocka_unit_test(only_the_users_warnings_are_kept_and_each_once))
