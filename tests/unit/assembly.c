// The readers of PTX, SASS and the assembler's log, on texts in the form that the tools print.
#include "compile/assembly.h"

#include "support/test.h"

static const char *sample(const char *name)
{
    return test_read(
        test_source_path(wg_arena_printf(&test_arena, "tests/fuzz/seeds/assembly/%s", name)));
}

// "LINE KIND OPCODE: TEXT" for each row.
static const char *rows_text(wg_assembly rows)
{
    static const char *const kinds[WG_OP_COUNT] = {"-",     "compute", "global", "shared",
                                                   "local", "barrier", "branch"};
    const char *text = "";
    WG_EACH (const wg_assembly_row, row, rows)
        text = wg_arena_printf(&test_arena, "%s%d %s %.*s: %s\n", text, row->line, kinds[row->kind],
                               row->opcode_length, row->text + row->opcode, row->text);
    return text;
}

TEST(ptx_is_linked_to_the_scene_through_inlining_and_calls)
{
    assert_string_equal(
        rows_text(wg_assembly_from_ptx(&test_arena, sample("ptx.txt"), "k", "x/a.cu")),
        "0 - : .shared .align 4 .b8 tile[256];\n"
        "4 compute ld.param.u64: ld.param.u64 %rd2, [param_0];\n"
        "8 global ld.global.f32: ld.global.f32 %f1, [%rd1];\n"
        "8 shared st.volatile.shared.f32: st.volatile.shared.f32 [%r5], %f1;\n"
        "8 barrier bar.sync: bar.sync 0;\n"
        "9 branch bra: @%p1 bra $L__BB1_2;\n"
        "3 compute mul.f32: mul.f32 %f4, %f3, %f3;\n"
        "10 branch call.uni: call.uni (retval0), fib, ( param0 );\n"
        "0 - : $L__BB1_2:\n"
        "11 branch ret: ret;\n"
        "0 - : fib:\n"
        "2 branch ret: ret;\n");
}

TEST(sass_takes_the_innermost_line_of_the_scene_and_drops_the_padding)
{
    assert_string_equal(
        rows_text(wg_assembly_from_sass(&test_arena, sample("sass.txt"), "k", "a.cu")),
        "8 global LDG.E.SYS: LDG.E.SYS R3, [R18] ;\n"
        "8 shared STS: STS [R4.X4], R3 ;\n"
        "3 compute FADD: FADD R2, R0, 1 ;\n"
        "11 branch EXIT: @P0 EXIT ;\n");
}

TEST(each_kernel_gets_its_own_figures)
{
    wg_assembly_needs k = wg_assembly_needs_of(sample("log.txt"), "k");
    wg_assembly_needs kk = wg_assembly_needs_of(sample("log.txt"), "kk");
    REQUIRE(k.registers == 32 && k.shared_bytes == 256 && k.stack_bytes == 24 &&
            k.spilled_bytes == 20);
    REQUIRE(kk.registers == 8 && kk.shared_bytes == 0 && kk.spilled_bytes == 0);
}

TEST(an_unknown_kernel_has_nothing)
{
    REQUIRE(wg_assembly_from_ptx(&test_arena, sample("ptx.txt"), "none", "a.cu").count == 0);
    REQUIRE(wg_assembly_from_sass(&test_arena, sample("sass.txt"), "none", "a.cu").count == 0);
    REQUIRE(wg_assembly_needs_of(sample("log.txt"), "none").registers == -1);
}

TEST_MAIN(cmocka_unit_test(ptx_is_linked_to_the_scene_through_inlining_and_calls),
          cmocka_unit_test(sass_takes_the_innermost_line_of_the_scene_and_drops_the_padding),
          cmocka_unit_test(each_kernel_gets_its_own_figures),
          cmocka_unit_test(an_unknown_kernel_has_nothing))
