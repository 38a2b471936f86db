#include "cli/bench.h"
#include "device/backend.h"

bool wg_bench_kernels(wg_bench *bench, wg_error *error)
{
    (void)bench;
    return WG_FAIL(error, WG_LACKING, WG_BUILT_WITHOUT_CUDA);
}

bool wg_bench_xray(wg_bench *bench, wg_error *error)
{
    return wg_bench_kernels(bench, error);
}
