// The table that each back end fills. compile.c validates once, above it.
#pragma once

#include "compile/compile.h"

// Each does what its namesake in compile.h says. `options` is never NULL.
typedef struct {
    bool (*check)(wg_error *error);
    wg_module *(*compile)(wg_device *device, const wg_unit *unit, const wg_compile_options *options,
                          wg_error *error);
    // Releases the back end's own part; compile.c frees the arena and the struct.
    void (*destroy)(wg_module *module);
    bool (*write)(wg_module *module, int variable, const unsigned char *from, size_t bytes,
                  wg_stream *stream, wg_error *error);
    bool (*read)(wg_module *module, int variable, unsigned char *to, size_t bytes,
                 wg_stream *stream, wg_error *error);
    bool (*launch)(wg_module *module, const wg_launch *launch, wg_stream *stream, wg_error *error);
    void (*take_output)(wg_module *module, wg_stream *stream, wg_text *out);
    wg_kernel_usage (*usage)(const wg_module *module, const wg_launch *launch);
} wg_compiler_table;

// The first member of a back end's own struct, which comes from WG_NEW.
struct wg_module {
    const wg_compiler_table *table;
    wg_device *device;
    wg_arena arena;
    wg_notes notes;
    WG_LIST(size_t) variable_bytes;      // in the arena
    WG_LIST(size_t) static_shared_bytes; // for each kernel, in the arena
};

extern const wg_compiler_table wg_cuda_compiler, wg_cpu_compiler;

// The last line of take_output, where `calls` of printf found no room. Adds nothing for none.
void wg_output_count_dropped(wg_text *out, uint64_t calls);

// Reads a log from NVRTC, g++ or clang. Its warnings about the user's files join `notes`, and with
// `failed` its first error fills `error`. Returns !failed. A file is the user's unless it is a
// system header or its name starts with '<', as that of text we add should: #line 1 "<warpglass>".
bool wg_log_digest(const char *log, bool failed, wg_arena *arena, wg_notes *notes, wg_error *error);
// The lines under an error in the user's file, with the caret under the right column.
const char *wg_log_mend_caret(wg_arena *arena, const char *message, const char *detail);
