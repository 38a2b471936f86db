// Stands in for cuda/ in a build without the CUDA Toolkit.
#include "compile/backend.h"
#include "device/backend.h"

static bool check(wg_error *error)
{
    return WG_FAIL(error, WG_LACKING, WG_BUILT_WITHOUT_CUDA);
}

// No cuda device can be opened, so nothing else is ever called.
const wg_compiler_table wg_cuda_compiler = {.check = check};

bool wg_nvrtc_describe(wg_text *out, wg_error *error)
{
    (void)out;
    return check(error);
}

bool wg_toolkit_describe(wg_text *out, wg_error *error)
{
    return wg_nvrtc_describe(out, error);
}

bool wg_listing_compile(const wg_unit *unit, int architecture, const wg_compile_options *options,
                        wg_listing *listing, wg_error *error)
{
    (void)unit, (void)architecture, (void)options;
    *listing = (wg_listing){0};
    return check(error);
}

bool wg_listing_disassemble(const wg_listing *listing, wg_text *sass, wg_error *error)
{
    (void)listing, (void)sass;
    return check(error);
}
