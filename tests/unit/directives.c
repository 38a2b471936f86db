// The grammar of directives, and how their sources merge.
#include <string.h>

#include "scene/script.h"
#include "support/random.h"
#include "support/test.h"

// "kind|name|key=value|text": all that a directive says.
static const char *spelled(const wg_directive *line)
{
    const char *text = wg_line_kind_names[line->kind];
    WG_EACH (const char *const, name, line->names)
        text = wg_arena_printf(&test_arena, "%s|%s", text, *name);
    WG_EACH (const wg_pair, pair, line->pairs)
        text = wg_arena_printf(&test_arena, "%s|%s=%s", text, pair->key, pair->value);
    return line->text ? wg_arena_printf(&test_arena, "%s|'%s'", text, line->text) : text;
}

static const char *parsed(const char *text)
{
    wg_directive line;
    wg_error error;
    REQUIRE_OK(wg_directive_parse(&test_arena, text, (wg_place){"a.cu", 3}, &line, &error), error);
    return spelled(&line);
}

TEST(lines_are_read_as_people_type_them)
{
    static const char *const cases[][2] = {
        {"param angle default=30 \"In degrees\"", "param|angle|default=30|'In degrees'"},
        {"\tPARAM  Angle\tDefault = 30 MIN =-1", "param|Angle|default=30|min=-1"},
        {"param a \xE2\x80\x9Csay \xE2\x80\x98hi\xE2\x80\x99\xE2\x80\x9D",
         "param|a|'say \xE2\x80\x98hi\xE2\x80\x99'"},
        {"param a \"a \xE2\x80\x9C\x62\xE2\x80\x9D \\\"c\\\"\"",
         "param|a|'a \xE2\x80\x9C\x62\xE2\x80\x9D \"c\"'"},
        {"param\xC2\xA0tint default=#ff8000 # warm", "param|tint|default=#ff8000"},
        {"title It's 5 = 2 + 3 ", "title|'It's 5 = 2 + 3'"},
        {"title \"%s ## $(x)\"", "title|'%s ## $(x)'"},
        {"buffer a size=N, M INIT.Pos.x=max(i, 2) // why",
         "buffer|a|size=N, M|init.Pos.x=max(i, 2)"},
        {"buffer a file=\"my data\\x.csv\"", "buffer|a|file=my data\\x.csv"},
        {"pass reduce<int, 128> if=a==b", "pass|reduce<int, 128>|if=a==b"},
        {"pass \"shade(uchar4 *, int)\" as=s", "pass|shade(uchar4 *, int)|as=s"},
        {"show a, b c as=table", "show|a|b|c|as=table"},
        {"preset \"My look\" Radius=2 radius=3", "preset|My look|Radius=2|radius=3"},
        {"try \"Wide\" Block=32,1 against=a=1", "try|block=32,1|against=a=1|'Wide'"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++)
        assert_string_equal(parsed(cases[i][0]), cases[i][1]);
}

TEST(mistakes_name_their_line_and_cause)
{
    static const char *const cases[][2] = {
        {"parm a", "did you mean 'param'"},
        {"param a defualt=1", "did you mean 'default'"},
        {"param", "needs a name"},
        {"param a min=", "has no value"},
        {"param a min", "needs a value"},
        {"param a min=1 MIN=2", "twice"},
        {"param a \"open", "never closed"},
        {"param a In degrees", "double quotes"},
        {"buffer a size=N + 1", "double quotes"},
        {"buffer a init=1 file=a.csv", "not both"},
        {"pass k grid=1 threads=1", "not both"},
        {"title", "needs its text"},
        {"", "no directive"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        wg_script script = {.arena = &test_arena};
        wg_error error;
        const char *code = wg_arena_printf(&test_arena, "int a;\n// wg: %s\n", cases[i][0]);
        assert_false(wg_script_add(&script, "a.cu", code, true, &error));
        REQUIRE_CONTAINS(error.message, cases[i][1]);
        assert_string_equal(error.file, "a.cu");
        assert_int_equal(error.line, 2);
    }
}

static wg_script script_of(const char *code, const char *later)
{
    wg_script script = {.arena = &test_arena};
    wg_error error;
    REQUIRE_OK(wg_script_add(&script, "a.cu", code, true, &error) &&
                   wg_script_add(&script, "a.wg", later, false, &error),
               error);
    return script;
}

TEST(only_real_comments_are_directives)
{
    wg_script script =
        script_of("//wg:param a\n"
                  "#define B 1 /// WG : param b\n"
                  "// wg::rgb is no directive\n"
                  "/* // wg: param no\n"
                  "// wg: param no */ const char *s = \"// wg: param no\";\n"
                  "char q = '\"'; // wg: param c\n",
                  "# wg: param no\n// a remark\n// wg: param d\nwg: param e\n  param f\n");
    wg_strings names = wg_script_names(&script, WG_LINE_PARAM);
    assert_int_equal(names.count, 6);
    for (int i = 0; i < names.count; i++)
        assert_string_equal(names.items[i], ((char[]){(char)('a' + i), 0}));
}

TEST(the_comment_under_the_title_is_the_text)
{
    wg_script script =
        script_of("// A licence.\n// wg: title \"T\"\n// One\n// two.\n//\n// Three:\n//   x = 1;\n"
                  "// - four\n\n// Not this.\n",
                  "");
    assert_string_equal(script.text, "One two.\n\nThree:\n  x = 1;\n- four");
}

TEST(later_sources_override_key_by_key)
{
    wg_script script = script_of("// wg: param a default=1 min=0 \"Help\"\n"
                                 "// wg: buffer b size=4 init.x=1 init.y=2\n"
                                 "// wg: buffer c size=4 init=1\n"
                                 "// wg: pass blur<8> threads=4 block=2\n"
                                 "// wg: pass k as=one\n// wg: pass twice\n// wg: pass twice\n"
                                 "// wg: show b c\n",
                                 "param a default=2\nbuffer b init.y=3\nbuffer c file=c.csv\n"
                                 "pass blur<16> grid=1\npass one repeat=2\nshow c as=plot\n");
    assert_string_equal(spelled(wg_script_find(&script, WG_LINE_PARAM, "a")),
                        "param|a|min=0|default=2|'Help'");
    assert_string_equal(spelled(wg_script_find(&script, WG_LINE_BUFFER, "b")),
                        "buffer|b|size=4|init.x=1|init.y=3");
    assert_string_equal(spelled(wg_script_find(&script, WG_LINE_BUFFER, "c")),
                        "buffer|c|file=c.csv");
    assert_string_equal(spelled(wg_script_find(&script, WG_LINE_PASS, "blur")),
                        "pass|blur<16>|block=2|grid=1");
    assert_string_equal(spelled(wg_script_find(&script, WG_LINE_PASS, "one")),
                        "pass|k|as=one|repeat=2");
    assert_int_equal(script.lines[WG_LINE_PASS].count, 4);
    assert_null(wg_directive_pair(wg_script_find(&script, WG_LINE_SHOW, "b"), "as"));
    assert_string_equal(wg_directive_value(wg_script_find(&script, WG_LINE_SHOW, "c"), "as"),
                        "plot");
}

static void add_noisily(wg_text *line, const char *word, bool any_case, uint32_t *seed)
{
    static const char *const gaps[] = {"", " ", "\t", "   ", "\xC2\xA0"};
    for (; *word; word++) {
        bool raise = any_case && *word >= 'a' && *word <= 'z' && test_random(seed) % 2;
        wg_text_printf(line, "%c", raise ? *word - 'a' + 'A' : *word);
    }
    wg_text_add(line, gaps[test_random(seed) % WG_COUNT(gaps)]);
}

TEST(spacing_case_and_quotes_never_change_the_meaning)
{
    static const char *const keys[] = {"threads", "block", "shared", "if", "repeat", "bind", "as"};
    static const char *const values[] = {"N/16,M", "a==b&&c<=2", "n:min(a,b)", "-1",
                                         "sizeof(int)*4"};
    static const char *const quotes[][2] = {
        {"", ""}, {"\"", "\""}, {"\xE2\x80\x9C", "\xE2\x80\x9D"}};
    for (uint32_t round = 0, seed = 1; round < 2000; round++) {
        wg_text line = {0}, expected = {0};
        add_noisily(&line, "pass", true, &seed);
        add_noisily(&line, " Kernel<2>", false, &seed);
        wg_text_add(&expected, "pass|Kernel<2>");
        for (int key = 0; key < WG_COUNT(keys); key++) {
            const char *value = values[test_random(&seed) % WG_COUNT(values)];
            const char *const *quote = quotes[test_random(&seed) % WG_COUNT(quotes)];
            if (test_random(&seed) % 2)
                continue;
            wg_text_add(&line, " ");
            add_noisily(&line, keys[key], true, &seed);
            add_noisily(&line, "=", false, &seed);
            wg_text_printf(&line, "%s%s%s", quote[0], value, quote[1]);
            wg_text_printf(&expected, "|%s=%s", keys[key], value);
        }
        assert_string_equal(parsed(line.data), expected.data);
        wg_text_free(&line);
        wg_text_free(&expected);
    }
}

TEST(too_many_directives_are_refused)
{
    wg_text code = {0};
    for (int i = 0; i <= WG_DIRECTIVE_LIMIT; i++)
        wg_text_printf(&code, "param p%d\n", i);
    wg_script script = {.arena = &test_arena};
    wg_error error;
    assert_false(wg_script_add(&script, "a.wg", code.data, false, &error));
    assert_int_equal(error.line, WG_DIRECTIVE_LIMIT + 1);
    wg_text_free(&code);
}

TEST_MAIN(cmocka_unit_test(lines_are_read_as_people_type_them),
          cmocka_unit_test(mistakes_name_their_line_and_cause),
          cmocka_unit_test(only_real_comments_are_directives),
          cmocka_unit_test(the_comment_under_the_title_is_the_text),
          cmocka_unit_test(later_sources_override_key_by_key),
          cmocka_unit_test(spacing_case_and_quotes_never_change_the_meaning),
          cmocka_unit_test(too_many_directives_are_refused))
