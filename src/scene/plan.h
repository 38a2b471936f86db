// A scene with every argument bound: all that the engine needs to run it. No GPU, no GL.
#pragma once

#include "device/device.h"
#include "param/param.h"

// One to three expressions. `count` is 0 where none was written.
typedef struct {
    const wg_expr *axes[3];
    int count;
} wg_extent;

// Some scalars inside an element.
typedef struct {
    const char *name; // "pos", "material.albedo"
    size_t offset;
    wg_scalar scalar;
    int channels;
} wg_field;

// One field of each element, in the same memory.
wg_array wg_field_of(wg_array structs, const wg_field *field);

typedef struct {
    const char *type; // for people: "float4", "Sphere"
    size_t bytes;
    // Its scalar, channels, planar and bgr. A struct of one scalar type with no padding is that
    // many channels; any other is `bytes` channels of WG_UINT8, and opaque.
    wg_array layout;
    bool opaque;
    WG_LIST(wg_field) fields; // of a struct
    bool holds_pointers;
} wg_element;

typedef struct {
    bool used;       // some pass takes it
    wg_extent size;  // fixed when written
    wg_array layout; // scalar, channels, planar, bgr and bottom_up
    wg_palette palette;
    bool clears;
    double clear[4]; // a value for each channel, in memory order and in the scalar's own units
    wg_place place;
} wg_canvas_plan;

typedef struct {
    const char *name;
    wg_place place;
    wg_element element;
    wg_extent size;         // none where the file gives it
    const char *file;       // a path that can be opened from here; or NULL
    WG_LIST(double) values; // scalars in order, for a buffer that is not opaque
    // -1, or a kernel of the unit that runs `init=`, in 1D over any grid, and takes
    // (element *data, int width, int height, int depth).
    int init_kernel;
    const char *init_text; // changes whenever the init expressions do; "" for none
    bool reset_each_frame;
    int variable; // -1, or the plan's variable that this buffer is the content of
} wg_buffer_plan;

typedef struct {
    const char *name;
    wg_place place;
    const char *file; // or NULL, with `buffer`
    int buffer;       // -1, or `from=`
    wg_extent size;   // for a .raw file
    // From `format=`, `type=` or an old texture's type. Otherwise the texel is the buffer's
    // element, a picture is RGBA at its own bit depth, and other numbers are kept as they are
    // (doubles as floats).
    bool has_texel;
    wg_array texel;
    int dimensions; // 0: as many as the data has
    wg_sampler sampler;
} wg_texture_plan;

typedef enum {
    WG_FROM_CANVAS,  // a pointer
    WG_FROM_BUFFER,  // a pointer
    WG_FROM_TEXTURE, // a handle
    WG_FROM_PARAM,   // all of its scalars
    WG_FROM_EXPR,    // one scalar
} wg_origin;

// Where some bytes of a launch's arguments, or of a variable, come from.
typedef struct {
    size_t offset;
    wg_origin origin;
    int index;           // of the buffer, texture or param
    const wg_expr *expr; // "width", "mouse.x", "a_width" and `bind=` all end up here
    wg_scalar scalar;
    bool writable; // a pointer that is not to const
    int channels;  // of the number or vector that it points to; 0 for anything else
} wg_fill;
typedef WG_LIST(wg_fill) wg_fills;

// An argument's binding, for people.
typedef struct {
    const char *argument, *type;
    const char *gets; // "the canvas", "param angle"
    const char *rule; // "a pointer called pixels"
} wg_binding;

// Numbered as the unit's variables are. The unit may have more after them.
typedef struct {
    const char *name;
    bool is_state;  // a __device__ variable that kernels can write
    wg_fills fills; // the params and textures that are written to it
} wg_variable_plan;

typedef struct {
    const wg_expr *repeat; // NULL for once
    WG_LIST(int) swaps;    // pairs of buffers, exchanged after each repeat
} wg_repeat;

