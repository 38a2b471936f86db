// Arguments are bound by name: each rule, through the real program.
#include <string.h>

#include "support/cli.h"

#define ONE_THREAD "// wg: pass k grid=1 block=1\n// wg: show out\n"
// Buffer `out` of a.cu, as CSV.
#define OUT(...) CLI_OK("render", "a.cu", "--buffer", "out", "-o", "-", __VA_ARGS__).out
#define PLAIN "--size", "8x4"

TEST(built_in_names_and_controls)
{
    test_write(
        "a.cu", ONE_THREAD
        "// wg: buffer out size=14\n// wg: buffer in size=5,3\n"
        "typedef unsigned long big;\nenum Mode { A, B, C };\n"
        "__global__ void __launch_bounds__(32) k(char flag, double *__restrict__ out, uint imageW, "
        "short H,\n"
        "    double time, float dt, int ticks, const float *in, int in_height, int tex_width,\n"
        "    cudaTextureObject_t tex, bool on, float3 v, big wide, Mode mode, int, float width) {\n"
        "  double all[] = {double(flag), double(imageW), double(H), time, dt, double(ticks), "
        "double(in_height),\n"
        "    double(tex_width), double(on), v.x, v.z, double(wide), double(mode), width};\n"
        "  for (int i = 0; i < 14; i++) out[i] = all[i];\n}\n");
    assert_string_equal(OUT(PLAIN, "--time", "3", "--fps", "4", "--frames", "3", "--set", "v=5,6,7",
                            "--set", "wide=5000000000", "--set", "mode=2", "--set", "flag=-3"),
                        "-3,8,4,3.5,0.25,2,3,768,1,5,7,5000000000,2,1\n");
}

TEST(a_struct_has_a_param_for_each_field)
{
    test_write(
        "a.cu", ONE_THREAD
        "// wg: buffer out size=7\n// wg: param bc.rad default=2.5\n"
        "struct Inner { char tag; double d; };\ntemplate <class T> struct Pair { T a, b; };\n"
        "struct BC { char c; float rad; int list[3]; Inner inner[2]; Pair<short> pair; };\n"
        "__global__ void k(char pad, BC bc, float *out) {\n"
        "  out[0] = bc.c; out[1] = bc.rad; out[2] = bc.list[0]; out[3] = bc.list[2];\n"
        "  out[4] = bc.inner[1].d; out[5] = bc.inner[0].tag; out[6] = bc.pair.b;\n}\n");
    assert_string_equal(
        OUT("--set", "bc.list=4,5,6", "--set", "bc.inner[1].d=0.5", "--set", "bc.pair.b=-9"),
        "1,2.5,4,6,0.5,1,-9\n");
}

TEST(a_struct_that_holds_a_pointer_takes_a_buffer)
{
    test_write("a.cu", ONE_THREAD
               "// wg: buffer A size=3,2 init=10*y+x\n// wg: buffer out size=3\n"
               "typedef struct { int width; int height; float *elements; } Matrix;\n"
               "__global__ void k(const Matrix A, float *out) {\n"
               "  out[0] = A.width; out[1] = A.height; out[2] = A.elements[A.width + 2];\n}\n");
    assert_string_equal(OUT(PLAIN), "3,2,12\n");
}

TEST(expressions_see_the_files_constants)
{
    test_write("a.cu",
               "#define N (2 * HALF)\nconst int HALF = 2;\nnamespace ns { enum { THREE = 3 }; }\n"
               "struct Unused { double a[5]; };\nvoid frame() { glFlush(); }\n"
               "// wg: buffer out size=N\n// wg: param mode choices=off,low,high default=low\n"
               "// wg: param twice value=2*gain.y\n// wg: param gain default=0.5,1.5\n"
               "// wg: pass k grid=1 block=1 repeat=mode==high?ns::THREE:1 "
               "bind=a:sizeof(Unused)+frame,b:7/2+block_x,c:twice\n// wg: show out\n"
               "__global__ void k(float *out, int a, int b, float c) { out[0]++; out[1] = a; "
               "out[2] = b; out[3] = c; }\n");
    assert_string_equal(OUT(PLAIN), "1,40,4,3\n");
    assert_string_equal(OUT("--set", "mode=high", "--set", "gain=0,2"), "3,40,4,4\n");
}

