// Compiling, variables, launches and their limits.
#include <string.h>

#include "support/lab.h"

#define MUST(call) REQUIRE_OK(call, lab.error)

TEST(errors_and_warnings_name_the_users_line)
{
    test_lab lab;
    test_lab_open(&lab);
    assert_false(
        test_lab_compile(&lab, "__global__ void k(int *p)\n{\n*p = nothing;\n}", TEST_PLAIN, NULL));
    assert_int_equal(lab.error.status, WG_BAD_SCENE);
    assert_string_equal(lab.error.file, "lab.cu");
    assert_int_equal(lab.error.line, 3);
    REQUIRE_CONTAINS(lab.error.message, "nothing");

    MUST(test_lab_compile(&lab, "__global__ void k(int *p)\n{ *p = 1 / 0; }", TEST_PLAIN, NULL));
    const wg_notes *notes = wg_module_notes(lab.module);
    REQUIRE(notes->count == 1 && notes->items[0].place.line == 2);
    test_lab_close(&lab);
}

TEST(arguments_lie_like_the_fields_of_a_struct)
{
    typedef struct {
        unsigned char *out;
        char small;
        _Alignas(16) float vector[4];
        double real;
        short pair[2];
        bool flag;
    } arguments;
    test_lab lab;
    test_lab_open(&lab);
    MUST(test_lab_compile(&lab,
                          CUDA(
                              struct P { short a, b; };
                              __global__ void k(double *out, char c, float4 v, double d, P p,
                                                bool f) { *out = c + v.w + d + p.b + f; }),
                          TEST_PLAIN, NULL));
    arguments given = {
        wg_device_alloc(lab.device, 8, &lab.error), 2, {0, 0, 0, 30}, 0.5, {0, 400}, true};
    wg_launch launch = {0, {1, 1, 1}, {1, 1, 1}, 0, (unsigned char *)&given, sizeof given};
    double sum = 0;
    MUST(wg_module_launch(lab.module, &launch, lab.stream, &lab.error));
    given.real = 0;
    MUST(wg_stream_download(lab.stream, (unsigned char *)&sum, given.out, 8, &lab.error));
    MUST(wg_stream_finish(lab.stream, 60, &lab.error));
    REQUIRE(sum == 433.5);
    wg_device_release(lab.device, given.out);
    test_lab_close(&lab);
}

TEST(variables_are_read_and_written_in_stream_order)
{
    test_lab lab;
    test_lab_open(&lab);
    MUST(test_lab_compile(
        &lab,
        CUDA(
            namespace n {
                __constant__ int table[3] = {1, 2, 3};
            } __global__ void k(int *out) { out[threadIdx.x] = n::table[threadIdx.x]; }),
        TEST_PLAIN, "n::table"));
    assert_int_equal(wg_module_variable_bytes(lab.module, 0), 12);
    unsigned char *scratch = wg_device_alloc(lab.device, 16, &lab.error);
    MUST(wg_module_read(lab.module, 0, scratch, 12, lab.stream, &lab.error));
    MUST(wg_module_write(lab.module, 0, scratch + 4, 8, lab.stream, &lab.error));
    assert_false(wg_module_write(lab.module, 0, scratch, 16, lab.stream, &lab.error));
    int got[3] = {0};
    MUST(test_lab_run(&lab, &(test_trial){.block = {3}, .data = got, sizeof got}));
    assert_memory_equal(got, ((int[]){2, 3, 3}), sizeof got);
    wg_device_release(lab.device, scratch);
    test_lab_close(&lab);
}

TEST(limits_are_named_and_all_shared_memory_can_be_used)
{
    test_lab lab;
    test_lab_open(&lab);
    MUST(test_lab_compile(&lab, CUDA(__global__ void k(int *out, size_t count) {
        extern __shared__ int s[];
        for (int i = threadIdx.x; i < count; i += blockDim.x)
            s[i] = i;
        __syncthreads();
        *out = s[count - 1];
    }),
                          TEST_SYNCHRONISING, NULL));
    size_t count = wg_device_describe(lab.device)->max_shared_bytes / sizeof(int);
    int got = 0;
    const struct {
        test_trial trial;
        const char *message;
    } refused[] = {{{.block = {33, 32}}, "1056 threads, and a block holds at most 1024"},
                   {{.block = {1, 1, 65}}, "64 threads along z"},
                   {{.grid = {1, 65536}}, "65535 blocks along y"},
                   {{.shared_bytes = 1 << 20}, "bytes of shared memory"}};
    for (int i = 0; i < WG_COUNT(refused); i++) {
        test_trial trial = refused[i].trial;
        trial.data = &got, trial.bytes = sizeof got, trial.extra = count;
        assert_false(test_lab_run(&lab, &trial));
        REQUIRE_CONTAINS(lab.error.message, refused[i].message);
    }
    MUST(test_lab_run(
        &lab, &(test_trial){
                  .block = {64}, .shared_bytes = count * sizeof(int), &got, sizeof got, count}));
    assert_int_equal(got, count - 1);
    if (test_on_gpu()) {
        wg_kernel_usage usage = wg_module_usage(lab.module, &(wg_launch){.block = {1024, 1, 1}});
        REQUIRE(usage.registers > 0 && usage.resident_blocks >= 1 && usage.occupancy > 0.6 &&
                usage.occupancy <= 1);
    }
    test_lab_close(&lab);
}

