#include "support/faults.h"

#include <string.h>

#include "support/cli.h"
#include "support/display.h"

static const test_fault faults[TEST_FAULT_COUNT] = {
    {"pixels[(size_t)level << 32].x = 1;", "illegal", 9},
    {"assert(level < 0);", "assert(level < 0) failed", 9},
    {"if (level > 0) __trap();", "a trap was executed", 9},
    {"if (x + y == 0) level = deep(level);", "recursion", 2},
    {"if (x + y == 0) for (long long t = clock64(); clock64() - t < 12000000000;) level++;",
     "--timeout", 9},
};

bool test_may_page_fault(void)
{
    const char *wanted = getenv("WG_TEST_PAGE_FAULTS");
    return !test_on_gpu() || (wanted && strcmp(wanted, "1") == 0);
}

test_fault test_fault_numbered(int number)
{
    test_fault fault = faults[number];
    if (number == 0 && !test_may_page_fault())
        fault.statement = "__shared__ volatile int tile[4]; tile[level << 16] = 1;";
    return fault;
}

void test_require_gpu_draws(void)
{
    if (!test_on_gpu())
        return;
    test_display_start();
    const cJSON *report = test_json(CLI_OK("doctor", "--json", "--timeout", "10").out);
    assert_string_equal(test_member(report, "checks.interop.state")->valuestring, "ok");
}

const char *test_faulty_scene(const char *statement, int offset)
{
    return wg_arena_printf(
        &test_arena,
        "// wg: param level default=40 min=0 max=100\n"
        "__device__ int deep(int n) { volatile int a[64] = {n}; "
        "return n < 1000000 ? deep(a[0] + 1) %% (a[1] + 9) : 0; }\n"
        "__global__ void pattern(uchar4 *pixels, int width, int height, int level, float time)\n"
        "{\n"
        "    int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "    int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
        "    if (x >= width || y >= height)\n"
        "        return;\n"
        "    %s\n"
        "    int blue = level + (int)(10 * time) + %d;\n"
        "    pixels[y * width + x] =\n"
        "        make_uchar4((7 * x + width) %% 256, (5 * y + height) %% 256, blue, 0);\n"
        "}\n",
        statement, offset);
}
