// What the cpu back end says when a kernel goes wrong or needs a GPU, and that it works afterwards.
// On a GPU these faults would end the test's use of the device.
#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#include "base/clock.h"
#include "compile/cpu/cache.h"
#include "support/lab.h"

static const char faulty[] =
    "__constant__ int answer[20000];\n"
    "__device__ int deep(int n) { int a[64] = {n}; return n ? deep(a[n % 2] + 1) % (n + 9) : 0; }\n"
    "__global__ void k(int *out) {\n"
    "    switch (out[0]) {\n"
    "    case 1: out[64 + threadIdx.x] = 1; break;\n"
    "    case 2: out[1] = out[-5000]; break;\n"
    "    case 3: **(int **)(out + 2) = 1; break;\n"
    "    case 4: assert(threadIdx.x != 5 || blockIdx.x != 2); break;\n"
    "    case 5: __trap();\n"
    "    case 6: out[1] = deep(1); break;\n"
    "    case 7: out[1] = 7 / out[2]; break;\n"
    "    case 8: for (;;) ;\n"
    "    case 9: ((int *)out)[1ll << 50] = 1; break;\n"
    "    default: out[1] = answer[19999];\n"
    "    }\n"
    "}";

static const struct {
    wg_fault fault;
    const char *words;
} faults[] = {
    [1] = {WG_FAULT_ADDRESS, "kernel k stopped: illegal memory access, past the end of a buffer"},
    {WG_FAULT_ADDRESS, "before the start of a buffer"},
    {WG_FAULT_ADDRESS, "through a null pointer"},
    {WG_FAULT_ASSERT, "blockIdx.x != 2) failed in thread (5, 0, 0) of block (2, 0, 0)"},
    {WG_FAULT_TRAP, "trap"},
    {WG_FAULT_STACK, "stack overflow"},
    {WG_FAULT_TRAP, "divided by zero"},
    {WG_FAULT_TIMEOUT, ""},
    {WG_FAULT_ADDRESS, "illegal memory access"},
};

static void open_cpu(test_lab *lab)
{
    if (test_on_gpu())
        skip();
    test_lab_open(lab);
}

static void write_answer(test_lab *lab)
{
    static const int answer[20000] = {[19999] = 42};
    unsigned char *staged = wg_device_alloc(lab->device, sizeof answer, &lab->error);
    REQUIRE_OK(
        staged &&
            wg_stream_upload(lab->stream, staged, (const unsigned char *)answer, sizeof answer,
                             &lab->error) &&
            wg_module_write(lab->module, 0, staged, sizeof answer, lab->stream, &lab->error) &&
            wg_stream_finish(lab->stream, 60, &lab->error),
        lab->error);
    wg_device_release(lab->device, staged);
}

static void check_fault(test_lab *lab, int which)
{
    int out[64] = {which};
    test_trial trial = {{4}, {32}, .data = out, sizeof out};
    trial.timeout = faults[which].fault == WG_FAULT_TIMEOUT ? 0.2 : 0;
    assert_false(test_lab_run(lab, &trial));
    REQUIRE_CONTAINS(lab->error.message, faults[which].words);
    assert_int_equal(lab->error.fault, faults[which].fault);
    assert_int_equal(lab->error.status, WG_BAD_SCENE);
    if (faults[which].fault == WG_FAULT_ASSERT) {
        assert_string_equal(lab->error.file, "lab.cu");
        assert_int_equal(lab->error.line, 8);
    }
    out[0] = 0;
    trial.timeout = 0;
    REQUIRE_OK(test_lab_run(lab, &trial), lab->error);
    assert_int_equal(out[1], 42);
}

TEST(each_fault_is_named_and_survived_with_the_variables_kept)
{
    test_lab lab;
    open_cpu(&lab);
    for (test_kernel_kind kind = TEST_PLAIN; kind <= TEST_SYNCHRONISING; kind++) {
        REQUIRE_OK(test_lab_compile(&lab, faulty, kind, "answer"), lab.error);
        write_answer(&lab);
        for (int which = 1; which < WG_COUNT(faults); which++)
            check_fault(&lab, which);
    }
    test_lab_close(&lab);
}

TEST(what_cannot_run_is_refused_with_the_reason)
{
    static const struct {
        const char *text, *words;
        int line;
    } cases[] = {
        {"__global__ void k(int *o) {\n asm volatile(\"mov.u32 %0, %%smid;\" : \"=r\"(*o)); }",
         "inline PTX cannot run on the cpu back end", 2},
        {"#include <mma.h>\n\nusing namespace nvcuda;\n__global__ void k(int *o) {}",
         "tensor cores", 3},
        {"#include <cooperative_groups.h>\n__global__ void k(int *o) {\n"
         "cooperative_groups::this_grid().sync(); }",
         "a barrier across the grid", 3},
        {"\n#include <cub/cub.cuh>\n__global__ void k(int *o) {}", "cub/cub.cuh cannot be used", 2},
        {"__global__ void k(int *o) {\n*o = nowhere; }", "nowhere", 2},
        {"__device__ int missing(int);\n__global__ void k(int *o) { *o = missing(1); }",
         "'missing' is declared and used, but defined nowhere", 0},
        {"__global__ void k(int *o) { __shared__ int a[100][100], b[3000];\n"
         "a[0][*o] = b[o[1]]; b[o[2]] = 1; __syncthreads(); *o = a[1][o[3]]; }",
         "too much shared data: 52000 bytes", 0},
    };
    test_lab lab;
    open_cpu(&lab);
    for (int i = 0; i < WG_COUNT(cases); i++) {
        if (test_lab_compile(&lab, cases[i].text, TEST_SYNCHRONISING, NULL))
            FAIL("this compiled: %s", cases[i].text);
        lab.error.message[strcspn(lab.error.message, "\n")] = '\0';
        REQUIRE_CONTAINS(lab.error.message, cases[i].words);
        assert_string_equal(lab.error.file, "lab.cu");
        assert_int_equal(lab.error.line, cases[i].line);
    }
    test_lab_close(&lab);
}

