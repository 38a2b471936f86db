// CUDA's functions on awkward and on random values, against what a real GPU gave. Each expression
// is worked out by one warp, over unsigned a, b and c, their int forms i, j and n, 64-bit p and q,
// float x, y and z, and double d and e.
#include <math.h>
#include <string.h>

#include "support/lab.h"
#include "support/recording.h"

enum { LANES = 32, MOST_EXPRESSIONS = 200 };
static const double SAME_FLOAT = 1e-300;

typedef struct {
    uint32_t a, b, c;
    float x, y, z;
} inputs;

static const char opening[] =
    "struct inputs { unsigned a, b, c; float x, y, z; };\n"
    "template <class T> __device__ unsigned word(T v)\n"
    "{ return sizeof v < 8 ? (unsigned)v : (unsigned)v + 31 * (unsigned)((long long)v >> 32); }\n"
    "__device__ unsigned word(float v) { return __float_as_uint(v); }\n"
    "__device__ unsigned word(double v) { return word((float)v); }\n"
    "__device__ unsigned bits(double v) { return v != v ? 0 : word(__double_as_longlong(v)); }\n"
    "__global__ void k(inputs *in) {\n"
    "    int lane = threadIdx.x;\n"
    "    auto [a, b, c, x, y, z] = in[lane];\n"
    "    int i = a, j = b, n = c;\n"
    "    long long p = (1ull * a << 32) + b, q = (1ull * b << 32) + c;\n"
    "    double d = x * 1.000000001, e = y * 0.3;\n"
    "    unsigned *out = (unsigned *)(in + 32) + lane;\n";

static inputs inputs_of(int lane)
{
    static const uint32_t integers[] = {0, 1, 0xffffffff, 0x80000000, 0x7fffffff, 0x807f80ff, 32};
    static const float reals[] = {0,      -0.0F, 0.5F, -1,    2.5F,     -3.5F,     NAN,
                                  300.7F, -0.7F, 3e9F, -3e9F, INFINITY, -INFINITY, 1e20F};
    uint32_t seed = (uint32_t)lane * 1000, words[6];
    for (int i = 0; i < 6; i++)
        words[i] = test_random(&seed);
    inputs in = {words[0],
                 words[1],
                 words[2],
                 (float)(words[3] / 0x1p32 * (lane % 2 ? 1 : -9)),
                 (float)(words[4] / 0x1p29 - 4),
                 (float)(words[5] / 0x1p31)};
    if (lane < 2 * WG_COUNT(integers))
        in.a = integers[lane / 2];
    if (lane < WG_COUNT(integers))
        in.b = integers[(lane * 3 + 2) % WG_COUNT(integers)];
    if (lane < WG_COUNT(reals))
        in.x = reals[lane];
    return in;
}

// `list` holds expressions, each ended by a semicolon.
static void check_all(const char *file, const char *preamble, const char *list, double tolerance)
{
    wg_strings expressions = {0};
    wg_text text = {0};
    wg_text_printf(&text, "%s\n%s\n", preamble, opening);
    for (const char *end; (end = strchr(list, ';')); list = end + 1) {
        const char *start = list + strspn(list, " ");
        const char *expression = wg_arena_strndup(&test_arena, start, (size_t)(end - start));
        wg_text_printf(&text, "out[%d] = word((%s));\n", expressions.count * LANES, expression);
        WG_ARENA_PUSH(&test_arena, expressions, expression);
    }
    wg_text_add(&text, "}");
    REQUIRE(expressions.count > 0 && expressions.count <= MOST_EXPRESSIONS);

    static struct {
        inputs in[LANES];
        uint32_t out[MOST_EXPRESSIONS][LANES];
    } data;
    for (int lane = 0; lane < LANES; lane++)
        data.in[lane] = inputs_of(lane);
    test_lab_once(text.data, TEST_SYNCHRONISING,
                  &(test_trial){.block = {LANES}, .data = &data, sizeof data});
    wg_text_free(&text);

    test_recording recording;
    test_recording_open(&recording, file);
    for (int i = 0; i < expressions.count; i++)
        test_recording_check(&recording, expressions.items[i], data.out[i], LANES, tolerance);
    test_recording_close(&recording);
}

