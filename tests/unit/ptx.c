// Reading PTX, and putting probes into it. No GPU runs here, but the assembler judges the result.
#include <glob.h>
#include <string.h>

#include "scene/scene.h"
#include "support/test.h"
#include "xray/ptx/rewrite.h"

static wg_ptx_statement statement_of(const char *text)
{
    wg_ptx_statements statements = wg_ptx_parse(&test_arena, text);
    assert_int_equal(statements.count, 1);
    return statements.items[0];
}

static wg_ptx_access access_of(const char *text)
{
    wg_ptx_statement statement = statement_of(text);
    wg_ptx_access access;
    REQUIRE(wg_ptx_decode(&statement, &access));
    return access;
}

TEST(statements_end_where_ptx_ends_them)
{
    wg_ptx_statements all = wg_ptx_parse(
        &test_arena, ".version 9.0\n.file 1 \"a;{b.cu\"\n.global .b8 s[2] = {1, 2};\n"
                     ".entry k(.param .u64 p) .maxntid 64, 1, 1 { // a; comment\n"
                     "top: { @!%p1 bra top; /* } */ }\nproto : .callprototype ()_ ();\n}");
    const wg_ptx_kind kinds[] = {WG_PTX_LINE,        WG_PTX_LINE,        WG_PTX_DECLARATION,
                                 WG_PTX_HEADER,      WG_PTX_OPEN,        WG_PTX_LABEL,
                                 WG_PTX_OPEN,        WG_PTX_INSTRUCTION, WG_PTX_CLOSE,
                                 WG_PTX_DECLARATION, WG_PTX_CLOSE};
    assert_int_equal(all.count, WG_COUNT(kinds));
    for (int i = 0; i < all.count; i++)
        assert_int_equal(all.items[i].kind, kinds[i]);
    REQUIRE(wg_span_is(wg_ptx_function_name(&all.items[3]), "k"));
    REQUIRE(wg_span_is(all.items[7].guard, "@!%p1") && wg_span_is(all.items[7].operands, "top"));
}

TEST(accesses_are_decoded)
{
    wg_ptx_access store = access_of("st.global.v4.u8 [%rd4+-8], {%rs1, %rs2, %rs3, 255};");
    REQUIRE(store.space == WG_PTX_GLOBAL && store.writes && !store.reads && store.bytes == 4);
    REQUIRE(wg_span_is(store.base, "%rd4") && store.offset == -8);
    REQUIRE(wg_span_is(wg_ptx_item(store.values, 3), "255"));
    wg_ptx_access load = access_of("ld.volatile.shared::cta.v2.f64 {%fd1, %fd2}, [tile+16];");
    REQUIRE(load.space == WG_PTX_SHARED && load.is_volatile && load.bytes == 16 && !load.writes);
    wg_ptx_access lock = access_of("atom.acquire.gpu.cas.b32 %r1,[%rd1],0,1;");
    REQUIRE(lock.space == WG_PTX_GENERIC && lock.swaps && lock.orders && lock.reads && lock.writes);
    wg_ptx_statement argument = statement_of("ld.param.u64 %rd1, [k_param_0];");
    REQUIRE(!wg_ptx_decode(&argument, &load));
}

static const char *checked(const char *body, wg_ptx_rewriter *rewriter)
{
    static const wg_unit unit = {.text = "#line 1 \"<warpglass>\"\n#line 1 \"./a.cu\"\n"};
    const char *ptx = wg_arena_printf(&test_arena,
                                      ".entry k() {\n.shared .align 4 .b8 _ZZ1kvE4tile[64];\n"
                                      ".shared .align 4 .b8 _ZZ1kvE5other_0[32];\n%s\n}\n"
                                      ".file 1 \"/home/./a.cu\"\n.file 2 \"/cuda/data.cu\"\n",
                                      body);
    *rewriter = wg_ptx_rewriter_for(&unit, WG_PROBES_CHECK, &test_arena);
    wg_text out = {0};
    wg_error error;
    REQUIRE_OK(rewriter->hook.rewrite(&rewriter->hook, ptx, &out, &error), error);
    const char *kernel = wg_arena_strdup(&test_arena, strstr(out.data, ".entry k()"));
    wg_text_free(&out);
    return kernel;
}

TEST(inlined_code_belongs_to_the_users_innermost_line)
{
    wg_ptx_rewriter rewriter;
    const char *kernel = checked(".loc 1 9 2\n.loc 1 4 7, function_name f, inlined_at 1 9 2\n"
                                 ".loc 2 50 1, function_name g, inlined_at 1 4 7\n.loc 1 10 2\n"
                                 ".loc 2 60 1, function_name h, inlined_at 2 50 1\nbar.sync 0;",
                                 &rewriter);
    REQUIRE_CONTAINS(kernel, "__wg_check_barrier, (%wg_state, 2)");
    assert_int_equal(rewriter.sites.items[2].line, 4);
    assert_string_equal(rewriter.sites.items[2].file, "./a.cu");
}

