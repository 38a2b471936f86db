// assert for kernels. CUDA's own prints on the process's stderr, once for each thread. This one
// fills a wg_assert_report in host memory, so that the error can name the line.
struct __wg_assert_report {
    int line;
    uint3 block, thread;
    char file[1024], condition[1024];
};

extern "C" {
__device__ struct {
    __wg_assert_report *report;
    int taken;
} __wg_assert;
}

static __device__ void __wg_copy_text(char (&to)[1024], const char *from)
{
#pragma unroll 1
    for (int at = 0; at < 1023 && from[at]; at++)
        to[at] = from[at];
}

extern "C" __device__ __noinline__ void __wg_assert_fail(const char *condition, const char *file,
                                                         int line)
{
    // A trap from any thread but the first would cut its report short.
    if (atomicExch(&__wg_assert.taken, 1))
        asm volatile("exit;");
    __wg_assert_report &report = *__wg_assert.report;
    report.block = blockIdx;
    report.thread = threadIdx;
    __wg_copy_text(report.file, file);
    __wg_copy_text(report.condition, condition);
    __threadfence_system();
    report.line = line;
    __threadfence_system();
    __trap();
}

#undef assert
#define assert(...) ((__VA_ARGS__) ? (void)0 : __wg_assert_fail(#__VA_ARGS__, __FILE__, __LINE__))
// An empty condition stands for a trap, which so has its line too.
#define __trap() __wg_assert_fail("", __FILE__, __LINE__)
