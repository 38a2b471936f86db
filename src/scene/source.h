// A CUDA file, from a lone kernel to a whole program, cut down to what its kernels reach. Only
// names and spellings are read here: types come from the compiler.
#pragma once

#include "device/device.h"

enum { WG_SCENE_TEXT_LIMIT = 4 << 20, WG_NESTING_LIMIT = 64 };

// A kernel's argument, a struct's field or a variable, as written.
typedef struct {
    const char *name;   // qualified, for a variable; "" for an unnamed argument
    const char *type;   // the spelling without the name: "const float *__restrict__"
    const char *base;   // just the type's own name, through typedefs where they can be followed:
                        // "float", "cudaTextureObject_t", "ns::Sphere"
    wg_strings extents; // of `A[N][M]`: "N" (or "" for `[]`) and "M", macros expanded
    wg_place place;
} wg_declared;
typedef WG_LIST(wg_declared) wg_declared_list;

// One `<<<...>>>` in host code, with local variables replaced by what they were set to as far as
// that can be told. The texts are fit for a directive; NULL where nothing can be told.
typedef struct {
    const char *template_arguments;    // "<8>"
    const char *grid, *block, *shared; // "N/16,N/16"
    wg_strings values;                 // for each argument: a number's value; a pointer's count of
                                       // elements, from its cudaMalloc
    WG_LIST(bool) is_filled;           // for each argument: whether a cudaMemcpy writes to it
} wg_host_launch;

typedef struct {
    const char *name; // qualified
    wg_place place;
    bool is_template;
    wg_declared_list arguments;
    wg_strings reaches;   // the variables and old textures that it can touch
    bool may_synchronise; // as in wg_unit_kernel
    bool allocates;       // it reaches `new` or malloc
    WG_LIST(wg_host_launch) launches;
} wg_source_kernel;

typedef struct {
    const char *name;        // qualified; a typedef's name for an unnamed struct
    wg_declared_list fields; // public data members that have an address of their own
    bool is_template;
} wg_source_struct;

typedef struct {
    wg_declared declared;
    const char *initializer; // macros expanded; or NULL
    bool is_constant;        // __constant__, not __device__
    bool is_const;           // so the host cannot write it
} wg_source_variable;

// `texture<float, 2> tex;`. In the text it has become a __constant__ variable of the same name
// whose first 8 bytes are a cudaTextureObject_t, with the old fetch functions declared for it.
typedef struct {
    const char *name;
    wg_place place;
    const char *texel; // "float", "uchar4"
    int dimensions;
    wg_sampler sampler; // that API's defaults, as changed by the host code
} wg_source_texture;

typedef struct {
    const char *name;
    const char *value; // as last defined, fully expanded
    wg_place place;
} wg_source_macro;

typedef struct {
    const char *path;
    const char *text; // the file, decoded
    wg_strings include_folders;
    wg_strings defines; // NAME or NAME=VALUE; each wins over the file's own #define of that name
    // Directives' C expressions and type names. What they name is kept although no kernel reaches
    // it, and they come back in `expanded` with the file's macros replaced.
    wg_strings snippets;
} wg_source_request;

typedef struct {
    const char *text;    // as wg_unit describes it; lines of the user's files keep their numbers
    wg_strings expanded; // one for each snippet
    wg_strings files;    // the local headers that were read, and where missing ones would be
    WG_LIST(wg_source_kernel) kernels; // in order, the file's own before its headers'
    WG_LIST(wg_source_struct) structs;
    WG_LIST(wg_source_variable) variables;
    WG_LIST(wg_source_texture) textures;
    WG_LIST(wg_source_macro) macros; // the user's own, without parameters
    wg_strings constants;            // `const`, `constexpr` and enum names at namespace scope
    wg_notes notes;                  // main did not run; an include was not found; the modern form
} wg_source;

// Everything in `source` lives in `arena`. `files` is filled even on failure. Any thread.
bool wg_source_read(wg_arena *arena, const wg_source_request *request, wg_source *source,
                    wg_error *error);

// Appends `#line N "file"`, with no line end.
void wg_line_directive(wg_text *out, wg_place place);