TEST(a_function_that_forgets_to_return_is_a_warning_every_time)
{
    test_lab lab;
    open_cpu(&lab);
    for (int time = 0; time < 2; time++) {
        REQUIRE_OK(test_lab_compile(&lab,
                                    "__device__ int set(int *o) { *o = 3; }\n"
                                    "__global__ void k(int *o) { set(o); o[1] = 4; }",
                                    TEST_PLAIN, NULL),
                   lab.error);
        assert_int_equal(wg_module_notes(lab.module)->count, 1);
        int out[2] = {0};
        REQUIRE_OK(test_lab_run(&lab, &(test_trial){.data = out, sizeof out}), lab.error);
        assert_int_equal(out[0] * 10 + out[1], 34);
    }
    test_lab_close(&lab);
}

static const char *only_file_in(const char *folder)
{
    const char *path = NULL;
    DIR *listing = opendir(folder);
    REQUIRE(listing);
    for (struct dirent *entry; (entry = readdir(listing));)
        if (entry->d_name[0] != '.') {
            REQUIRE(!path);
            path = wg_path_join(&test_arena, folder, entry->d_name);
        }
    closedir(listing);
    REQUIRE(path);
    return path;
}

static void compile_and_run(test_lab *lab)
{
    int out = 0;
    REQUIRE_OK(test_lab_compile(lab, "__global__ void k(int *o) { *o = 7; }", TEST_PLAIN, NULL) &&
                   test_lab_run(lab, &(test_trial){.data = &out, sizeof out}),
               lab->error);
    assert_int_equal(out, 7);
}

TEST(the_cache_is_used_mended_and_bounded)
{
    test_lab lab;
    open_cpu(&lab);
    const char *usual = wg_arena_strdup(&test_arena, getenv("XDG_CACHE_HOME"));
    setenv("XDG_CACHE_HOME", wg_path_absolute(&test_arena, "cache"), 1);
    compile_and_run(&lab);
    const char *entry = only_file_in("cache/warpglass/cpu");
    struct stat first, second;
    REQUIRE(stat(entry, &first) == 0);
    compile_and_run(&lab);
    REQUIRE(stat(entry, &second) == 0);
    assert_int_equal(first.st_ino, second.st_ino);

    wg_module_destroy(lab.module);
    lab.module = NULL;
    REQUIRE(truncate(entry, first.st_size / 2) == 0);
    const char *stale = "cache/warpglass/cpu/stale.so";
    test_write(stale, "");
    REQUIRE(truncate(stale, WG_CPU_CACHE_BYTES) == 0 && utime(stale, &(struct utimbuf){1, 1}) == 0);
    compile_and_run(&lab);
    assert_string_equal(only_file_in("cache/warpglass/cpu"), entry);
    setenv("XDG_CACHE_HOME", usual, 1);
    test_lab_close(&lab);
}

static void die_during_endless_kernel(void)
{
    test_lab lab;
    test_lab_open(&lab);
    wg_launch launch = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
    if (test_lab_compile(&lab, "__global__ void k() { for (;;); }", TEST_PLAIN, NULL) &&
        wg_module_launch(lab.module, &launch, lab.stream, &lab.error))
        wg_stream_poll(lab.stream, 0.1, &lab.error);
    raise(SIGKILL);
}

TEST(the_worker_ends_with_the_program)
{
    if (test_on_gpu())
        skip();
    REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0); // so that the orphan becomes our child
    pid_t program = fork();
    if (program == 0)
        die_during_endless_kernel();
    REQUIRE(waitpid(program, NULL, 0) == program);
    pid_t worker = 0;
    for (double end = wg_now() + 30; worker == 0 && wg_now() < end; wg_sleep(0.01))
        worker = waitpid(-1, NULL, WNOHANG);
    REQUIRE(worker > 0);
}

TEST_MAIN(cmocka_unit_test(each_fault_is_named_and_survived_with_the_variables_kept),
          cmocka_unit_test(what_cannot_run_is_refused_with_the_reason),
          cmocka_unit_test(a_function_that_forgets_to_return_is_a_warning_every_time),
          cmocka_unit_test(the_cache_is_used_mended_and_bounded),
          cmocka_unit_test(the_worker_ends_with_the_program))
