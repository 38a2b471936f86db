// wg_math.cuh as scenes use it, against values worked out on paper.
#include <math.h>

#include "support/cli.h"

typedef struct {
    const char *expression; // anything that make_float4 takes
    double expected[4];
} fact;

static const fact facts[] = {
    {"2 * a + b / 2 - 1", {3, 5.5, 8, 0}},
    {"6 / a * -b", {-24, -15, -12, 0}},
    {"[](float3 v) { v += 1; v *= v; v -= float3{1, 2, 3}; return v /= 2; }(a)",
     {1.5, 3.5, 6.5, 0}},
    {"make_int2(7, -7) / 2", {3, -3, 0, 0}},
    {"make_float4(make_float3(make_float2(5), 6), 7)", {5, 5, 6, 7}},
    {"make_float4(dot(a, b), length(float2{3, 4}), dot(int4{1, 2, 3, 4}, {1, 1, 1, 1}), 0)",
     {32, 5, 10, 0}},
    {"cross(a, b)", {-3, 6, -3, 0}},
    {"normalize(float3{0, 3, 4})", {0, 0.6, 0.8, 0}},
    {"reflect(a, float3{0, 1, 0})", {1, -2, 3, 0}},
    {"lerp(a, b, 0.25f)", {1.75, 2.75, 3.75, 0}},
    {"make_float4(lerp(2, 4, 0.5f), clamp(7, 0, 5), clamp(NAN, 1, 2), fracf(-0.25f))",
     {3, 5, 1, 0.75}},
    {"clamp(a, 1.5f, float3{9, 9, 2})", {1.5, 2, 2, 0}},
    {"smoothstep(0, 4, a)", {0.15625, 0.5, 0.84375, 0}},
    {"max(abs(int3{-5, 1, 2}), 2) + min(int3{1, 2, 3}, int3{3, 2, 1})", {6, 4, 3, 0}},
    {"fminf(fabs(-a), 2) + floorf(-a / 2) + fmodf(b, 4)", {0, 2, 2, 0}},
    {"mat2{{1, 2, 3, 4}} * mat2{{0, 1, 0, 0}} * float2{5, 6}", {6, 18, 0, 0}},
    {"wg::inverse(mat2{{1, 2, 3, 4}}) * float2{17, 39}", {5, 6, 0, 0}},
    {"m * a", {7, 11, 10, 0}},
    {"wg::transpose(m) * a", {16, 5, 11, 0}},
    {"wg::inverse(m) * float3{7, 11, 10}", {1, 2, 3, 0}},
    {"mat4{{1, 0, 0, 5, 0, 0, 1, 6, 0, 1, 0, 7, 1, 1, 1, 1}} * wg::identity<mat4>() * "
     "make_float4(a, 1)",
     {6, 9, 9, 7}},
    {"wg::rotation(wg::radians(90)) * float2{1, 2}", {-2, 1, 0, 0}},
    {"wg::rotation(float3{1, 1, 1}, wg::radians(120)) * a", {3, 1, 2, 0}},
    {"wg::rgb(0xff3300) + wg::hsv(0.5f, 0.5f, 0.8f)", {1.4, 1, 0.8, 0}},
    {"255 * wg::from_rgba8(wg::to_rgba8(float4{-1, 0.5f, 2, NAN}))", {0, 128, 255, 0}},
    {"wg::to_srgb({0.002f, 0.18f, 1})", {0.02584, 0.46136, 1, 0}},
    {"wg::from_srgb({0.02f, 0.5f, 1})", {0.001548, 0.21404, 1, 0}},
    {"wg::tone_map({-1, 1, INFINITY})", {0, 2.54 / 3.16, 1, 0}},
    {"wg::gradient(0.75f, 0x000000, 0xff0000, 0x00ff00)", {0.5, 0.5, 0, 0}},
    {"wg::pan_zoom({10, 20, 2}, wg::centered(0, 0, 8, 4))", {6.5, 21.5, 0, 0}},
    {"wg::cover(0, 0, 8, 4, 100, 100)", {0.0625, 0.3125, 0, 0}},
    {"wg::orbit_camera({wg::pi / 2, wg::pi / 6, 2}, a).eye", {2.73205, 3, 3, 0}},
    {"wg::orbit_camera({0, 0, 5}).ray({1, 2})", {1 / 3.0, 2 / 3.0, -2 / 3.0, 0}},
    {"wg::orbit_camera({0, 0, 5}).project(a)", {1, 2, 2, 0}},
};