TEST(a_param_can_name_a_define_or_a_variable)
{
    test_write("a.cu", ONE_THREAD
               "// wg: buffer out size=SIZE\n// wg: param SIZE max=9\n// wg: param GAIN\n"
               "// wg: param offset\n// wg: param world.g default=3\n// wg: param time value=time\n"
               "// wg: preset big SIZE=3 gone=1\n#define SIZE 2\n#define GAIN 0.5f\n"
               "struct World { float g, other; };\n__constant__ World world = {0, 100};\n"
               "__constant__ float2 offset = {10, 20};\n__device__ float time;\n"
               "__global__ void k(float *out) {\n"
               "  for (int i = 0; i < SIZE; i++) out[i] = i * GAIN + offset.y + world.g + "
               "world.other + time;\n}\n");
    assert_string_equal(OUT(PLAIN), "123,123.5\n");
    assert_string_equal(
        OUT("--preset", "big", "--set", "GAIN=-2", "--set", "offset=0", "--time", "1"),
        "104,102,100\n");
    assert_string_equal(OUT("-D", "SIZE=1"), "123\n");
    assert_string_equal(OUT("-D", "SIZE=1", "--set", "SIZE=2"), "123,123.5\n");
    REQUIRE_CONTAINS(CLI_FAILS(2, "describe", "a.cu", "--set", "SIZE=10"), "max is 9");
}

TEST(overloads_and_templates_can_be_picked)
{
    test_write("a.cu",
               "// wg: buffer out size=1 type=int\n// wg: show out\n// wg: canvas size=1,1\n"
               "struct S { int v; };\n"
               "__global__ void k(int *out) { *out = 1; }\n"
               "__global__ void k(int *__restrict__ out, const float gain) { *out = 2; }\n"
               "namespace deep { template <class T, int N> __global__ void t(int *out, T s) { *out "
               "= N + s.v; } }\n");
    assert_string_equal(OUT(PLAIN), "1\n");
    assert_string_equal(OUT("--kernel", "k(int*,float)"), "2\n");
    assert_string_equal(OUT("--with", "pass t<S, 30> grid=1 block=1", "--set", "s.v=4"), "34\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "a.cu", "--kernel", "k"), "several kernels");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "a.cu", "--kernel", "t"), "is a template");
}

TEST(init_fills_vectors_planes_and_random_numbers)
{
    test_write(
        "a.cu", ONE_THREAD
        "// wg: buffer out size=4\n// wg: buffer noise size=4096 init=random(0)-random(1)\n"
        "// wg: buffer v size=2 init=i+1\n// wg: buffer planes size=2 format=rgb8 layout=planar "
        "init={1,2,uchar(i+8)}\n"
        "float random() { return rand(); }\n"
        "__global__ void k(int *out, float *noise, int3 *v, unsigned char *planes) {\n"
        "  out[0] = v[1].z; out[1] = planes[1]; out[2] = planes[2]; out[3] = planes[5];\n}\n");
    assert_string_equal(OUT(PLAIN), "2,1,2,9\n");
    wg_array noise = BUFFER("noise", "a.cu");
    double sum = 0, squares = 0;
    for (size_t i = 0; i < 4096; i++) {
        sum += test_scalar(&noise, i);
        squares += test_scalar(&noise, i) * test_scalar(&noise, i);
    }
    REQUIRE_NEAR(sum / 4096, 0, 0.03);
    REQUIRE_NEAR(squares / 4096, 1 / 6.0, 0.015);
}

TEST(the_canvas_takes_its_format_from_the_pointer_or_its_line)
{
    static const struct {
        const char *line, *type, *body;
        int rgb[3];
    } cases[] = {
        {"", "unsigned", "p[0] = 0x00030201;", {1, 2, 3}},
        {"", "unsigned char", "p[0] = 1; p[1] = 2; p[2] = 3;", {1, 2, 3}},
        {"", "float3", "p[0] = {1, 0.2f, 7};", {255, 51, 255}},
        {"format=bgr8 clear=#102030", "char", "p[0] = 9;", {16, 32, 9}},
        {"format=gray8", "unsigned char", "p[0] = 77;", {77, 77, 77}},
        {"colormap=gray min=0 max=10", "int", "p[0] = 2;", {51, 51, 51}},
        {"origin=bottom clear=5", "uchar4", "p[1].x = 200;", {200, 5, 5}},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        test_write("a.cu",
                   wg_arena_printf(&test_arena,
                                   "// wg: canvas size=1,2 %s\n// wg: pass k threads=1 block=1\n"
                                   "__global__ void k(%s *p) { %s }\n",
                                   cases[i].line, cases[i].type, cases[i].body));
        wg_array picture = RENDER("a.cu");
        for (int c = 0; c < 3; c++)
            assert_int_equal(test_pixel(&picture, 0, 0, c), cases[i].rgb[c]);
    }
}

TEST(mistakes_name_their_line_and_the_way_out)
{
    static const char *const cases[][2] = {
        {"param angel", "did you mean 'angle'"},
        {"param angle default=5 max=4", "max is 4"},
        {"param angle min=0,5", "with a point"},
        {"param angle widget=color", "3 or 4"},
        {"param pixels", "cannot take a param"},
        {"buffer pixles size=4", "did you mean 'pixels'"},
        {"buffer pixels", "has no size"},
        {"buffer pixels size=SIED", "did you mean 'SIDE'"},
        {"buffer pixels size=4 init=nothing", "nothing"},
        {"texture phot", "did you mean 'photo'"},
        {"texture photo filter=lineer", "did you mean 'linear'"},
        {"texture photo from=none", "no buffer 'none'"},
        {"canvas size=64x64", "with commas"},
        {"pass pain", "did you mean 'paint'"},
        {"pass paint bind=angel:1", "did you mean 'angle'"},
        {"pass paint swap=a", "pairs"},
        {"loop pant", "did you mean 'paint'"},
    };
    for (int i = 0; i < WG_COUNT(cases); i++) {
        test_write("a.cu", wg_arena_printf(&test_arena,
                                           "#define SIDE 4\n// wg: %s\n"
                                           "__global__ void paint(uchar4 *pixels, int w, float "
                                           "angle, cudaTextureObject_t photo) {}\n",
                                           cases[i][0]));
        const char *message = CLI_FAILS(1, "describe", "a.cu");
        REQUIRE_CONTAINS(message, "a.cu:2: error: ");
        REQUIRE_CONTAINS(message, cases[i][1]);
    }
}

TEST(guesses_that_would_be_wrong_are_not_made)
{
    test_write("a.cu", "__global__ void k(uchar4 *pixels, int w,\n int numItems) {}\n");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "a.cu"), "a.cu:2: error: ");
    REQUIRE_CONTAINS(CLI_FAILS(1, "describe", "a.cu"), "// wg: param numItems value=");
    test_write("a.cu", "#define DIM 64\n__constant__ float weights[4];\n"
                       "__global__ void k(unsigned char *ptr) { if (weights[0]) ptr[0] = 1; }\n"
                       "int main() { dim3 grid(DIM, DIM); k<<<grid, 1>>>(0); }\n");
    const char *warnings = CLI_OK("describe", "a.cu").err;
    REQUIRE_CONTAINS(warnings, "// wg: canvas size=DIM,DIM\n// wg: pass k grid=DIM,DIM block=1");
    REQUIRE_CONTAINS(warnings, "'weights' stays zero");
}