// clang-format off
#define MODES(name, ...)                                                                           \
    #name "_rn(" #__VA_ARGS__ ");" #name "_rz(" #__VA_ARGS__ ");"                                  \
    #name "_ru(" #__VA_ARGS__ ");" #name "_rd(" #__VA_ARGS__ ");"
#define PACKED(name) #name "2(a, b);" #name "4(a, b);"

TEST(integer_functions_are_exact)
{
    check_all("integers.bin", "", CUDA(
        __popc(a); __popcll(p); __clz(i); __clzll(p); __ffs(i); __ffsll(p); __brev(a); __brevll(p);
        __fns(a, b % 32, n % 5); __mul24(i, j); __umul24(a, b); __mulhi(i, j); __umulhi(a, b);
        __mul64hi(p, q); __umul64hi(p, q); __hadd(i, j); __rhadd(i, j); __uhadd(a, b);
        __urhadd(a, b); __sad(i, j, c); __usad(a, b, c); __byte_perm(a, b, c);
        __funnelshift_l(a, b, c); __funnelshift_r(a, b, c); __funnelshift_lc(a, b, c % 48);
        __funnelshift_rc(a, b, c % 48); __dp4a(i, j, n); __dp4a(a, b, c); __dp2a_lo(i, j, n);
        __dp2a_hi(a, b, c); min(i, j); max(a, b); min(i, b); max(p, q); abs(i); llabs(p | 1);
        __vabs2(a); __vabs4(a); __vneg2(a); __vneg4(a); __vsadu4(a, b);
        make_uchar4(x, 0, 0, 0).x; make_uchar4(0, 90 * y, 0, 0).y; make_char2(x, 0).x;
        make_ushort2(x, 0).x; make_short2(20000 * y, 0).x; make_uchar1(d).x; make_uchar1(i).x;
        isnan(x); isinf(x); isfinite(d); signbit(y); __double2hiint(e); __double2loint(e);
        bits(__hiloint2double(i, j)); lrintf(y); lroundf(y); ilogbf(y);
        sizeof(char3) + 100 * alignof(char3); alignof(uchar2) + 100 * alignof(uchar4);
        alignof(short2) + 100 * alignof(short4); alignof(float2) + 100 * alignof(float3);
        alignof(int4) + 100 * alignof(long2); alignof(double2) + 100 * alignof(double3);
        sizeof(dim3) + 100 * alignof(ulonglong2);)
        PACKED(__vadd) PACKED(__vsub) PACKED(__vaddss) PACKED(__vaddus) PACKED(__vsubss)
        PACKED(__vsubus) PACKED(__vavgs) PACKED(__vavgu) PACKED(__vhaddu) PACKED(__vabsdiffs)
        PACKED(__vabsdiffu) PACKED(__vmins) PACKED(__vmaxu) PACKED(__vcmpeq) PACKED(__vcmpgts)
        PACKED(__vcmpleu)
        MODES(__float2int, x) MODES(__float2uint, x) MODES(__float2ll, x) MODES(__float2ull, x)
        MODES(__double2int, d) MODES(__double2uint, d) MODES(__double2ll, d) MODES(__double2ull, d),
        0);
}

TEST(rounded_arithmetic_is_exact)
{
    check_all("rounding.bin", "", CUDA(
        floorf(x); ceilf(x); truncf(x); roundf(x); rintf(x); abs(x); fminf(x, y); fmaxf(y, x);
        min(x, y); max(x, e); copysignf(y, x); fmodf(x, y); remainderf(x, y); fdimf(x, y);
        sqrtf(x); x / y; fmaf(x, y, z); ldexpf(x, n % 9); __saturatef(x); nextafterf(x, y);
        __frsqrt_rn(x); (float)(bits(__dadd_ru(d, e)) & 255); (float)(bits(__dmul_rz(d, e)) & 255);
        (float)(bits(__ddiv_rd(d, e)) & 255); (float)(bits(__ll2double_ru(p)) & 255);)
        MODES(__fadd, x, y) MODES(__fsub, x, y) MODES(__fmul, x, y) MODES(__fdiv, x, y)
        MODES(__frcp, x) MODES(__fsqrt, x) MODES(__fmaf, x, y, z) MODES(__int2float, i)
        MODES(__uint2float, a) MODES(__ll2float, p) MODES(__ull2float, p) MODES(__double2float, d),
        SAME_FLOAT);
}

