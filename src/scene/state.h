// A scene on its way from text to plan, and the steps of that way.
#pragma once

#include "scene/scene.h"
#include "scene/script.h"
#include "scene/types.h"

// A pass before its arguments are bound.
typedef struct {
    const wg_directive *line; // NULL for the kernel that runs when there are no `pass` lines
    const char *label;
    const char *spelling; // "blur<8>"
    const wg_source_kernel *kernel;
    int unit_kernel;
    WG_LIST(wg_type *) arguments;
} wg_site;

// A buffer before its type is known.
typedef struct {
    const char *name;
    const wg_directive *line; // NULL for a bare `float A[N][N]`
    wg_type *type;            // whose element it holds
    const wg_type *shape;     // an array whose extents it may take; or NULL
    int init_kernel;
} wg_draft;

typedef struct {
    const char *name;
    wg_place place;
    int row; // in the type table, once it is asked for; or -1
} wg_named;

typedef struct {
    const wg_expr *expr;
    wg_place place;
} wg_written;

struct wg_scene {
    wg_plan plan;
    wg_arena *arena;          // the plan's
    wg_error *error;          // of the call at hand
    wg_scene_request request; // a copy of all but its lists of folders, defines and directives
    wg_script script;
    wg_source source;
    wg_strings snippets;
    WG_LIST(wg_named) named; // what the directives' expressions name
    wg_types types;
    wg_unit unit;

    WG_LIST(wg_site) sites;            // as the plan's passes
    WG_LIST(wg_draft) drafts;          // as the plan's buffers
    WG_LIST(wg_type *) variable_types; // as the plan's variables
    WG_LIST(wg_type *) texel_types;    // named after their textures
    WG_LIST(wg_written) expressions;   // whose names are to be checked
    wg_strings used_textures;
};

#define WG_SCENE_PUSH(scene, list, ...) WG_ARENA_PUSH((scene)->arena, list, __VA_ARGS__)
#define WG_SCENE_TEXT(scene, ...) wg_arena_printf((scene)->arena, __VA_ARGS__)
#define WG_SCENE_NOTE(scene, is_warning, place, ...)                                               \
    WG_SCENE_PUSH(scene, (scene)->plan.notes,                                                      \
                  (wg_note){is_warning, place, WG_SCENE_TEXT(scene, __VA_ARGS__)})

// names.c: the C names that directives use.
void wg_names_gather(wg_scene *scene); // fills `snippets`, before the source is read
const char *wg_names_expanded(const wg_scene *scene, const char *snippet);
const char *wg_names_init_snippet(wg_scene *scene, const char *init);
void wg_names_take_macros(wg_scene *scene); // those whose value needs no compiler
void wg_names_want(wg_scene *scene, const char *expression, wg_place place);
void wg_names_ask(wg_scene *scene);
void wg_names_read(wg_scene *scene, const unsigned char *table);
bool wg_name_is_built_in(const char *name);
// "a" for "a_width"; or NULL.
const char *wg_name_side_owner(wg_scene *scene, const char *name);
// Whether `name` is the whole of `qualified`, or its end after a "::".
bool wg_name_matches(const char *qualified, const char *name);

// expressions.c: each takes a NULL pair, and then changes nothing.
const wg_expr *wg_scene_expr(wg_scene *scene, const char *text, wg_place place);
bool wg_scene_read_expr(wg_scene *scene, const wg_pair *pair, const wg_expr **expr);
bool wg_scene_read_extent(wg_scene *scene, const wg_pair *pair, wg_extent *extent);
bool wg_scene_constant(wg_scene *scene, const char *text, wg_place place, wg_number *value);
bool wg_scene_read_real(wg_scene *scene, const wg_pair *pair, double *value);
bool wg_scene_check_names(wg_scene *scene);

// kernels.c, drafts.c, init.c
bool wg_kernels_choose(wg_scene *scene);
// What `bind=` gives an argument; or NULL.
const char *wg_site_target(wg_scene *scene, const wg_site *site, const char *argument);
// Whether any kernel of the file, run or not, has an argument that `name` would bind.
bool wg_kernels_mention(const wg_scene *scene, const char *name);
wg_strings wg_kernels_argument_names(wg_scene *scene);
bool wg_drafts_make(wg_scene *scene);
void wg_init_write(wg_scene *scene, wg_draft *draft, wg_text *unit);

// formats.c
typedef struct {
    const char *type; // in CUDA C
    wg_array layout;
} wg_format;
// Reads `format=`; `format->type` stays NULL where there is none.
bool wg_scene_read_format(wg_scene *scene, const wg_directive *line, wg_format *format);
bool wg_scene_read_planar(wg_scene *scene, const wg_directive *line, wg_array *layout);
bool wg_scene_read_palette(wg_scene *scene, const wg_directive *line, wg_palette *palette);

// plan.c
int wg_plan_texture(const wg_plan *plan, const char *name); // -1 for none
bool wg_plan_constant(const wg_plan *plan, const char *name, wg_number *value);
// The file that a directive names: beside the scene, beside the directive, or among the assets.
const char *wg_plan_file(wg_plan *plan, const wg_pair *pair);
// False, with no error, where the pair's key is not that of a texture's mode.
bool wg_sampler_has_mode(const char *key);
bool wg_sampler_set_mode(wg_sampler *sampler, const wg_pair *pair, wg_error *error);