TEST(there_is_heap_and_stack_for_a_ray_tracer)
{
    int got[2] = {0};
    test_lab_once(CUDA(struct Shape {
        __device__ virtual int sides() const = 0; };
        struct Square : Shape { __device__ int sides() const override { return 4;
}
}
;
struct Point : Shape {
    __device__ int sides() const override { return 0; }
};
__device__ int descend(Shape *shape, int depth)
{
    volatile int frame[16];
    frame[depth % 16] = shape->sides();
    return depth ? descend(shape, depth - 1) + frame[depth % 16] : 0;
}
__global__ void k(int *out)
{
    out[0] = descend(out[0] ? (Shape *)new Point : new Square, 50);
    for (int i = 0; i < 400; i++)
        if (volatile char *kept = (char *)malloc(50000))
            out[1] += kept[49999] = 1;
}), TEST_PLAIN, &(test_trial){.data = got, sizeof got});
assert_memory_equal(got, ((int[]){200, 400}), sizeof got);
}

TEST(printf_is_formatted_and_capped)
{
    test_lab lab;
    test_lab_open(&lab);
    MUST(test_lab_compile(&lab, CUDA(__global__ void k(int *n) {
        printf("%d|%5.2f|%-4s|%c|%llu|%x|%%\n", -*n, 2.5f, "ab", 'z', 1ull << 40, ~0u);
    }),
                          TEST_PLAIN, NULL));
    const char line[] = "-7| 2.50|ab  |z|1099511627776|ffffffff|%\n";
    int n = 7;
    wg_text out = {0};
    MUST(test_lab_run(&lab, &(test_trial){{1000}, {100}, .data = &n, sizeof n}));
    wg_module_take_output(lab.module, lab.stream, &out);
    const char *at = wg_text_string(&out);
    long kept = 0;
    for (; wg_starts_with(at, line); at += strlen(line))
        kept++;
    REQUIRE(kept >= 100 && wg_starts_with(at, "... and "));
    assert_int_equal(kept + strtol(at + 8, NULL, 10), 100000);

    wg_text_clear(&out);
    MUST(test_lab_run(&lab, &(test_trial){.data = &n, sizeof n}));
    wg_module_take_output(lab.module, lab.stream, &out);
    wg_module_take_output(lab.module, lab.stream, &out);
    assert_string_equal(wg_text_string(&out), line);
    wg_text_free(&out);
    test_lab_close(&lab);
}

TEST(the_c_library_is_there_and_yields_to_the_files_own_names)
{
    double got[6] = {0};
    test_lab_once(CUDA(__global__ void k(double *out) {
                      uint8_t wrapped = uint(257);
                      out[0] = M_PI, out[1] = sqrt(16) + pow(2, 3) + fmax(1.f, 2.0) + abs(-0.5f);
                      out[2] = INT_MAX + double(wrapped), out[3] = FLT_MAX,
                      out[4] = isinf(INFINITY) && isnan(NAN);
                      out[5] = sizeof(sqrt(2.f)) + sizeof(uint64_t);
                  }),
                  TEST_PLAIN, &(test_trial){.data = got, sizeof got});
    assert_memory_equal(got,
                        ((double[]){3.141592653589793, 14.5, 2147483648.0, 0x1.fffffep127, 1, 12}),
                        sizeof got);
    test_lab_once(CUDA(
                      typedef unsigned int uint; float clamp(float x, float a, float b) {
                          return a + b;
                      } float lerp(float a, float b, float t) { return t; } float3
                      operator+(float3 a, float3 b) { return b; } __global__ void k(double *out) {
                          *out = clamp(0, 1, 2) + lerp(0, 0, uint(4)) + (float3{} + float3{8}).x;
                      }),
                  TEST_PLAIN, &(test_trial){.data = got, sizeof got});
    REQUIRE(got[0] == 15);
}

static bool add_a_variable(wg_ptx_hook *hook, const char *ptx, wg_text *rewritten, wg_error *error)
{
    (void)hook, (void)error;
    const char *number = strstr(ptx, "12345");
    REQUIRE(number && strstr(ptx, ".loc"));
    wg_text_printf(rewritten, "%.*s54321%s\n.visible .global .align 8 .b8 added[24];\n",
                   (int)(number - ptx), ptx, number + 5);
    return true;
}

TEST(a_hook_rewrites_the_ptx)
{
    if (!test_on_gpu())
        skip();
    test_lab lab;
    test_lab_open(&lab);
    wg_unit_kernel kernel = {.address = "&k<12344>", .name = "k"};
    wg_unit unit = {"hook.cu", "template <int N> __global__ void k(int *p) { *p = N + 1; }",
                    .kernels = {&kernel, 1, 1}};
    const char *added = "added";
    wg_compile_options options = {.ptx_hook = &(wg_ptx_hook){add_a_variable},
                                  .variables = {&added, 1, 1}};
    MUST(lab.module = wg_module_compile(lab.device, &unit, &options, &lab.error));
    assert_int_equal(wg_module_variable_bytes(lab.module, 0), 24);
    int got = 0;
    MUST(test_lab_run(&lab, &(test_trial){.data = &got, sizeof got}));
    assert_int_equal(got, 54321);
    test_lab_close(&lab);
}

TEST_MAIN(cmocka_unit_test(errors_and_warnings_name_the_users_line),
          cmocka_unit_test(arguments_lie_like_the_fields_of_a_struct),
          cmocka_unit_test(variables_are_read_and_written_in_stream_order),
          cmocka_unit_test(limits_are_named_and_all_shared_memory_can_be_used),
          cmocka_unit_test(there_is_heap_and_stack_for_a_ray_tracer),
          cmocka_unit_test(printf_is_formatted_and_capped),
          cmocka_unit_test(the_c_library_is_there_and_yields_to_the_files_own_names),
          cmocka_unit_test(a_hook_rewrites_the_ptx))