TEST(maths_functions_are_close)
{
    check_all("maths.bin", "", CUDA(
        sinf(x); cosf(x); tanf(x); asinf(x); acosf(x); atanf(x); atan2f(x, y); sinhf(x); coshf(x);
        tanhf(x); asinhf(x); acoshf(x); atanhf(x); expf(x); exp2f(x); exp10f(x); expm1f(x); logf(x);
        log2f(x); log10f(x); log1pf(x); powf(x, y); powf(z, x); pow(x, 3); cbrtf(x); rcbrtf(x);
        rsqrtf(x); hypotf(x, y); rhypotf(x, y); norm3df(x, y, z); rnorm3df(x, y, z);
        norm4df(x, y, z, 1); sinpif(x); cospif(x); erff(x); erfcf(x); erfinvf(x); erfcinvf(z);
        erfcxf(z * 20); normcdff(x); normcdfinvf(x); tgammaf(z); lgammaf(z); j0f(y); j1f(y);
        y0f(z); sin(d); exp(d); pow(d, e); rsqrt(d); sinpi(d); erfinv(d); sqrt((double)lane);
        fdividef(x, y); __sinf(y); __cosf(y); __tanf(z / 2); __expf(x); __exp10f(y); __logf(x);
        __log2f(x); __log10f(x); __powf(x, y); __fdividef(x, y);),
        1e-5);
}

TEST(warp_functions_are_exact)
{
    check_all("warps.bin", "", CUDA(
        __shfl_sync(~0u, a, 5); __shfl_sync(~0u, p, j); __shfl_sync(~0u, a, j, 8);
        __shfl_sync(~0u, y, lane - 1, 4); __shfl_up_sync(~0u, a, 3); __shfl_up_sync(~0u, e, 3, 8);
        __shfl_up_sync(~0u, a, b % 40, 16); __shfl_down_sync(~0u, a, 16);
        __shfl_down_sync(~0u, p, 3, 8); __shfl_down_sync(~0u, a, b % 40, 16);
        __shfl_xor_sync(~0u, a, 1); __shfl_xor_sync(~0u, a, 12, 8); __shfl_xor_sync(~0u, a, j, 16);
        __ballot_sync(~0u, i & 4); __any_sync(~0u, lane == 9); __any_sync(~0u, lane == 99);
        __all_sync(~0u, lane != 9); __all_sync(~0u, lane + 1); __uni_sync(~0u, lane > 99);
        __uni_sync(~0u, lane > 9); __match_any_sync(~0u, a % 5); __match_any_sync(~0u, p >> 62);
        __match_all_sync(~0u, 7, &n) + n; __match_all_sync(~0u, a, &n) + n;
        lane < 16 ? __ballot_sync(0xffff, a & 1) : __shfl_xor_sync(0xffff0000, a, 5);
        lane % 2 ? __shfl_sync(0xaaaaaaaa, a, 3) : 0; __shfl_sync(0xffu << (lane & 24), a, 2, 8);
        (__syncwarp(), __activemask()); lane % 3 ? __activemask() : 0;),
        0);
}

TEST(warp_reductions_are_exact)
{
    test_lab lab;
    test_lab_open(&lab);
    int architecture = wg_device_describe(lab.device)->architecture;
    test_lab_close(&lab);
    if (test_on_gpu() && architecture < 80)
        skip();
    check_all("reductions.bin", "", CUDA(
        __reduce_add_sync(~0u, a); __reduce_min_sync(~0u, j); __reduce_max_sync(~0u, b);
        __reduce_and_sync(~0u, a | 0xf0); __reduce_or_sync(0xfu << (lane & 28), a);
        __reduce_xor_sync(~0u, c);),
        0);
}

