// Reading a scene's files: includes, macros, encodings, line numbers and limits.
#include <string.h>

#include "support/source.h"

#define KERNEL "__global__ void k(int *p) { *p = value(); }\n"
#define VALUE "__device__ int value() { return 7; }\n"

TEST(lines_keep_their_numbers)
{
    wg_source source = test_source("/* two\nlines */\n#include <vector> // gone\n"
                                   "#define SUM(a, b) \\\n (a + b)\n"
                                   "#include \\\n \"absent.h\"\n"
                                   "__global__ void k(int *p) {\n"
                                   "  p[0] = SUM(1,\n 2);\n"
                                   "  #pragma unroll\n"
                                   "  for (;;) eleventh();\n"
                                   "#if 0\n#include <x>\n'\n#endif\n"
                                   "  last();\n}\n");
    assert_int_equal(source.kernels.items[0].place.line, 8);
    assert_string_equal(test_source_place(&source, "#pragma unroll"), "scene.cu:11");
    assert_string_equal(test_source_place(&source, "eleventh"), "scene.cu:12");
    assert_string_equal(test_source_place(&source, "last"), "scene.cu:17");
}

TEST(a_local_header_loses_its_host_half)
{
    wg_error error;
    REQUIRE_OK(wg_folder_make("lib", &error), error);
    test_write("lib/outer.h", "#pragma once\n#include \"inner.h\"\nvoid save() { fopen(); }\n"
                              "__global__ void theirs(int *p) {}\n");
    test_write("lib/inner.h",
               "#ifndef INNER\n#define INNER\n#include \"outer.h\"\n" VALUE "#endif");
    wg_source source = test_source("#include \"lib/outer.h\"\n#include \"lib\\outer.h\"\n" KERNEL);
    assert_string_equal(test_source_place(&source, "return 7"), "lib/inner.h:4");
    REQUIRE_LEFT_OUT(source, "save");
    assert_string_equal(test_join(&source.files), "lib/outer.h lib/inner.h");
    assert_int_equal(source.kernels.count, 2);
    assert_string_equal(source.kernels.items[0].name, "k");
    assert_string_equal(source.kernels.items[1].place.file, "lib/outer.h");
}

TEST(a_header_may_be_named_by_a_macro)
{
    test_write("named.h", VALUE);
    wg_source source = test_source("#define HEADER \"named.h\"\n#include HEADER\n" KERNEL);
    REQUIRE_KEPT(source, "return 7");
}

TEST(only_a_missing_header_that_counts_gets_a_note)
{
    wg_source source = test_source("#include <GL/glut.h>\n#include \"cuda_runtime.h\"\n"
                                   "#include \"../common/book.h\"\n"
                                   "#ifdef _WIN32\n#include \"other.h\"\n#endif\n" VALUE KERNEL);
    assert_int_equal(source.notes.count, 1);
    REQUIRE_CONTAINS(test_source_notes(&source),
                     "scene.cu:3: note: ../common/book.h was not found");
    REQUIRE(wg_strings_find(&source.files, "../common/book.h") >= 0);
}

TEST(our_maths_stands_in_for_the_samples)
{
    wg_source source = test_source("#include <helper_math.h>\n"
                                   "__global__ void k(float3 *p) { *p = normalize(*p); }");
    REQUIRE_CONTAINS(test_source_place(&source, "normalize"), "wg_math.cuh");
    REQUIRE_CONTAINS(test_source_notes(&source), "wg_math.cuh stands in");
}

TEST(toolkit_headers_stay_only_where_device_code_uses_them)
{
    wg_source source = test_source("#include <curand_kernel.h>\n#include <cuda_fp16.h>\n"
                                   "#include <cooperative_groups.h>\n#include <cub/cub.cuh>\n"
                                   "namespace cg = cooperative_groups;\n"
                                   "__global__ void k(curandState *cube) {}\n"
                                   "int main() { half h; }");
    assert_string_equal(test_source_place(&source, "#include <curand_kernel.h>"), "scene.cu:1");
    REQUIRE_LEFT_OUT(source, "fp16");
    REQUIRE_LEFT_OUT(source, "cooperative_groups");
    REQUIRE_LEFT_OUT(source, "cub.cuh");
}