TEST(the_suggested_lines_make_a_matrix_product_run)
{
    const char *program =
        "__global__ void mul(float *M, const float *N, float *P, int Width) {\n"
        "    int row = blockIdx.y * 2 + threadIdx.y, col = blockIdx.x * 2 + threadIdx.x;\n"
        "    for (int k = 0; k < Width; k++)\n"
        "        P[row * Width + col] += M[row * Width + k] * N[k * Width + col];\n"
        "}\n"
        "int main() {\n"
        "    const int n = 4; size_t bytes = n * n * sizeof(float); float *a, *b, *c, host[16];\n"
        "    cudaMalloc(&a, bytes); cudaMalloc(&b, bytes); cudaMalloc(&c, bytes);\n"
        "    cudaMemcpy(a, host, bytes, cudaMemcpyHostToDevice);\n"
        "    mul<<<dim3(n / 2, n / 2), dim3(2, 2)>>>(a, b, c, n);\n"
        "    cudaMemcpy(host, c, bytes, cudaMemcpyDeviceToHost);\n"
        "}\n";
    test_write("mul.cu", program);
    const char *told = CLI_FAILS(1, "describe", "mul.cu");
    REQUIRE_CONTAINS(told, "// wg: buffer P size=4,4\n");
    test_write("mul.wg", strstr(told, "// wg:"));
    wg_array product = BUFFER("P", "mul.cu");
    for (int i = 0; i < 16; i++) {
        int sum = 0;
        for (int k = 0; k < 4; k++)
            sum += (i / 4 * 4 + k) * (k * 4 + i % 4);
        REQUIRE_NEAR(test_scalar(&product, (size_t)i), sum, 0);
    }
}

TEST_MAIN(cmocka_unit_test(the_suggested_lines_make_a_matrix_product_run),
          cmocka_unit_test(built_in_names_and_controls),
          cmocka_unit_test(a_struct_has_a_param_for_each_field),
          cmocka_unit_test(a_struct_that_holds_a_pointer_takes_a_buffer),
          cmocka_unit_test(expressions_see_the_files_constants),
          cmocka_unit_test(a_param_can_name_a_define_or_a_variable),
          cmocka_unit_test(overloads_and_templates_can_be_picked),
          cmocka_unit_test(init_fills_vectors_planes_and_random_numbers),
          cmocka_unit_test(the_canvas_takes_its_format_from_the_pointer_or_its_line),
          cmocka_unit_test(mistakes_name_their_line_and_the_way_out),
          cmocka_unit_test(guesses_that_would_be_wrong_are_not_made))
