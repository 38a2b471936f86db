// Random programs from fixed seeds. The generator knows which declarations its kernel reaches and
// on which line each stands; the reader must keep exactly those, on those lines.
#include <string.h>

#include "support/source.h"

enum { SEEDS = 60, PARTS = 24 };

typedef struct {
    uint64_t state;
    wg_text text;
    const char *use[PARTS]; // an expression that names the part
    int needs[PARTS];       // an earlier part, or -1
    int line[PARTS];
} generator;

static int below(generator *random, int limit)
{
    random->state = random->state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random->state >> 33) % (uint64_t)limit);
}

// Each holds something that a careless scanner would take for code.
static const char *const gaps[] = {" ",
                                   "\t",
                                   "\n",
                                   "\n\n\n\n\n\n\n\n\n\n\n",
                                   " /* } \" __global__ */ ",
                                   " // 注释 { '\n",
                                   " \\\n ",
                                   "\n#if 0\n{ #include \"x\n#endif\n",
                                   "\n#pragma omp parallel\n"};

static const char *const host_parts[] = {
    "void host_# ( ) { std::cout << \"}\" << '{' << R\"x( ) \" } )x\" ; }",
    "std::map < int , std::vector < int >> host_# = { } ;",
    "struct host_# { GLuint id ; host_# ( ) : id { 1'000 } { } } ;",
    "\n#include \"absent_#.h\"\n",
    "template < class T > T host_# ( T a ) { return a < a ? a : a ; }",
};

// `#` is the part's number, `$` its mark, and `@` the expression that it needs.
static const char *const device_parts[][2] = {
    {"__device__ int p_# ( ) { return $ + @ ; }", "p_#()"},
    {"static const int p_# = $ + sizeof ( @ ) ;", "p_#"},
    {"namespace n_# { template < int K > __device__ int p ( ) ; template < int K > __device__ int "
     "p_# ( ) { return $ + @ ; } }",
     "n_#::p_#<1>()"},
    {"struct p_# { __device__ int get ( ) ; void host_# ( ) { } } ; __device__ int p_# :: get ( ) "
     "{ return $ + @ ; }",
     "p_#().get()"},
    {"enum { p_# = $ + sizeof ( @ ) } ;", "p_#"},
    {"typedef struct { int a [ $ + sizeof ( @ ) ] ; } p_# ;", "sizeof(p_#)"},
    {"extern \"C\" { __host__ __device__ inline int p_# ( int = 0 ) { return $ + @ ; } }", "p_#()"},
};

static int mark_of(int part)
{
    return 700000 + part;
}

static void write_pattern(generator *random, const char *pattern, int part, const char *needed)
{
    bool is_directive = *pattern == '\n';
    for (const char *at = pattern; *at; at++) {
        bool in_raw_string = strstr(at, ")x\"") && strstr(pattern, "R\"") < at;
        if (*at == '$')
            for (const char *c = random->text.data; (c = strchr(c, '\n')); c++)
                random->line[part]++;
        if (*at == '#' && at[-1] == '_')
            wg_text_printf(&random->text, "%d", part);
        else if (*at == '$')
            wg_text_printf(&random->text, "%d", mark_of(part));
        else if (*at == '@')
            wg_text_add(&random->text, needed);
        else if (*at == ' ' && !is_directive && !in_raw_string)
            wg_text_add(&random->text, gaps[below(random, 3) ? 0 : below(random, WG_COUNT(gaps))]);
        else
            wg_text_add_bytes(&random->text, at, 1);
    }
    wg_text_add(&random->text, " ");
}

static void write_part(generator *random, int part)
{
    write_pattern(random, host_parts[below(random, WG_COUNT(host_parts))], part, "");
    const char *const *form = device_parts[below(random, WG_COUNT(device_parts))];
    int needs = random->needs[part] = below(random, part + 1) - 1;
    random->line[part] = 1;
    write_pattern(random, form[0], part, needs < 0 ? "0" : random->use[needs]);

    generator use = {0};
    write_pattern(&use, form[1], part, "");
    random->use[part] = wg_arena_strdup(&test_arena, use.text.data);
    wg_text_free(&use.text);
}

TEST(exactly_what_the_kernel_reaches_is_kept_on_its_own_line)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        generator random = {.state = (uint64_t)seed};
        for (int part = 0; part < PARTS; part++)
            write_part(&random, part);
        bool reached[PARTS] = {0};
        wg_text_add(&random.text, "__global__ void k(int *out) {");
        for (int i = 0; i < 3; i++) {
            int part = below(&random, PARTS);
            wg_text_printf(&random.text, " *out += %s;", random.use[part]);
            for (; part >= 0; part = random.needs[part])
                reached[part] = true;
        }
        wg_text_add(&random.text, "} int main() {}");

        wg_source source = test_source(random.text.data);
        REQUIRE_LEFT_OUT(source, " host_");
        for (int part = 0; part < PARTS; part++) {
            const char *place =
                test_source_place(&source, wg_arena_printf(&test_arena, "%d", mark_of(part)));
            const char *expected =
                reached[part] ? wg_arena_printf(&test_arena, "scene.cu:%d", random.line[part]) : "";
            if (strcmp(place, expected) != 0)
                FAIL("seed %d, part %d: at '%s', not '%s'", seed, part, place, expected);
        }
        wg_text_free(&random.text);
    }
}

TEST_MAIN(cmocka_unit_test(exactly_what_the_kernel_reaches_is_kept_on_its_own_line))
