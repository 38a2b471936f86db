// Faults that cost a GPU its context. Each runs in a process of its own, which must then end.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/process.h"
#include "support/faults.h"
#include "support/lab.h"

typedef struct {
    wg_error error;
    bool ran, lost;
    char printed[64];
} outcome;

static void provoke(const char *text, double timeout, outcome *seen)
{
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    test_lab lab;
    test_lab_open(&lab);
    REQUIRE_OK(test_lab_compile(&lab, text, TEST_PLAIN, NULL), lab.error);
    int zero = 0;
    seen->ran = test_lab_run(
        &lab, &(test_trial){{4}, {64}, .data = &zero, sizeof zero, .timeout = timeout});
    seen->error = lab.error;
    seen->lost = wg_device_is_lost(lab.device);
    wg_text out = {0};
    wg_module_take_output(lab.module, lab.stream, &out);
    snprintf(seen->printed, sizeof seen->printed, "%s", wg_text_string(&out));
    wg_text_free(&out);
    test_lab_close(&lab);
}

static outcome outcome_of(const char *text, double timeout)
{
    outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(shared != MAP_FAILED);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        provoke(text, timeout, shared);
        exit(0);
    }
    assert_int_equal(wg_process_wait(child), 0);
    test_require_gpu_draws();
    outcome seen = *shared;
    munmap(shared, sizeof *shared);
    REQUIRE(!seen.ran && seen.lost == test_on_gpu());
    return seen;
}

TEST(an_assert_names_its_line_and_keeps_what_was_printed)
{
    outcome seen = outcome_of("__global__ void k(int *p) {\n"
                              "if (threadIdx.x + blockIdx.x) return; printf(\"so far\\n\");\n"
                              "assert(*p == 1); }",
                              60);
    assert_int_equal(seen.error.fault, WG_FAULT_ASSERT);
    assert_string_equal(seen.error.file, "lab.cu");
    assert_int_equal(seen.error.line, 3);
    REQUIRE_CONTAINS(seen.error.message, "*p == 1");
    assert_string_equal(seen.printed, "so far\n");
}

TEST(an_assert_in_every_thread_is_told_whole)
{
    outcome seen = outcome_of("__global__ void k(int *p) { assert(*p > 1000); }", 60);
    REQUIRE_CONTAINS(seen.error.message, "*p > 1000");
}

TEST(a_null_pointer_is_an_illegal_address)
{
    if (!test_may_page_fault())
        skip();
    outcome seen = outcome_of("__global__ void k(int *p) { ((int *)(size_t)*p)[1] = 1; }", 60);
    assert_int_equal(seen.error.fault, WG_FAULT_ADDRESS);
}

TEST(a_trap_is_a_trap)
{
    assert_int_equal(outcome_of("__global__ void k(int *) { __trap(); }", 60).error.fault,
                     WG_FAULT_TRAP);
}

TEST(a_kernel_past_its_time_is_given_up)
{
    outcome seen = outcome_of(CUDA(__global__ void k(int *) {
                                  for (long long start = clock64(); clock64() - start < 6000000000;)
                                      continue;
                              }),
                              0.2);
    assert_int_equal(seen.error.fault, WG_FAULT_TIMEOUT);
}

TEST_MAIN(cmocka_unit_test(an_assert_names_its_line_and_keeps_what_was_printed),
          cmocka_unit_test(an_assert_in_every_thread_is_told_whole),
          cmocka_unit_test(a_null_pointer_is_an_illegal_address),
          cmocka_unit_test(a_trap_is_a_trap), cmocka_unit_test(a_kernel_past_its_time_is_given_up))