static wg_array run(const char *before, const char *body, int count)
{
    test_write("math.cu", wg_arena_printf(&test_arena,
                                          "#include \"wg_math.cuh\"\n%s\n"
                                          "// wg: buffer out size=%d\n"
                                          "// wg: pass run grid=1 block=1\n"
                                          "// wg: show out\n"
                                          "__global__ void run(float4 *out) {\n%s}\n",
                                          before, count, body));
    return BUFFER("out", "math.cu");
}

TEST(every_fact_holds)
{
    const char *body = "float3 a = {1, 2, 3}, b = {4, 5, 6};\n"
                       "mat3 m = {{1, 0, 2, 0, 1, 3, 5, 1, 1}};\n";
    for (int i = 0; i < WG_COUNT(facts); i++)
        body = wg_arena_printf(&test_arena, "%sout[%d] = make_float4(%s);\n", body, i,
                               facts[i].expression);
    wg_array out = run("", body, WG_COUNT(facts));
    for (size_t i = 0; i < test_scalar_count(&out); i++)
        if (!(fabs(test_scalar(&out, i) - facts[i / 4].expected[i % 4]) < 1e-4))
            FAIL("component %zu of %s is %g", i % 4, facts[i / 4].expression, test_scalar(&out, i));
}

TEST(a_scenes_own_functions_win)
{
    wg_array out =
        run("__device__ float3 operator+(const float3 &a, const float3 &) { return a; }\n"
            "__device__ float clamp(float, float, float) { return 7; }\n"
            "__device__ float lerp(float, float, float) { return 8; }\n"
            "__device__ float3 make_float3(float) { return {9, 9, 9}; }\n",
            "float3 sum = make_float3(1.f) + float3{1, 1, 1};\n"
            "*out = {clamp(0.f, 0.f, 1.f), lerp(0.f, 0.f, 0.f), sum.x, (sum * 2).x};\n",
            1);
    const double expected[] = {7, 8, 9, 18};
    for (size_t i = 0; i < 4; i++)
        REQUIRE_NEAR(test_scalar(&out, i), expected[i], 0);
}

TEST(chance_is_even_and_noise_is_smooth)
{
    enum { COUNT = 4000 };
    wg_array out =
        run("",
            "for (int i = 0; i < 4000; i++) {\n"
            "    wg::rng rng = {wg::hash(i, 1, 2)};\n"
            "    float t = 0.02f * i - 40;\n"
            "    out[i] = {rng.next(), rng.direction().x, wg::noise(float2{t, 0.7f * t}),\n"
            "              wg::noise(float3{0.3f * t, -0.6f * t, t})};\n"
            "}\n",
            COUNT);
    double mean[4] = {0}, square[4] = {0};
    for (size_t i = 0; i < test_scalar_count(&out); i++) {
        mean[i % 4] += test_scalar(&out, i) / COUNT;
        square[i % 4] += pow(test_scalar(&out, i), 2) / COUNT;
        if (i >= 4 && i % 4 >= 2)
            REQUIRE_NEAR(test_scalar(&out, i), test_scalar(&out, i - 4), 0.06);
    }
    for (int k = 0; k < 4; k++) {
        REQUIRE_NEAR(mean[k], k ? 0 : 0.5, 0.04);
        REQUIRE_NEAR(square[k], k < 2 ? 1 / 3.0 : 0.04, 0.02);
    }
}

TEST_MAIN(cmocka_unit_test(every_fact_holds), cmocka_unit_test(a_scenes_own_functions_win),
          cmocka_unit_test(chance_is_even_and_noise_is_smooth))