TEST(headers_come_in_any_encoding)
{
    test_write("bom.h", "\xEF\xBB\xBF// a\r\n__device__ int a() { return 1; }\r\n");
    // In GBK the comment's last byte is a backslash, which must not swallow the next line.
    test_write("gbk.h", "// \xD6\xD0\x95\x5C\n__device__ int b() { return 2; }\n");
    const char *plain = "\n__device__ int c() { return 3; }";
    char wide[100] = "\xFF\xFE";
    for (size_t i = 0; plain[i]; i++)
        wide[2 + 2 * i] = plain[i];
    wg_error error;
    REQUIRE_OK(wg_file_write("wide.h", wide, 2 + 2 * strlen(plain), &error), error);
    wg_source source = test_source(
        "#include \"bom.h\"\n#include \"gbk.h\"\n#include \"wide.h\"\n"
        "__global__\xC2\xA0void k(int *p, float 角度, float θ) { *p = a() + b() + c(); }");
    assert_string_equal(test_source_place(&source, "return 1"), "bom.h:2");
    assert_string_equal(test_source_place(&source, "return 2"), "gbk.h:2");
    assert_string_equal(test_source_place(&source, "return 3"), "wide.h:2");
    assert_string_equal(source.kernels.items[0].arguments.items[1].name, "角度");
    assert_string_equal(source.kernels.items[0].arguments.items[2].name, "θ");
}

TEST(paths_are_only_text)
{
    const char *folder = "-o \"a\" %s $(b) \\ 图";
    wg_error error;
    REQUIRE_OK(wg_folder_make(folder, &error), error);
    const char *header = wg_path_join(&test_arena, folder, "my value.h");
    test_write(header, VALUE "__global__ void theirs() {}");
    wg_source_request request = {.path = "-x 'y'.cu", .text = "#include <my value.h>\n" KERNEL};
    wg_strings_add(&request.include_folders, &test_arena, folder);
    wg_source source = test_source_with(request);
    assert_string_equal(source.kernels.items[0].place.file, request.path);
    assert_string_equal(source.kernels.items[1].place.file, header);
}

TEST(it_is_read_as_device_code)
{
    wg_source source =
        test_source("#if defined(__CUDACC__) && __CUDA_ARCH__ >= 600\n"
                    "__global__ void k(int linux, int unix) { assert(linux); }\n#endif");
    assert_string_equal(source.kernels.items[0].arguments.items[1].name, "unix");
    REQUIRE_KEPT(source, "assert(linux)");
    source = test_source("#define NDEBUG\n#include <cassert>\n__global__ void k() { assert(0); }");
    REQUIRE_LEFT_OUT(source, "assert");
}

TEST(macros_are_expanded_and_defines_win)
{
    wg_source_request request = {
        .text = "#define N 10\n#define M (N * 2)\n#define F(x) x\n"
                "#if 1\n#define K 1\n#else\n#define K 2\n#endif\n"
                "#define GONE 1\n#undef GONE\n#define OPEN F(\n"
                "const int LIMIT = 5;\n"
                "__global__ void k(int *p) {\n#pragma unroll M\nfor (;;) p[N]++; }"};
    wg_strings_add(&request.defines, &test_arena, "N=32");
    wg_strings_add(&request.snippets, &test_arena, "F(M) + LIMIT");
    wg_strings_add(&request.snippets, &test_arena, "F(1");
    wg_source source = test_source_with(request);
    REQUIRE_KEPT(source, "p[32]");
    REQUIRE_KEPT(source, "#pragma unroll (32 * 2)\n");
    REQUIRE_KEPT(source, "LIMIT = 5");
    assert_string_equal(test_join(&source.expanded), "(32 * 2) + LIMIT F(1");
    assert_int_equal(source.macros.count, 3);
    assert_string_equal(source.macros.items[1].value, "(32 * 2)");
    assert_string_equal(source.macros.items[2].value, "1");
    assert_int_equal(source.macros.items[2].place.line, 5);
}