typedef struct {
    const char *label, *kernel_name;
    wg_place place; // of its `pass` line, or else of the kernel
    wg_place kernel_place;
    int kernel;               // in the unit
    wg_extent threads, grid;  // exactly one is set
    wg_extent block;          // always set
    const wg_expr *shared;    // or NULL
    const wg_expr *condition; // or NULL
    bool at_start;
    wg_repeat repeat;
    size_t argument_bytes;
    wg_fills fills;
    WG_LIST(int) variables; // those that it can touch
    WG_LIST(wg_binding) bindings;
} wg_pass_plan;

// Loops never overlap.
typedef struct {
    int first, count; // passes
    wg_repeat repeat;
    wg_place place;
} wg_loop_plan;

typedef enum {
    WG_SHOW_AUTO,
    WG_SHOW_TABLE,
    WG_SHOW_PLOT,
    WG_SHOW_IMAGE,
    WG_SHOW_POINTS
} wg_show_as;

// One for each buffer that a `show` line names. With no canvas and no `show` line, every buffer.
typedef struct {
    int buffer;
    int row; // those of one line share a row
    wg_show_as as;
    wg_palette palette;
} wg_show_plan;

// NAME=VALUE, as --set takes it.
typedef struct {
    const char *name, *value;
} wg_setting;
typedef WG_LIST(wg_setting) wg_settings;

typedef struct {
    const char *name;
    wg_place place;
    wg_settings settings;
} wg_preset;

// A lesson's `try "text" PARAM=value ... overlay= block= path= view= preset= against=`.
typedef struct {
    const char *text;
    wg_settings settings;
    const char *overlay, *block, *path, *view, *preset, *against; // NULL where not written
} wg_try;

// A #define, `const` or enumerator that a directive names, or a "sizeof(TYPE)".
typedef struct {
    const char *name;
    wg_number value;
} wg_constant;

typedef struct {
    wg_arena arena;
    const char *path;
    const char *title; // the file's name when none is written
    const char *text;  // paragraphs, parted by "\n\n"; "" for none
    wg_params params;
    wg_canvas_plan canvas;
    WG_LIST(wg_buffer_plan) buffers;
    WG_LIST(wg_texture_plan) textures;
    WG_LIST(wg_variable_plan) variables;
    WG_LIST(wg_pass_plan) passes;
    WG_LIST(wg_loop_plan) loops;
    WG_LIST(wg_show_plan) shows;
    WG_LIST(wg_preset) presets;
    WG_LIST(wg_try) tries;
    // A lesson's `exercise against=FILE "text"`, or NULLs. The file is a path that can be opened.
    const char *exercise, *exercise_against;
    double exercise_tolerance; // its `tolerance=`; negative where none is written
    wg_strings kernel_choices; // what --kernel can pick; empty where there are `pass` lines
    bool allocates;            // some pass uses device `new` or malloc
    wg_notes notes;
    WG_LIST(wg_constant) constants;
} wg_plan;

const wg_preset *wg_plan_preset(const wg_plan *plan, const char *name); // NULL for none
int wg_plan_buffer(const wg_plan *plan, const char *name);              // -1 for none

// Params and their components (`centre.x`), choice names, the file's constants and sizeof(TYPE).
// The engine adds the rest: width, height, time, dt, frame, ticks, mouse.x to mouse.w, block_x to
// block_z, NAME_width, NAME_height and NAME_depth, and canvas.width and canvas.height, which no
// param can hide. Binding has checked every name.
bool wg_plan_lookup(const wg_plan *plan, const char *name, wg_number *value);
// The same names, for wg_expr_eval. It borrows the plan.
typedef struct {
    wg_scope scope;
    const wg_plan *plan;
} wg_plan_scope;
wg_plan_scope wg_plan_scope_of(const wg_plan *plan);

// Sets a param ("angle"), the file of a texture or buffer ("photo"; relative to here, then to the
// scene, then to the assets) or a texture's mode ("photo.filter"). An unknown name suggests the
// nearest. A failure changes nothing. Setting a param takes no memory.
bool wg_plan_set(wg_plan *plan, const char *name, const char *value, wg_error *error);
