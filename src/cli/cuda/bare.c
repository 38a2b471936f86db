#include "cli/cuda/bare.h"

#include <stdio.h>

#include "compile/cuda/toolkit.h"

bool wg_bare_compile(const wg_device *device, const char *text, wg_text *cubin, wg_error *error)
{
    const wg_toolkit *toolkit = wg_toolkit_find(error);
    if (!toolkit)
        return false;
    char target[32];
    snprintf(target, sizeof target, "-arch=sm_%d", wg_device_describe(device)->architecture);

    nvrtcProgram program = NULL;
    toolkit->nvrtcCreateProgram(&program, text, "bare.cu", 0, NULL, NULL);
    nvrtcResult result = toolkit->nvrtcCompileProgram(program, 1, (const char *[]){target});
    if (result == NVRTC_SUCCESS) {
        toolkit->nvrtcGetCUBINSize(program, &cubin->length);
        cubin->data = wg_alloc(cubin->capacity = cubin->length + 1);
        toolkit->nvrtcGetCUBIN(program, cubin->data);
    }
    toolkit->nvrtcDestroyProgram(&program);
    return result == NVRTC_SUCCESS ||
           WG_FAIL(error, WG_LACKING, "NVRTC failed with %s", toolkit->nvrtcGetErrorString(result));
}