TEST(mistakes_name_their_line)
{
    static const char *const cases[][2] = {
        {" \n", "scene.cu: error: the file is empty"},
        {"\n#error stop here\n", "stop here"},
        {"\n#if 1\n" KERNEL, "scene.cu:2: error: unterminated"},
        {KERNEL "/* open\n", "scene.cu:2: error: unterminated"},
        {"\n__global__ void k() {\n if (1) {\n}\n", "scene.cu:2: error: this '{' is never closed"},
        {"__global__ void k() {\n f(1;\n}\n", "scene.cu:2: error: this '(' is not closed"},
        {KERNEL "}\n", "scene.cu:2: error: this '}' closes nothing"},
        {"struct A {\n int x;\n}\n" KERNEL, "scene.cu:3: error: expected ';' after '}'"},
        {"const int n = 3\n" KERNEL, "scene.cu:1: error: expected ';' after '3'"},
        {KERNEL "stray words", "scene.cu:2: error: expected ';'"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        const char *message = test_source_error(cases[i][0]);
        REQUIRE_CONTAINS(message, cases[i][1]);
    }
}

TEST(bad_headers_are_refused_only_when_included)
{
    wg_error error;
    REQUIRE_OK(wg_file_write("binary.h",
                             "\x7F"
                             "ELF\0\0\0\1",
                             8, &error),
               error);
    REQUIRE_CONTAINS(test_source_error("\n#include \"binary.h\"\n"), "scene.cu:2: error:");
    REQUIRE_CONTAINS(test_source_error("#include \"binary.h\"\n"), "binary.h");
    assert_int_equal(test_source("#if 0\n#include \"binary.h\"\n#endif\n" KERNEL).kernels.count, 1);
    test_write("loop.h", "\n#include \"loop.h\"\n#include \"loop.h\"\n");
    REQUIRE_CONTAINS(test_source_error("#include \"loop.h\"\n"),
                     "loop.h:2: error: this header ends up including itself");
}

static const char *nested(int depth)
{
    char *text = WG_ARENA_NEW(&test_arena, char, 2 * depth + 1);
    memset(text, '{', (size_t)depth);
    memset(text + depth, '}', (size_t)depth);
    return wg_arena_printf(&test_arena, "__global__ void k() %s", text);
}

TEST(limits_are_stated)
{
    assert_int_equal(test_source(nested(64)).kernels.count, 1);
    REQUIRE_CONTAINS(test_source_error(nested(65)), "nest more than 64 deep");

    for (int i = 0; i < 70; i++)
        test_write(wg_arena_printf(&test_arena, "%d.h", i),
                   wg_arena_printf(&test_arena, "#include \"%d.h\"\n", i + 1));
    assert_int_equal(test_source("#include \"6.h\"\n" KERNEL).kernels.count, 1);
    REQUIRE_CONTAINS(test_source_error("#include \"5.h\"\n"), "nest more than 64 deep");

    char *huge = WG_ARENA_NEW(&test_arena, char, WG_SCENE_TEXT_LIMIT + 2);
    memset(huge, ';', WG_SCENE_TEXT_LIMIT + 1);
    REQUIRE_CONTAINS(test_source_error(huge), "limit of 4 MiB");
}

TEST_MAIN(cmocka_unit_test(lines_keep_their_numbers),
          cmocka_unit_test(a_local_header_loses_its_host_half),
          cmocka_unit_test(a_header_may_be_named_by_a_macro),
          cmocka_unit_test(only_a_missing_header_that_counts_gets_a_note),
          cmocka_unit_test(our_maths_stands_in_for_the_samples),
          cmocka_unit_test(toolkit_headers_stay_only_where_device_code_uses_them),
          cmocka_unit_test(headers_come_in_any_encoding), cmocka_unit_test(paths_are_only_text),
          cmocka_unit_test(it_is_read_as_device_code),
          cmocka_unit_test(macros_are_expanded_and_defines_win),
          cmocka_unit_test(mistakes_name_their_line),
          cmocka_unit_test(bad_headers_are_refused_only_when_included),
          cmocka_unit_test(limits_are_stated))
