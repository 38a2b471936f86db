// Source to module to launch, alike on both back ends.
#pragma once

#include "device/device.h"
#include "scene/unit.h"

// Rewrites PTX between NVRTC and the assembler. Embed it as the first member of your struct.
typedef struct wg_ptx_hook wg_ptx_hook;
struct wg_ptx_hook {
    bool (*rewrite)(wg_ptx_hook *hook, const char *ptx, wg_text *rewritten, wg_error *error);
};

// Zeroed is the plain build.
typedef struct {
    wg_strings flags;      // for the back end's compiler
    wg_ptx_hook *ptx_hook; // cuda only; its PTX carries .loc lines
    // Further variables, by symbol, that the hook adds. They are numbered after the unit's.
    wg_strings variables;
} wg_compile_options;

typedef struct wg_module wg_module;

// Whether this machine has the compiler for a back end. WG_LACKING, with the remedy, if not.
bool wg_compiler_check(wg_backend backend, wg_error *error);

// Append NVRTC's version and path; and where the toolkit's headers and assembler are, which only
// some scenes and the probes need. WG_LACKING, with the remedy, where they are missing.
bool wg_nvrtc_describe(wg_text *out, wg_error *error);
bool wg_toolkit_describe(wg_text *out, wg_error *error);

// Any thread; it does not wait for work running on the device's streams. `options` may be NULL.
// A compile error has the user's own file and line, and the rest of the log after its first line.
wg_module *wg_module_compile(wg_device *device, const wg_unit *unit,
                             const wg_compile_options *options, wg_error *error);
// Takes NULL. No stream may be running its kernels.
void wg_module_destroy(wg_module *module);
const wg_notes *wg_module_notes(const wg_module *module); // the compiler's warnings

// Variables are numbered as in the unit.
size_t wg_module_variable_bytes(const wg_module *module, int variable);
// These copy the start of a variable from or to device memory, in stream order.
bool wg_module_write(wg_module *module, int variable, const unsigned char *from, size_t bytes,
                     wg_stream *stream, wg_error *error);
bool wg_module_read(wg_module *module, int variable, unsigned char *to, size_t bytes,
                    wg_stream *stream, wg_error *error);

typedef struct {
    int kernel; // as numbered in the unit
    int grid[3], block[3];
    size_t shared_bytes; // dynamic
    // The arguments in order, each at its natural alignment, like a struct's fields. Copied at
    // once.
    const unsigned char *arguments;
    size_t argument_bytes;
} wg_launch;

// Refuses a shape or shared memory over the device's limits, naming the limit.
bool wg_module_launch(wg_module *module, const wg_launch *launch, wg_stream *stream,
                      wg_error *error);

// Appends what kernels have printed since the last call, which is capped: a last line then counts
// what was dropped. Call it when the stream is idle. Nothing ever reaches our stdout by itself.
void wg_module_take_output(wg_module *module, wg_stream *stream, wg_text *out);

// What a compiled kernel needs. A back end that cannot tell gives -1.
typedef struct {
    int registers;
    int static_shared_bytes;
    int local_bytes;
    int resident_blocks; // on one SM, for the launch's block and dynamic shared memory
    double occupancy;    // resident warps over the most that an SM holds
} wg_kernel_usage;

wg_kernel_usage wg_module_usage(const wg_module *module, const wg_launch *launch);

// NVRTC's stages for one unit. They need the toolkit, and no GPU.
typedef struct {
    wg_text ptx; // with .loc lines
    wg_text cubin;
    wg_text assembler_log; // registers and spills
    wg_text symbols;       // a line for each kernel of the unit
    int architecture;      // that it was compiled for
    double ptx_seconds, cubin_seconds;
} wg_listing;

// `architecture` is 90 for sm_90, or 0 for the oldest that NVRTC knows. Free the listing either
// way.
bool wg_listing_compile(const wg_unit *unit, int architecture, const wg_compile_options *options,
                        wg_listing *listing, wg_error *error);
void wg_listing_free(wg_listing *listing);
// Appends the cubin's SASS, with source lines. WG_LACKING, with the remedy, without nvdisasm.
bool wg_listing_disassemble(const wg_listing *listing, wg_text *sass, wg_error *error);
