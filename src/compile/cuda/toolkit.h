// The CUDA Toolkit of the machine that we run on: NVRTC, its headers and the assembler.
#pragma once

#include <nvrtc.h>

#include "base/error.h"

#define WG_NVRTC_CALLS(X)                                                                          \
    X(nvrtcVersion)                                                                                \
    X(nvrtcGetNumSupportedArchs)                                                                   \
    X(nvrtcGetSupportedArchs)                                                                      \
    X(nvrtcGetErrorString)                                                                         \
    X(nvrtcCreateProgram)                                                                          \
    X(nvrtcDestroyProgram)                                                                         \
    X(nvrtcAddNameExpression)                                                                      \
    X(nvrtcCompileProgram)                                                                         \
    X(nvrtcGetProgramLogSize)                                                                      \
    X(nvrtcGetProgramLog)                                                                          \
    X(nvrtcGetPTXSize)                                                                             \
    X(nvrtcGetPTX)                                                                                 \
    X(nvrtcGetCUBINSize)                                                                           \
    X(nvrtcGetCUBIN)                                                                               \
    X(nvrtcGetLoweredName)

typedef struct {
#define WG_NVRTC_FIELD(name) __typeof__(name) *name;
    WG_NVRTC_CALLS(WG_NVRTC_FIELD)
#undef WG_NVRTC_FIELD
    int major, minor;
    WG_LIST(int) architectures; // oldest first
    const char *library;        // NVRTC's path
    wg_strings include_folders; // empty where only the libraries are installed
    const char *assembler;      // ptxas, or NULL
} wg_toolkit;

// Found once and kept. Any thread. NULL, with WG_LACKING and the remedy, where there is none.
const wg_toolkit *wg_toolkit_find(wg_error *error);