TEST(cooperative_groups_are_exact)
{
    check_all("groups.bin",
        "#include <cooperative_groups.h>\n#include <cooperative_groups/reduce.h>\n"
        "#include <cooperative_groups/scan.h>\n" CUDA(
        namespace cg = cooperative_groups;
        __device__ cg::thread_block_tile<32> warp() { return cg::tiled_partition<32>(cg::this_thread_block()); }
        __device__ auto tile() { return cg::tiled_partition<8>(warp()); }
        __device__ cg::coalesced_group odd(unsigned a) { return cg::binary_partition(warp(), a & 1); }
        __device__ unsigned place(cg::thread_group g) { g.sync(); return g.thread_rank() + 100 * g.size(); }),
        CUDA(
        place(cg::this_thread_block()); place(tile()); place(odd(a)); place(cg::this_thread());
        place(cg::tiled_partition(cg::this_thread_block(), 4)); place(cg::tiled_partition(odd(a), 4));
        cg::this_thread_block().group_dim().x; cg::this_grid().thread_rank(); cg::this_grid().size();
        tile().meta_group_rank() + 100 * tile().meta_group_size(); tile().shfl(a, 3);
        tile().shfl_up(p, 2); tile().shfl_down(a, 3); tile().shfl_xor(a, 5);
        tile().shfl(make_uint3(a, b, c), 1).z; tile().any(lane == 9); tile().all(lane != 9);
        tile().ballot(a & 1); tile().match_any(a % 3); odd(a).shfl(b, 2); odd(a).shfl_up(b, 1);
        odd(a).shfl_down(b, 2); odd(a).ballot(b & 1); odd(a).match_any(b % 3);
        place(cg::labeled_partition(warp(), (int)(a % 3)));
        cg::reduce(warp(), a, cg::plus<unsigned>()); cg::reduce(tile(), j, cg::less<int>());
        cg::reduce(odd(a), y, cg::greater<float>()); cg::inclusive_scan(tile(), a);
        cg::exclusive_scan(warp(), b); cg::inclusive_scan(odd(a), c, cg::bit_xor<unsigned>());),
        0);
}

TEST(halves_round_alike)
{
    check_all("halves.bin", "#include <cuda_fp16.h>", CUDA(
        __half2float(__float2half(x)); __half2float(__float2half_rz(y));
        __half2float(__hadd(__float2half(x), __float2half(y)));
        __half2float(__hmul(__float2half(z), __float2half(y))); (float)(half(y) / half(z));
        __high2float(__hadd2(__floats2half2_rn(x, y), __float2half2_rn(z)));
        __half2float(__hfma(half(x), half(y), half(z))); __half2float(hsqrt(half(z)));
        __low2float(__hfma2(__float2half2_rn(x), __float2half2_rn(y), __float2half2_rn(z)));
        __half2float(hexp(half(y))); __half2float(__shfl_xor_sync(~0u, half(y), 1));),
        SAME_FLOAT);
}

TEST(curand_gives_the_same_numbers)
{
    check_all("curand.bin", "#include <curand_kernel.h>\n" CUDA(
        template <class State> __device__ State *seeded(unsigned seed) {
            __shared__ State states[32];
            curand_init(seed, threadIdx.x, 3, &states[threadIdx.x]);
            return &states[threadIdx.x];
        }), CUDA(
        (float)(curand(seeded<curandState>(a)) & 1023); curand_uniform(seeded<curandState>(b));
        curand_normal(seeded<curandState>(c)); curand_uniform_double(seeded<curandState>(a));
        curand_uniform4(seeded<curandStatePhilox4_32_10_t>(a)).w;
        curand_uniform(seeded<curandStateMRG32k3a>(a));),
        1e-5);
}
// clang-format on

TEST_MAIN(cmocka_unit_test(integer_functions_are_exact),
          cmocka_unit_test(rounded_arithmetic_is_exact),
          cmocka_unit_test(maths_functions_are_close), cmocka_unit_test(warp_functions_are_exact),
          cmocka_unit_test(warp_reductions_are_exact),
          cmocka_unit_test(cooperative_groups_are_exact), cmocka_unit_test(halves_round_alike),
          cmocka_unit_test(curand_gives_the_same_numbers))