TEST(an_address_is_held_to_its_array_only_where_that_is_certain)
{
    const char *both = "mov.u32 %r1, _ZZ1kvE4tile; mov.u32 %r2, _ZZ1kvE5other_0;";
    const struct {
        const char *code;
        int array;
    } cases[] = {
        {"mad.lo.s32 %r3, %r9, 4, %r2;", 1},
        {"mov.u32 %r3, %r4; add.s32 %r4, %r3, 4; mov.u32 %r3, %r1;", 0},
        {"selp.b32 %r3, %r1, %r2, %p1;", -1},
        {"sub.s32 %r4, %r2, %r1; add.s32 %r3, %r1, %r4;", -1},
        {"mov.u32 %r3, %r1; ld.global.u32 %r3, [%rd1];", -1},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        wg_ptx_rewriter rewriter;
        const char *body =
            wg_arena_printf(&test_arena, "%s %s st.shared.u16 [%%r3], 1;", both, cases[i].code);
        REQUIRE_CONTAINS(checked(body, &rewriter),
                         wg_arena_printf(&test_arena, "%%wg_high, %d, %%wg_start", cases[i].array));
        assert_string_equal(rewriter.arrays.items[1].shared.name, "other");
        assert_int_equal(wg_ptx_kernel(&rewriter, "k").shared_store_bytes, 2);
    }
}

TEST(only_calls_that_may_come_round_again_watch_the_stack)
{
    const struct {
        const char *callee_of_g;
        int watched;
    } cases[] = {{"h", 0}, {"g", 1}, {"f", 2}, {"%rd1", 2}};
    for (int i = 0; i < WG_COUNT(cases); i++) {
        wg_ptx_rewriter rewriter;
        const char *code = checked(wg_arena_printf(&test_arena,
                                                   "{ call f, (); } }\n"
                                                   ".func f() { { call g, (); } }\n"
                                                   ".func g() { { call %s, (); } }\n"
                                                   ".func h() { .local .b8 depot[100]; ret;",
                                                   cases[i].callee_of_g),
                                   &rewriter);
        int watched = 0;
        for (const char *at = code; (at = strstr(at, "__wg_check_stack, (0, 2148)")); at++)
            watched++;
        assert_int_equal(watched, cases[i].watched);
        assert_int_equal(strstr(code, "__wg_begin_stack, (0)") != NULL, watched > 0);
    }
}

static void assemble(const char *path, wg_probes_kind kind)
{
    wg_error error;
    wg_strings files = {0};
    wg_scene *scene = wg_scene_read(&(wg_scene_request){.path = path}, &test_arena, &files, &error);
    REQUIRE_OK(scene, error);
    wg_ptx_rewriter rewriter = wg_ptx_rewriter_for(wg_scene_unit(scene), kind, &test_arena);
    wg_listing listing;
    if (!wg_listing_compile(wg_scene_unit(scene), 90,
                            &(wg_compile_options){.ptx_hook = &rewriter.hook}, &listing, &error))
        FAIL("%s, build %d: %s", path, kind, error.message);
    REQUIRE(rewriter.sites.count > 1);
    REQUIRE_CONTAINS(listing.assembler_log.data, "__wg_");
    wg_listing_free(&listing);
    wg_scene_destroy(scene);
}

// Each scene takes one build, in turn. WG_TEST_SCENES names others by a pattern, to take them all.
TEST(real_kernels_assemble_with_their_probes)
{
    wg_error error;
    if (!wg_compiler_check(WG_BACKEND_CUDA, &error))
        skip();
    const char *wanted = getenv("WG_TEST_SCENES");
    glob_t found;
    assert_int_equal(
        glob(test_source_path(wanted ? wanted : "tests/scenes/programs/*.cu"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        for (size_t kind = 0; kind < WG_PROBES_KIND_COUNT; kind++)
            if (wanted || kind == i % WG_PROBES_KIND_COUNT)
                assemble(found.gl_pathv[i], (wg_probes_kind)kind);
    globfree(&found);
}

TEST_MAIN(cmocka_unit_test(statements_end_where_ptx_ends_them),
          cmocka_unit_test(accesses_are_decoded),
          cmocka_unit_test(inlined_code_belongs_to_the_users_innermost_line),
          cmocka_unit_test(an_address_is_held_to_its_array_only_where_that_is_certain),
          cmocka_unit_test(only_calls_that_may_come_round_again_watch_the_stack),
          cmocka_unit_test(real_kernels_assemble_with_their_probes))
