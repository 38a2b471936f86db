// The steps from a compiled scene to its plan. Errors go to the scene's.
#pragma once

#include "scene/state.h"

// params.c
typedef struct {
    const char *type;
    wg_scalar scalar;
    int count;
    wg_place place;
    const char *initializer; // C text that gives the default where no line does; or NULL
} wg_param_shape;
// Finds or makes the param, with what its line says if it has one. -1 on failure.
int wg_bind_param(wg_scene *scene, const char *name, wg_param_shape shape);
// Params that name a #define are made before compiling. Those that differ from the file's own
// value join `defines`.
bool wg_bind_macro_params(wg_scene *scene, wg_strings *defines);
// Makes those that only expressions use, refuses lines that nothing uses, and puts all in order.
bool wg_bind_other_params(wg_scene *scene);
// param_line.c
bool wg_param_read_line(wg_scene *scene, wg_param *param, const wg_directive *line,
                        const char *initializer);

// buffers.c, textures.c, canvas.c
bool wg_bind_buffers(wg_scene *scene);
int wg_bind_find_buffer(wg_scene *scene, const char *name, wg_place place); // -1 with an error
bool wg_bind_shows(wg_scene *scene);
bool wg_bind_textures(wg_scene *scene);
int wg_bind_texture(wg_scene *scene, const char *name, wg_place place); // the test picture if new
bool wg_bind_check_textures(wg_scene *scene);
bool wg_bind_canvas(wg_scene *scene);
bool wg_bind_canvas_pointer(wg_scene *scene, const wg_type *pointer, const char *name);

// values.c: one argument, variable or field.
typedef struct {
    wg_scene *scene;
    const wg_site *site; // NULL for a variable
    wg_pass_plan *pass;  // likewise
    wg_fills *fills;
    bool only_named; // fields that no line names are left as they are
    wg_strings targets_used;
} wg_binder;

typedef struct {
    const wg_type *type;
    const char *name; // "bc.rad"
    size_t offset;
    const char *initializer;
} wg_slot;

typedef enum { WG_BIND_FAILED, WG_BIND_DONE, WG_BIND_UNNAMED } wg_bind_result;
// Binds it where `bind=` or a line names it.
wg_bind_result wg_bind_named(wg_binder *binder, wg_slot slot);
// Gives it a control, or one for each field, or the test picture.
bool wg_bind_unnamed(wg_binder *binder, wg_slot slot);
bool wg_bind_to_canvas(wg_binder *binder, wg_slot slot, const char *rule);
bool wg_bind_to_expr(wg_binder *binder, wg_slot slot, const char *text, const char *gets,
                     const char *rule);
bool wg_bind_to_mouse(wg_binder *binder, wg_slot slot, const char *rule);

// arguments.c, advice.c, passes.c, variables.c, lesson.c
bool wg_bind_arguments(wg_scene *scene, const wg_site *site, wg_pass_plan *pass);
bool wg_is_canvas_side(const wg_type *type); // by its name: an integer `width` or `height`
// Fails with the lines to add. `unbound` has a flag for each argument.
bool wg_advise_bindings(wg_scene *scene, const wg_site *site, const bool *unbound);
void wg_advise_launch(wg_scene *scene, const wg_site *site);
bool wg_bind_passes(wg_scene *scene);
bool wg_bind_variables(wg_scene *scene);
bool wg_bind_lesson(wg_scene *scene); // presets, tries and the exercise
bool wg_bind_settings(wg_scene *scene);
